import { memo } from "../../base/memo";
import { addUid } from "../../fixes/flink/add-uid";
import { runsAsBatch, takesCheckpoints } from "../../engines/flink/state/checkpoints";
import { operatorsIn, type StreamOperator } from "../../engines/flink/state/operators";
import { functionName, givesUidsIndirectly } from "../../engines/flink/state/uids";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";
import { flinkFiles } from "../../semantic/apis/flink";
import { uidExample } from "./uid-example";
import { isInBrokenMember } from "../../semantic/damage";

export const missingUid: Rule = {
  id: "flink/missing-uid",
  severity: "warning",
  docs: {
    summary: "An operator keeps state, and has no uid.",
    why: `A savepoint files state under each operator's id. Without a uid, Flink computes the id from the shape of the job, so
adding a step elsewhere can change it, and the state then no longer restores.

The finding is a warning where the project turns checkpoints on, in code or with \`execution.checkpointing.interval\`, and info otherwise.`,
    example: uidExample(".print()", '.uid("totals").print()'),
    fixes: `**Add \`.uid(...)\`** takes the operator's name, or else that of its function or its variable, and keeps it unique in the job. It is unsafe: the id changes once, so a savepoint taken before
will not restore. \`--fix\` applies it only in a method that also executes the job, outside loops and branches, since code that
runs twice would give two operators one uid.`,
    limits: `An operator counts as stateful if it is a window, a rolling aggregate, \`fromSource\` or \`fromSequence\`, or if its function is
the project's and asks for state. The rule is silent where the operator goes to other code that could give it a uid, in a job
whose code, command or configuration sets batch mode, in a file that gives uids through a cast or \`setUid\`, and on the operators of Flink's Scala API. It does not see such a
cast or \`setUid\` in another file.`,
  },
  check: (workspace) => inFocus(workspace, flinkFiles).flatMap(reportsIn),
};

const reportsIn = memo((file: SourceFile): Report[] =>
  operatorsIn(file)
    .filter(({ uid, stateful }) => stateful && uid.kind === "none")
    .filter(({ typed, call }) => !isInBrokenMember(typed.unit, call.expr))
    .filter(() => !runsAsBatch(file) && !givesUidsIndirectly(file))
    .map((operator) => ({
      at: operator.at,
      severity: takesCheckpoints(file) ? "warning" : "info",
      message: `${subjectOf(operator)} keeps state but has no uid, so a change elsewhere in the job can keep its state from restoring`,
      fixes: () => [addUid(operator)].filter((fix) => fix !== undefined),
    })),
);

/**
 * Names an operator in a message. The state of a window or a rolling aggregate is the operator's,
 * not its function's.
 */
function subjectOf(operator: StreamOperator): string {
  const { call, states } = operator;
  if (call.name === "fromSource") return "This source";
  const isBuiltIn = states.length > 0 && states.every(({ owner }) => !owner);
  return (isBuiltIn ? undefined : functionName(operator)) ?? `This ${call.name} operator`;
}
