import { expect, test } from "vitest";
import { findings } from "../../server/src/features/findings";
import { applyEdits } from "../../server/src/features/edits";
import { typeVerdicts } from "../../server/src/features/types";
import { settle, sourcesOf } from "./fixing";
import { type Sources, sourcesIn, withProgram } from "./flink";
import { workspaceWith } from "./kryolens";
import { predict } from "./predict";
import { SCALA_JOBS } from "./scala-jobs";
import { compare, describeComparison } from "./verdicts";

test("every Scala fixture class gets Flink's verdict", async () => {
  const sources = sourcesIn("fixtures/scala-types");
  await withProgram(sources, "1.20", async (program) => {
    const workspace = await workspaceWith(sources, "1.20");
    const declared = new Set(
      workspace.files().flatMap((file) => typeVerdicts(file).map((verdict) => verdict.class)),
    );
    // The compiler adds companions, and classes that forward to objects.
    const names = program.classNames().filter((name) => declared.has(name));
    expect(names).toHaveLength(declared.size);
    for (const version of ["1.20", "2.3"] as const) {
      const comparisons = await compare(sources, version, await program.verdicts(version, names));
      expect
        .soft(comparisons.filter(({ result }) => result !== "agrees").map(describeComparison))
        .toEqual([]);
    }
  });
});

async function fixed(sources: Sources) {
  const workspace = await workspaceWith(sources, "1.20");
  settle(workspace);
  return sourcesOf(workspace);
}

/** Applies one set-up fix. */
async function setUp(job: string, name: string, flink: string, title: string) {
  const workspace = await workspaceWith(SCALA_JOBS.get(job)!(name), flink);
  const fixes = findings(workspace).flatMap((finding) => finding.fixes());
  applyEdits(workspace, fixes.find((fix) => fix.title.startsWith(title))!.edits());
  return sourcesOf(workspace);
}

test("a Scala job draws an alarm exactly when Flink refuses it, and runs once it is fixed", async () => {
  const jobs = new Map([...SCALA_JOBS].map(([name, sources]) => [`${name}.Job`, sources(name)]));
  for (const [name, sources] of SCALA_JOBS) {
    if (name.startsWith("fix"))
      jobs.set(`after_${name}.Job`, await fixed(sources(`after_${name}`)));
  }
  const onlyCompiled = [
    await setUp("sealed_trait", "registered", "1.20", "Register"),
    await setUp("fix_case_class", "configured", "2.0", "Register"),
    await setUp("sealed_trait", "disabled", "1.20", "Disable"),
    await setUp("fix_case_class", "disabled_by_call", "1.18", "Disable"),
  ];
  const all = Object.assign({}, ...jobs.values(), ...onlyCompiled);
  const results = await withProgram(all, "1.20", (program) =>
    program.runJobs("1.20", [...jobs.keys()]),
  );
  expect(new Set(results.map(({ outcome }) => outcome)).size).toBeGreaterThanOrEqual(4);

  const disagreements = [];
  for (const { main, outcome, detail, trace } of results) {
    const ours = await predict(jobs.get(main)!, "1.20", trace);
    disagreements.push(...ours.strays.map((stray) => `${main}: ${stray}`));
    const isRight = main.startsWith("after_")
      ? outcome === "ok"
      : !main.startsWith("fix") || outcome !== "ok";
    if (ours.outcome !== outcome || !isRight)
      disagreements.push(
        `${main}: Flink says ${outcome} (${detail}), kryolens says ${ours.outcome} (${ours.detail})`,
      );
  }
  expect(disagreements).toEqual([]);
});
