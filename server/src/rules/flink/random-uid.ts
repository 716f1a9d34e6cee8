import { memo } from "../../base/memo";
import { flinkGraphs } from "../../engines/flink/graph/build";
import type { JobGraph } from "../../engines/flink/graph/graph";
import { shapesGraph } from "../../engines/flink/graph/reach";
import { runsAsBatch } from "../../engines/flink/state/checkpoints";
import { isStateful } from "../../engines/flink/state/extraction";
import { identifiedIn, randomPart } from "../../engines/flink/state/uids";
import { oncePerPlace, type Report, type Rule } from "../rule";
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
      "It knows the JDK's random numbers, UUIDs and clocks, and follows them through variables, constants, helpers and string operations.",
  },
  isWide: true,
  isLikelyIn: shapesGraph,
  check: (workspace) => {
    const reports = flinkGraphs(workspace).flatMap(reportsIn);
    const warnings = reports.filter(({ severity }) => severity === "warning");
    return oncePerPlace([...warnings, ...reports]);
  },
};

const reportsIn = memo((graph: JobGraph): Report[] =>
  identifiedIn(graph).flatMap(({ operator, uid }) => {
    const [value] = uid.call.args;
    const source = value && randomPart(value);
    if (!source || runsAsBatch(graph.program)) return [];
    return {
      at: uid.at,
      severity: isStateful(graph, operator) ? "warning" : "info",
      message: `This uid comes from ${source}, so it changes on each start and no saved state restores to this operator`,
    };
  }),
);
