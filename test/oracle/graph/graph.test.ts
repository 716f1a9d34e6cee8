// Generated jobs, cut into helpers in many ways, against the StreamGraph that real Flink builds.
// GRAPH_JOBS sets how many there are.
import { expect, test } from "vitest";
import { flinkGraphs } from "../../../server/src/engines/flink/graph/build";
import { takesCheckpoints } from "../../../server/src/engines/flink/state/checkpoints";
import { duplicatesIn } from "../../../server/src/engines/flink/state/uids";
import { fallbacksOf } from "../../../server/src/engines/flink/types/fallbacks";
import { kryoParts, type TypeInfo } from "../../../server/src/engines/flink/types/type-info";
import { verdictFor } from "../../../server/src/engines/flink/types/verdicts";
import { findings } from "../../../server/src/features/findings";
import { straysOfLog } from "../../support/logged-failures";
import { sourcesIn, withProgram } from "../flink";
import { workspaceWith } from "../kryolens";
import { CUTS, type GeneratedJob, generateJob } from "./generator";

const VERSION = "1.20";
const COUNT = Number(process.env.GRAPH_JOBS ?? 40);

interface Description {
  main: string;
  checkpoints: boolean;
  hasDuplicateUid: boolean;
  /** What Flink throws for a duplicate uid. */
  trace: string;
  operators: { uid: string | null; inputs: number[]; isKeyed: boolean; kryo: string[] }[];
}

const sorted = (names: string[]) => [...new Set(names)].sort();
const classOf = ({ info: { type } }: { info: TypeInfo }) =>
  type.kind === "class" ? type.name : "?";

async function describeJob({ main, sources }: GeneratedJob) {
  const workspace = await workspaceWith(sources, VERSION);
  const [graph, ...others] = flinkGraphs(workspace);
  expect({ main, gaps: graph.gaps, others: others.length }).toEqual({ main, gaps: [], others: 0 });
  const operators = graph.operators.map(({ kind, uid, inputs, outputType }) => {
    const verdict = verdictFor(graph.program.file, outputType);
    const from = inputs.flatMap((input) => input.from.map((each) => graph.operators.indexOf(each)));
    return {
      uid: uid.kind === "none" ? null : uid.kind === "given" ? (uid.value ?? "?") : "?",
      inputs: [...new Set(from)].sort((a, b) => a - b),
      isKeyed: inputs.some(({ key }) => key !== undefined),
      kryo:
        kind === "sink" || verdict.kind === "error" ? [] : sorted(kryoParts(verdict).map(classOf)),
    };
  });
  return {
    main,
    checkpoints: takesCheckpoints(graph.program),
    hasDuplicateUid: duplicatesIn(graph).length > 0,
    operators,
    reported: sorted(fallbacksOf(workspace).flatMap(({ sightings }) => sightings.map(classOf))),
  };
}

test("the operators, uids and Kryo types of generated jobs are those of Flink's StreamGraph", async () => {
  const jobs = Array.from({ length: COUNT }, (_, seed) => generateJob(seed));
  expect(sorted(jobs.flatMap(({ cuts }) => cuts))).toEqual(sorted(Object.keys(CUTS)));
  const sources = Object.assign(sourcesIn("graph"), ...jobs.map((job) => job.sources));
  const mains = jobs.map(({ main }) => main);
  const real = await withProgram(sources, VERSION, (program) =>
    program.ask<Description>("GraphOracle", VERSION, mains),
  );
  for (const flag of ["checkpoints", "hasDuplicateUid"] as const)
    expect(new Set(real.map((job) => job[flag])).size, flag).toBe(2);

  for (const [i, job] of jobs.entries()) {
    const { trace, ...graph } = real[i];
    const reported = sorted(graph.operators.flatMap(({ kryo }) => kryo));
    expect.soft(await describeJob(job), job.cuts.join(", ")).toEqual({ ...graph, reported });
    if (!trace) continue;
    const workspace = await workspaceWith(job.sources, VERSION);
    const predicted = findings(workspace).filter(({ rule }) => rule === "flink/duplicate-uid");
    expect.soft(straysOfLog(workspace, trace, predicted), job.cuts.join(", ")).toEqual([]);
  }
});
