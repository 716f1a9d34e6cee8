// Every kind of fix to Flink code, in seeded surroundings: the result compiles, and real Flink
// prints what it should.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findings } from "../../server/src/features/findings";
import { isAlarm, straysOfLog } from "../support/logged-failures";
import { SCENARIOS, type Scenario } from "./fixed-jobs/scenarios";
import { surround } from "./fixed-jobs/surroundings";
import { settle, sourcesOf } from "./fixing";
import { type Sources, sourcesIn, withProgram } from "./flink";
import { workspaceWith } from "./kryolens";
import { Random } from "./shapes/random";

const SEEDS = Number(process.env.KRYOLENS_SEEDS ?? 2);

/** For each file of fixes, the starts of the titles of its fixes in each language. */
const KINDS: Record<string, { java?: string[]; scala?: string[] }> = {
  "add-returns": { java: ["Add .returns(...) for", "Pass the"] },
  "add-uid": { java: ["Add .uid"], scala: ["Add .uid"] },
  "anonymous-tag": { java: ["Make the OutputTag"], scala: ["Make the OutputTag"] },
  "avro-type": { java: ["Add .returns(...) with"], scala: ["Add .returns(...) with"] },
  "build-on-cluster": {
    java: ["Make worker transient"],
    scala: ["Make worker a @transient lazy val"],
  },
  "job-setup": { java: ["Register", "Disable"], scala: ["Register", "Disable"] },
  "lombok-constructors": { java: ["Make Job.Coupon a POJO"] },
  "make-pojo": { java: ["Make Click a POJO"] },
  "replace-removed-call": {
    java: ["Set pipeline.serialization-config", "Set pipeline.force-kryo", "Call it on"],
  },
  "scala-pojo": { scala: ["Make Click a POJO"] },
  "scala-type-information": { scala: ["Add .returns(...) for", "Use createTypeInformation"] },
  "type-factory": { java: ["Give", "Leave"] },
};
/** migration.test.ts, measure.test.ts and the oracle of table functions run what these write. */
const RUN_ELSEWHERE = [
  "add-type-hint",
  "convert-config",
  "merge-registration-keys",
  "measure",
  "sample",
];
const WITHOUT_FIXES = ["operator-call", "risks", "type-expression", "writable"];

test("every kind of fix has a scenario", () => {
  const files = readdirSync(join(__dirname, "../../server/src/fixes/flink")).filter(
    (name) => !name.endsWith(".test.ts"),
  );
  expect(files.sort()).toEqual(
    [...Object.keys(KINDS), ...RUN_ELSEWHERE, ...WITHOUT_FIXES].map((name) => `${name}.ts`).sort(),
  );
  const missing = Object.values(KINDS)
    .flatMap((kind) =>
      Object.entries(kind).flatMap(([language, titles]) =>
        titles.map((title) => [language, title]),
      ),
    )
    .filter(
      ([language, title]) =>
        !SCENARIOS.some(
          (each) => (each.language ?? "java") === language && each.fix?.startsWith(title),
        ),
    );
  expect(missing).toEqual([]);
});

/**
 * Applies the scenario's fix and every one that `--fix --unsafe-fixes` would, and checks what a
 * reviewer would.
 */
async function fixed(scenario: Scenario, sources: Sources, flink: string) {
  const [original] = Object.values(sources);
  const workspace = await workspaceWith(sources, flink);
  const wanted = settle(workspace, ({ title }) => title.startsWith(scenario.fix ?? "\0"));
  const others = settle(workspace);
  // A loop would give one uid to several operators.
  const isWithheld = scenario.fix === "Add .uid" && /\b(?:for|while) \(/.test(original);
  expect
    .soft(wanted.length > 0, `${scenario.fix} in\n${original}`)
    .toBe(scenario.fix !== undefined && !isWithheld);
  if (!scenario.fix) expect.soft(others, original).toEqual([]);
  const after = sourcesOf(workspace);
  const all = Object.values(after).join("");
  const notes = (text: string) => (text.match(/note [\w ]+\./g) ?? []).sort();
  expect.soft(notes(all), all).toEqual(notes(original));
  expect.soft(all, all).not.toMatch(original.includes("\r\n") ? /(?<!\r)\n/ : /\r/);
  const unusedImports = (text: string) =>
    [...text.matchAll(/^import [\w.]+\.([A-Z]\w*);?\r?$/gm)].flatMap(([line, name]) =>
      text.replace(line, "").includes(name) ? [] : name,
    );
  expect
    .soft(Object.values(after).flatMap(unusedImports), all)
    .toEqual(unusedImports(original).filter((name) => all.includes(name)));
  return after;
}

test.each(["1.20", "2.3"] as const)(
  "fixed jobs compile, and print the right output on Flink %s",
  async (flink) => {
    const program: Sources = sourcesIn("fixed-jobs");
    const expected = new Map<string, string>();
    for (const [index, scenario] of SCENARIOS.entries()) {
      if ((scenario.flink ?? "1.20") !== flink) continue;
      const job = (name: string, seed: number) =>
        surround(scenario, name, new Random(`fixed-jobs/${index}/${seed}`));
      if (scenario.before !== "does not compile" && !scenario.prints.startsWith("fails")) {
        Object.assign(program, job(`before${index}`, 0));
        expected.set(`before${index}.Job`, scenario.before ?? scenario.prints);
      }
      for (let seed = 0; seed < SEEDS; seed++) {
        const name = `after${index}_${seed}`;
        Object.assign(program, await fixed(scenario, job(name, seed), flink));
        expected.set(`${name}.Job`, scenario.prints);
      }
    }
    const results = await withProgram(program, flink, (compiled) =>
      compiled.ask<{ output: string; trace: string }>("OutputOracle", flink, [...expected.keys()]),
    );
    const printed = results.map(({ output }) => output);
    const wrong = [...expected].flatMap(([main, output], i) => {
      const isRight = output.startsWith("fails")
        ? printed[i].startsWith(output)
        : printed[i] === output;
      return isRight ? [] : `${main} should give ${output}, but gives ${printed[i]}`;
    });
    expect(wrong).toEqual([]);

    for (const [i, main] of [...expected.keys()].entries()) {
      const { trace } = results[i];
      if (!trace) continue;
      const own = Object.entries(program).filter(([path]) =>
        path.startsWith(main.replace(".Job", "/")),
      );
      const workspace = await workspaceWith(Object.fromEntries(own), flink);
      expect
        .soft(straysOfLog(workspace, trace, findings(workspace).filter(isAlarm)), main)
        .toEqual([]);
    }
  },
);
