// Properties that hold for every fixture: neither comments nor shortcuts change a finding, and an
// edited file gets all its findings ahead of the project.
import { expect } from "vitest";
import { isNotebook } from "../../server/src/documents/notebooks/notebook";
import { findings, likelyFindingsIn } from "../../server/src/features/findings";
import { Workspace } from "../../server/src/project/workspace";
import { TIMES } from "../fuzz/times";
import { Random } from "../oracle/shapes/random";
import { withComments } from "./comments";

/** Returns a workspace with the settings of another, and with the texts that `textOf` gives. */
function copyOf(original: Workspace, toolkit, textOf = (file) => file.text) {
  const copy = new Workspace(toolkit, original.assumed);
  const earlier = original.earlier.get();
  copy.overrides.set(original.overrides.get());
  copy.earlier.set(earlier && { ...earlier, workspace: copyOf(earlier.workspace, toolkit) });
  for (const file of original.writtenFiles()) copy.setFile(file.path, textOf(file));
  return copy;
}

function shown(workspace: Workspace, rules, offsetOf = ({ start }) => start) {
  return findings(workspace, rules).map(
    ({ at, rule, severity, message }) =>
      `${at.file}:${offsetOf(at)} ${rule} ${severity} ${message}`,
  );
}

/** The library is loaded once for each toolkit, so the twin of one is kept. */
const twins = new WeakMap();

export function expectShortcutsToChangeNothing(workspace: Workspace, rules?) {
  const { toolkit } = workspace;
  if (!twins.has(toolkit)) twins.set(toolkit, { ...toolkit, withoutShortcuts: true });
  const exhaustive = copyOf(workspace, twins.get(toolkit));
  expect(shown(exhaustive, rules), "without shortcuts").toEqual(shown(workspace, rules));
}

export function expectAllFindingsAhead(workspace: Workspace) {
  const all = findings(workspace);
  for (const file of workspace.writtenFiles())
    expect(likelyFindingsIn(file, []), "ahead").toEqual(
      all.filter(({ at }) => at.file === file.path),
    );
}

export function expectCommentsToChangeNothing(workspace: Workspace, rules?) {
  for (let seed = 0; seed < TIMES; seed++) {
    const commented = new Map(
      workspace.writtenFiles().map(({ path, text }) => [
        path,
        // A notebook's comments divide it into cells.
        isNotebook(path, text)
          ? { text, originalOffset: (offset) => offset }
          : withComments(path, text, new Random(`${seed} ${text.length}`)),
      ]),
    );
    const copy = copyOf(workspace, workspace.toolkit, ({ path }) => commented.get(path).text);
    const found = shown(copy, rules, ({ file, start }) =>
      commented.get(file).originalOffset(start),
    );
    expect(found, `with comments of seed ${seed}`).toEqual(shown(workspace, rules));
  }
}
