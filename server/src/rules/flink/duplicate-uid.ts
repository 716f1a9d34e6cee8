import { memo } from "../../base/memo";
import { duplicatesIn } from "../../engines/flink/state/uids";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";
import { flinkFiles } from "../../semantic/apis/flink";
import { uidExample } from "./uid-example";

export const duplicateUid: Rule = {
  id: "flink/duplicate-uid",
  severity: "error",
  docs: {
    summary: "Two operators of one job have the same uid.",
    why: 'Flink refuses the job when it builds the graph, with "Hash collision on user-specified ID".',
    example: uidExample(
      '.uid("totals").print().uid("totals")',
      '.uid("totals").print().uid("report")',
    ),
    limits:
      "Both uids must be constants in one method, on streams of one environment, and not in branches that exclude each other.",
  },
  check: (workspace) => inFocus(workspace, flinkFiles).flatMap(reportsIn),
};

const reportsIn = memo((file: SourceFile): Report[] =>
  duplicatesIn(file)
    .filter(({ second }) => second.uid.call.name === "uid")
    .map(({ first, second }) => ({
      at: second.uid.at,
      message: `Another operator has the uid ${JSON.stringify(second.uid.value)}, so Flink refuses the job`,
      related: [{ at: first.uid.at, message: "It is first given here" }],
    })),
);
