import { memo } from "../../base/memo";
import { addUid } from "../../fixes/flink/add-uid";
import { runsAsBatch, takesCheckpoints } from "../../engines/flink/state/checkpoints";
import { operatorsIn, type StreamOperator } from "../../engines/flink/state/operators";
import {
  duplicatesIn,
  functionName,
  givesUidsIndirectly,
  identifiedIn,
  randomPart,
} from "../../engines/flink/state/uids";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule, RuleDocs } from "../rule";
import { flinkFiles } from "../../semantic/apis/flink";

function example(bad: string, good: string): RuleDocs["example"] {
  const job = (
    calls: string,
  ): string => `import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    static void total(DataStream<Long> amounts) {
        amounts.keyBy(n -> n % 10).reduce(Long::sum)${calls};
    }
}`;
  return { file: "Job.java", flink: "1.20", bad: job(bad), good: job(good) };
}

function inEachFile(reportsIn: (file: SourceFile) => Report[]): Rule["check"] {
  const remembered = memo(reportsIn);
  return (workspace) => inFocus(workspace, flinkFiles).flatMap(remembered);
}

/** The state of a window or a rolling aggregate is the operator's, not its function's. */
function subjectOf(operator: StreamOperator): string {
  const { call, states } = operator;
  if (call.name === "fromSource") return "This source";
  const isBuiltIn = states.length > 0 && states.every(({ owner }) => !owner);
  return (isBuiltIn ? undefined : functionName(operator)) ?? `This ${call.name} operator`;
}

export const missingUid: Rule = {
  id: "flink/missing-uid",
  severity: "warning",
  docs: {
    summary: "An operator keeps state, and has no uid.",
    why: `A savepoint files state under each operator's id. Without a uid, Flink computes the id from the shape of the job, so
adding a step elsewhere can change it, and the state then no longer restores.

The finding is a warning where the project turns checkpoints on, in code or with \`execution.checkpointing.interval\`, and info otherwise.`,
    example: example(".print()", '.uid("totals").print()'),
    fixes: `**Add \`.uid(...)\`** takes the operator's name, or else that of its function or its variable, and keeps it unique in the job. It is unsafe: the id changes once, so a savepoint taken before
will not restore. \`--fix\` applies it only in a method that also executes the job, outside loops and branches, since code that
runs twice would give two operators one uid.`,
    limits: `An operator counts as stateful if it is a window, a rolling aggregate, \`fromSource\` or \`fromSequence\`, or if its function is
the project's and asks for state. The rule is silent where the operator goes to other code that could give it a uid, in a file
that sets batch mode or gives uids through a cast or \`setUid\`, and on the operators of Flink's Scala API. It does not see such a
cast or \`setUid\` in another file.`,
  },
  check: inEachFile((file) =>
    operatorsIn(file)
      .filter(({ uid, stateful, typed }) => stateful && uid === "none" && !typed.unit.facts.damaged)
      .filter(() => !runsAsBatch(file) && !givesUidsIndirectly(file))
      .map((operator) => ({
        at: operator.at,
        severity: takesCheckpoints(file) ? "warning" : "info",
        message: `${subjectOf(operator)} keeps state but has no uid, so a change elsewhere in the job can keep its state from restoring`,
        fixes: () => [addUid(operator)].filter((fix) => fix !== undefined),
      })),
  ),
};

export const randomUid: Rule = {
  id: "flink/random-uid",
  severity: "warning",
  docs: {
    summary: "An operator's uid is different each time the job starts.",
    why: `Flink finds an operator's state in a savepoint by its uid. One that is made from a random number or the clock never matches.

The finding is info where the operator is not known to keep state.`,
    example: example('.uid("totals-" + System.nanoTime())', '.uid("totals")'),
    limits:
      "It knows the JDK's random numbers, UUIDs and clocks, and follows them through variables, constants and string operations.",
  },
  check: inEachFile((file) =>
    identifiedIn(file).flatMap(({ operator: { typed, stateful }, uid }) => {
      const [expr] = uid.call.expr.args;
      const source = expr && randomPart({ typed, expr });
      if (!source || runsAsBatch(file)) return [];
      return {
        at: uid.at,
        severity: stateful ? "warning" : "info",
        message: `This uid comes from ${source}, so it changes on each start and no saved state restores to this operator`,
      };
    }),
  ),
};

export const duplicateUid: Rule = {
  id: "flink/duplicate-uid",
  severity: "error",
  docs: {
    summary: "Two operators of one job have the same uid.",
    why: 'Flink refuses the job when it builds the graph, with "Hash collision on user-specified ID".',
    example: example(
      '.uid("totals").print().uid("totals")',
      '.uid("totals").print().uid("report")',
    ),
    limits:
      "Both uids must be constants in one method, on streams of one environment, and not in branches that exclude each other.",
  },
  check: inEachFile((file) =>
    duplicatesIn(file)
      .filter(({ second }) => second.uid.call.name === "uid")
      .map(({ first, second }) => ({
        at: second.uid.at,
        message: `Another operator has the uid ${JSON.stringify(second.uid.text)}, so Flink refuses the job`,
        related: [{ at: first.uid.at, message: "It is first given here" }],
      })),
  ),
};
