// Real PySpark judges the Python rules: a script draws an error exactly when it fails or loses its
// result. `npm run oracle:pyspark` runs every probe.
import { expect, test } from "vitest";
import type { SparkMinor } from "../../../scripts/support/releases";
import { applyEdits } from "../../../server/src/features/edits";
import { findings } from "../../../server/src/features/findings";
import { Workspace } from "../../../server/src/project/workspace";
import { SPARK_RULES } from "../../../server/src/rules/spark";
import { straysOfLog } from "../../support/logged-failures";
import { savedAnswers } from "../../support/saved-answers";
import { toolkit } from "../../support/tester";
import { Random } from "../shapes/random";
import { runScripts, type ScriptOutcome } from "./harness";
import * as probes from "./probes";

const IS_FULL = process.env.KRYOLENS_PYSPARK !== undefined;
const VERSIONS = (process.env.KRYOLENS_PYSPARK ?? "3.5 4.2").split(" ") as SparkMinor[];
const RULES = SPARK_RULES.filter(({ id }) => /^spark\/(?:python-|type-name)/.test(id));

function sample<T>(all: readonly T[], count: number, random: Random): readonly T[] {
  return IS_FULL ? all : Array.from({ length: count }, () => random.pick(all));
}

function open(minor: SparkMinor, code: string) {
  const workspace = new Workspace(toolkit);
  workspace.overrides.set({ spark: minor });
  for (const [name, text] of Object.entries({ ...probes.MODULES, "job.py": probes.HEADER + code }))
    workspace.setFile(`/project/${name}`, text);
  return workspace;
}

function strays(minor: SparkMinor, code: string, log: string) {
  const workspace = open(minor, code);
  // A lost value is no failure of Spark's: a script shows it with an assertion of its own, or not at all.
  const predicted = findings(workspace, RULES).filter(
    ({ message }) => !message.includes("becomes null"),
  );
  const isOwnAssertion = code.includes("assert ") && /\nAssertionError.*\n$/.test(log);
  return isOwnAssertion || predicted.length === 0 ? [] : straysOfLog(workspace, log, predicted);
}

function analyze(minor: SparkMinor, code: string) {
  const workspace = open(minor, code);
  const found = findings(workspace, RULES);
  const [fix] = found.flatMap((finding) => finding.fixes());
  if (fix) applyEdits(workspace, fix.edits());
  const fixed = fix && workspace.file("/project/job.py").text.slice(probes.HEADER.length);
  return { isReported: found.length > 0, fixed };
}

function goesWrong(code: string, { failed, text }: ScriptOutcome): boolean {
  return failed || (code.includes("result =") && /None|java\./.test(text));
}

test.concurrent.for(VERSIONS)("PySpark %s agrees with the rules", async (minor) => {
  const random = new Random(`${process.env.KRYOLENS_SEED ?? "1"} ${minor}`);
  const exact = [
    ...sample(probes.CAPTURES, 25, random),
    ...sample(probes.DRIVER_CALLS, 3, random),
    ...sample(probes.PANDAS, 2, random),
    ...probes.TYPES,
    ...probes.TRANSPORTS,
  ];
  // The class of a result is often unknown, so here only a finding has to be right.
  const results = probes.RESULT_PAIRS.map(([result, type]) =>
    probes.resultProbe(result, type, ", useArrow=False"),
  );
  const analyzed = [...exact, ...sample(results, 12, random)].map((code) => ({
    code,
    ...analyze(minor, code),
  }));
  const fixes = analyzed.flatMap(({ fixed }) => fixed ?? []);
  const scripts = [...analyzed.map(({ code }) => code), ...fixes];
  const sources = scripts.map((code) => probes.HEADER + code);
  const outcomes = await savedAnswers([minor, probes.MODULES, "logs"], sources, (unsaved) =>
    runScripts(minor, unsaved, probes.MODULES),
  );

  const judged = scripts.map((code, i) => {
    const { text } = outcomes[i];
    // An integer that wraps around looks like any other.
    const isWrong = goesWrong(code, outcomes[i]) || (code.includes('2**40, "int"') && text === "0");
    return {
      code,
      text: text.slice(0, 200),
      isWrong,
      isReported: analyzed[i]?.isReported ?? false,
    };
  });
  const missed = judged.filter(({ isWrong, isReported }) => isWrong && !isReported);
  const mustBeSeen = new Set([...exact, ...fixes]);
  const wrong = judged.filter(({ isWrong }) => isWrong).length;
  if (IS_FULL)
    console.log(
      `${minor}: ${analyzed.length} scripts and ${fixes.length} fixes, ${wrong} go wrong, ${missed.length} of them missed`,
    );
  expect({
    falseAlarms: judged.filter(({ isWrong, isReported }) => isReported && !isWrong),
    missed: missed.filter(({ code }) => mustBeSeen.has(code)),
  }).toEqual({ falseAlarms: [], missed: [] });
  const strayLogs = analyzed.flatMap(({ code, isReported }, i) => {
    const { log } = outcomes[i];
    return isReported && log ? strays(minor, code, log) : [];
  });
  expect(strayLogs).toEqual([]);
  expect(wrong).toBeGreaterThan(0);
});
