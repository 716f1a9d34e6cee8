import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { closureFaultsIn, closuresIn, roleOf } from "../../engines/spark/closures";
import { nestedOperationIn } from "../../engines/spark/nested-operations";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import { sparkFiles } from "../../semantic/apis/spark";
import { isInBrokenMember } from "../../semantic/damage";
import { isInside } from "../../syntax/cst";
import type { Report, Rule } from "../rule";
import { exampleJob } from "./shared/example-job";

const reportsIn = memo((file: SourceFile): Report[] => {
  const reports = closuresIn(file).flatMap((closure): Report[] => {
    const { call, argument, origin } = closure;
    const nested = nestedOperationIn(closure);
    if (!nested || isInBrokenMember(origin.typed.unit, origin.expr)) return [];
    // A function that cannot be sent never gets as far as the operation.
    if (closureFaultsIn(file).some((fault) => fault.argument === argument)) return [];
    const { name, kind, operation, use } = nested;
    const at = locate(use.typed.unit.path, use.expr);
    const isHere = at.file === file.path && isInside(use.expr, argument);
    const advice =
      kind === "SparkSession"
        ? "get the data first, and join or broadcast it"
        : "join the two, or collect and broadcast the smaller one";
    return [
      {
        at: isHere ? at : locate(file.path, argument),
        message: `The ${roleOf(closure)} for ${call.name} calls ${operation} on the ${kind} ${name}, which works only on the driver: ${advice}`,
        related: isHere ? [] : [{ at, message: `The ${kind} is used here.` }],
      },
    ];
  });
  // A use in a function that stands in another is found for both.
  return [...new Map(reports.map((report) => [report.at.start, report])).values()];
});

function job(work: string): string {
  return exampleJob("", [], `val banned = lines.context.textFile(args(1))\n    ${work}`);
}

export const nestedOperation: Rule = {
  id: "spark/nested-operation",
  severity: "error",
  failures: [
    { pattern: /This RDD lacks a SparkContext/, subject: "RDD" },
    /CANNOT_INVOKE_IN_TRANSFORMATIONS|Dataset transformations and actions can only be invoked by the driver/,
    { pattern: /NullPointerException: .{0,300}SparkSession/, subject: "SparkSession" },
    { pattern: /NullPointerException/, needsFrame: true },
  ],
  docs: {
    summary: "A function that runs in a task uses an RDD, a Dataset or the session.",
    why: 'They can be serialized, but arrive without their context. An RDD then fails with "This RDD lacks a SparkContext", a Dataset with `CANNOT_INVOKE_IN_TRANSFORMATIONS`, and a session with a `NullPointerException`.',
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: job("lines.filter(line => banned.filter(_ == line).isEmpty()).saveAsTextFile(args(2))"),
      good: job("lines.subtract(banned).saveAsTextFile(args(2))"),
    },
    limits:
      "It follows the function into the methods of its own class, and into static methods that are handed the value, three calls deep. It is silent on a static or lazy field and on a member of an `object`, for which each executor makes its own value.",
  },
  check: (workspace) => inFocus(workspace, sparkFiles).flatMap(reportsIn),
};
