import { memo } from "../../base/memo";
import { flinkGraphs } from "../../engines/flink/graph/build";
import type { JobGraph } from "../../engines/flink/graph/graph";
import { shapesGraph } from "../../engines/flink/graph/reach";
import { duplicatesIn, type Identified } from "../../engines/flink/state/uids";
import { locationOfCall } from "../../semantic/walk/abstract-values";
import { oncePerPlace, type Report, type Rule } from "../rule";
import { uidExample } from "./uid-example";

export const duplicateUid: Rule = {
  id: "flink/duplicate-uid",
  severity: "error",
  failures: [/Hash collision on user-specified ID "([^"]+)"/],
  docs: {
    summary: "Two operators of one job have the same uid.",
    why: 'Flink refuses the job when it builds the graph, with "Hash collision on user-specified ID".',
    example: uidExample(
      '.uid("totals").print().uid("totals")',
      '.uid("totals").print().uid("report")',
    ),
    limits: `The job is followed through the project's helpers and base classes. Both uids must follow from constants and arguments, and the
first operator must be built whenever the second is, on the same environment and before the same \`execute\`.`,
  },
  isWide: true,
  isLikelyIn: shapesGraph,
  check: (workspace) => oncePerPlace(flinkGraphs(workspace).flatMap(reportsIn)),
};

const reportsIn = memo((graph: JobGraph): Report[] =>
  duplicatesIn(graph).map(({ first, second }) => report(first, second)),
);

function report({ uid: first }: Identified, { uid: second }: Identified): Report {
  const uid = JSON.stringify(second.value);
  const earlier = first.call.frame.callers().toReversed();
  const later = second.call.frame.callers().toReversed();
  const fork = later.findIndex(({ expr }, i) => expr !== earlier[i]?.expr);
  const [firstCall, secondCall] = [earlier[fork], later[fork]];
  // Where one helper gives both, the fault lies with the calls of that helper.
  if (first.call.expr === second.call.expr && firstCall && secondCall) {
    return {
      at: locationOfCall(secondCall),
      message: `This call gives a second operator the uid ${uid}, so Flink refuses the job`,
      related: [
        { at: locationOfCall(firstCall), message: "This call gives it to the first" },
        { at: second.at, message: "The uid is set here" },
      ],
    };
  }
  return {
    at: second.at,
    message: `Another operator has the uid ${uid}, so Flink refuses the job`,
    related: [{ at: first.at, message: "It is first given here" }],
  };
}
