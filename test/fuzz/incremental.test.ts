import { expect, test } from "vitest";
import { memo } from "../../server/src/base/memo";
import { inSlices } from "../../server/src/base/slices";
import { findings } from "../../server/src/features/findings";
import { type Overrides, Workspace } from "../../server/src/project/workspace";
import { Random } from "../oracle/shapes/random";
import { ROOT, toolkit } from "../support/tester";
import { changedPaths, type Files, MONOREPO, step } from "./history";
import { SEEDS } from "./times";

const STEPS = 60;
const OVERRIDES: Overrides[] = [{}, {}, { flink: "2.0" }, { spark: "4.0" }, { allTypes: true }];

/** The server keeps its findings in a memo too. */
const keptFindings = memo((workspace: Workspace) => findings(workspace));

function update(workspace: Workspace, before: Files, after: Files) {
  for (const path of changedPaths(before, after)) {
    if (after.has(path)) workspace.setFile(`${ROOT}/${path}`, after.get(path));
    else workspace.deleteFile(`${ROOT}/${path}`);
  }
  return workspace;
}

const plain = (found) =>
  found.map(({ rule, severity, at, message, related, fixes }) => ({
    ...{ rule, severity, at, message, related },
    fixes: fixes().map(({ title, edits }) => ({ title, edits: edits() })),
  }));

test.each(SEEDS)("a workspace with history %s finds what a fresh one does", (seed) => {
  const random = new Random(seed);
  let files = MONOREPO;
  const kept = update(new Workspace(toolkit), new Map(), files);
  const results = new Set();
  for (let i = 0; i < STEPS; i++) {
    const before = files;
    files = step(files, random);
    update(kept, before, files);
    if (random.chance(0.05)) kept.overrides.set(random.pick(OVERRIDES));
    // Changes also pile up between two questions.
    if (random.chance(0.25)) continue;
    // An edit can also come in the middle of a check.
    if (random.chance(0.25)) {
      let ticks = 0;
      inSlices(
        () => keptFindings(kept),
        { first: random.pick([2, 25, 250]), later: 1 },
        () => ticks++,
      ).next();
      continue;
    }
    const fresh = update(new Workspace(toolkit), new Map(), files);
    fresh.overrides.set(kept.overrides.get());
    const expected = plain(findings(fresh));
    expect(
      plain(keptFindings(kept)),
      `step ${i}: ${changedPaths(before, files).join(", ")}`,
    ).toEqual(expected);
    results.add(JSON.stringify(expected));
  }
  expect(results.size, "distinct results").toBeGreaterThan(STEPS / 5);
});
