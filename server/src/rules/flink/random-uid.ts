import { memo } from "../../base/memo";
import { runsAsBatch } from "../../engines/flink/state/checkpoints";
import { identifiedIn, randomPart } from "../../engines/flink/state/uids";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";
import { flinkFiles } from "../../semantic/apis/flink";
import { uidExample } from "./uid-example";

export const randomUid: Rule = {
  id: "flink/random-uid",
  severity: "warning",
  docs: {
    summary: "An operator's uid is different each time the job starts.",
    why: `Flink finds an operator's state in a savepoint by its uid. One that is made from a random number or the clock never matches.

The finding is info where the operator is not known to keep state.`,
    example: uidExample('.uid("totals-" + System.nanoTime())', '.uid("totals")'),
    limits:
      "It knows the JDK's random numbers, UUIDs and clocks, and follows them through variables, constants and string operations.",
  },
  check: (workspace) => inFocus(workspace, flinkFiles).flatMap(reportsIn),
};

const reportsIn = memo((file: SourceFile): Report[] =>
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
);
