import { takesCheckpoints } from "../../engines/flink/state/checkpoints";
import { functionName, missingUids, type OperatorInJob } from "../../engines/flink/state/uids";
import type { GraphOperator } from "../../engines/flink/graph/graph";
import { shapesGraph } from "../../engines/flink/graph/reach";
import { addUid } from "../../fixes/flink/add-uid";
import { type AbstractValue, contentsOf } from "../../semantic/walk/abstract-values";
import type { Report, Rule } from "../rule";
import { uidExample } from "./uid-example";

export const missingUid: Rule = {
  id: "flink/missing-uid",
  severity: "warning",
  docs: {
    summary: "An operator keeps state, and has no uid.",
    why: `A savepoint files state under each operator's id. Without a uid, Flink computes the id from the shape of the job, so
adding a step elsewhere can change it, and the state then no longer restores.

The finding is a warning where the operator's own job turns checkpoints on, in its code or with \`execution.checkpointing.interval\`
in a configuration that applies to it. Otherwise it is info. So it is for a library's sink that commits nothing with a checkpoint.`,
    example: uidExample(".print()", '.uid("totals").print()'),
    fixes: `**Add \`.uid(...)\`** takes the operator's name, or else that of its function or its variable, and keeps it unique in the job. It is unsafe: the id changes once, so a savepoint taken before
will not restore. There is no fix in a loop, or in a helper that one job calls twice, since two operators would get one uid.
Nor is there one after a join's \`apply\` on Flink 1, whose result has no \`uid\` until it is cast.
\`--fix\` applies it only where the whole job is in sight.`,
    limits: `The job is followed from its \`main\` through the project's helpers and base classes. An operator counts as stateful if it is a
window, a rolling aggregate, a join, a pattern, async I/O or a source or sink that is known to keep state, or if its function is the
project's and asks for state. The rule is silent where the operator goes to code that was not followed and could give it a uid, and in
a job whose code, command or configuration sets batch mode.`,
  },
  isWide: true,
  isLikelyIn: shapesGraph,
  check: (workspace) => missingUids(workspace).map(report),
};

const COMMITTING = /(?:FileSink|EXACTLY_ONCE)$/;

/**
 * Tells whether an operator's state matters to the job's results. A library's sink mostly flushes
 * at each checkpoint, and has nothing to lose unless it commits files or transactions.
 */
function hasStateToLose({ kind, function: sink }: GraphOperator): boolean {
  if (kind !== "sink" || !sink || sink.kind === "object") return true;
  const parts = new Set<AbstractValue>([sink]);
  for (const part of parts) {
    const maker = part.kind === "result" ? part.call.call.receiver : part.type;
    const names = [
      part.kind === "static" ? part.name : "",
      maker.kind === "class" ? maker.name : "",
    ];
    if (names.some((name) => COMMITTING.test(name))) return true;
    for (const each of contentsOf(part)) parts.add(each);
  }
  return false;
}

function report(runs: readonly [OperatorInJob, ...OperatorInJob[]]): Report {
  const atRisk = runs.find(
    ({ graph, operator }) => hasStateToLose(operator) && takesCheckpoints(graph.program),
  );
  const { graph, operator } = atRisk ?? runs[0];
  return {
    at: operator.at,
    severity: atRisk ? "warning" : "info",
    message: `${subjectOf(operator)} keeps state but has no uid, so a change elsewhere in the job can keep its state from restoring`,
    fixes: () =>
      [addUid(graph.program.file.workspace, operator)].filter((fix) => fix !== undefined),
  };
}

/** The state of a window or a rolling aggregate is the operator's, not its function's. */
function subjectOf(operator: GraphOperator): string {
  const { kind, call, window } = operator;
  if (call.name === "fromSource") return "This source";
  const isBuiltIn = window !== undefined || call.name === "reduce";
  const name = isBuiltIn ? undefined : functionName(operator);
  return name ?? (kind === "transformation" ? `This ${call.name} operator` : `This ${kind}`);
}
