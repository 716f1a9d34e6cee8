import { locate, type Span } from "../../base/text";
import { copyToLocals } from "../../fixes/spark/closure-local";
import { shortName } from "../../semantic/symbols/symbols";
import { closureFaultsIn, type ClosureFault, roleOf } from "../../engines/spark/closures";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import { sparkFiles } from "../../semantic/apis/spark";
import { quotedSource } from "../../semantic/source-text";
import { NOT_SERIALIZABLE } from "../failure-messages";
import type { Report, Rule } from "../rule";

/** Returns the words for what is captured, the name that starts its path, and its place. */
function subjectOf({ capture, origin }: ClosureFault): { phrase: string; root: string; at: Span } {
  if (capture.kind === "variable")
    return {
      phrase: `captures ${capture.variable.name}`,
      root: capture.variable.name,
      at: capture.at,
    };
  if (capture.kind === "value") {
    const written = quotedSource(origin.typed.unit, capture.at).replace(/ ?\. ?/g, ".");
    const isName = /^[\w.]{1,60}$/.test(written);
    return {
      phrase: isName ? `captures ${written}` : "cannot be sent",
      root: isName ? written : "it",
      at: capture.at,
    };
  }
  const [use] = capture.uses;
  const through = use?.member
    ? `through ${use.member.name}`
    : use?.expr.kind === "new"
      ? "as every anonymous class does"
      : "by name";
  const at = use?.expr.kind === "new" ? use.expr.type : (use?.expr ?? origin.expr);
  return {
    phrase: `captures the enclosing ${shortName(capture.owner.name)} (${through})`,
    root: "this",
    at,
  };
}

export function reportOf(file: SourceFile, fault: ClosureFault): Report {
  const { call, argument, origin, obstacle } = fault;
  const { phrase, root, at } = subjectOf(fault);
  const culprit = shortName(obstacle.type.name).replace(/\$\d+$/, "");
  const path = [root, ...obstacle.path.map(({ name }) => name)].join(".");
  const isHere =
    origin.typed.unit.path === file.path && argument.start <= at.start && at.end <= argument.end;
  const cause = obstacle.path.length > 0 ? `${path} holds a ${culprit}, which` : culprit;
  const failure = fault.isCheckpointed
    ? "The streams cannot be checkpointed"
    : "Task not serializable";
  const last = obstacle.path.at(-1);
  return {
    at: locate(file.path, isHere ? at : argument),
    message: `${failure}: the ${roleOf(fault)} for ${call.name} ${phrase}, and ${cause} is not Serializable`,
    related: [
      ...(isHere
        ? []
        : [{ at: locate(origin.typed.unit.path, at), message: "It is captured here." }]),
      ...(last?.declaration && last.owner.source
        ? [
            {
              at: locate(last.owner.source.unit.path, last.declaration.nameSpan),
              message: `This field holds the ${culprit}.`,
            },
          ]
        : []),
    ],
    fixes: () => [copyToLocals(file.workspace, fault) ?? []].flat(),
  };
}

const converter = (body: string): string => `import org.apache.spark.rdd.RDD

class Converter(rate: Double) {
  def convert(cents: RDD[Long]): RDD[Double] = {
    ${body}
  }
}
`;

export const closureNotSerializable: Rule = {
  id: "spark/closure-not-serializable",
  severity: "error",
  failures: [
    NOT_SERIALIZABLE,
    /Task not serializable|DStreams with their functions are not serializable/,
    /object not serializable \(class: ([\w.$]+)/,
  ],
  docs: {
    summary:
      "A function that Spark sends to its executors captures something that is not serializable.",
    why: 'Functions always go by Java serialization, whatever `spark.serializer` says, and the job fails with "Task not serializable". A function that uses a field or a method of its class captures the whole object. A Java anonymous class does so even if it uses none. The same holds for a UDF, a `ForeachWriter` and an aggregator, which are sent with all their fields. The functions of `foreachRDD` and `transform` run on the driver, but a job that checkpoints its DStreams serializes them too, and fails in `start`.',
    example: {
      file: "Converter.scala",
      spark: "3.5",
      bad: converter("cents.map(_ * rate)"),
      good: converter("val localRate = rate\n    cents.map(_ * localRate)"),
    },
    fixes:
      "Where the function only reads fields that can be serialized, a safe fix copies them to local variables, in the same branch or loop body. There is none where the field may be assigned between the copy and the last action on the result, or where the function changes what the field holds. Make a connection or a context inside `mapPartitions` or `foreachPartition` instead.",
    limits:
      "It is silent where the class at run time may be serializable: an interface or an abstract class, a class or a handle with a serializable subclass in the project, a class with an unknown parent, and a field that may still be null. A UDF is passed over if it is never used, or only on rows from a local collection, since Spark then runs it on the driver. A stream's checkpoints count only where the job turns them on in no branch.",
  },
  check: (workspace) =>
    inFocus(workspace, sparkFiles).flatMap((file) =>
      closureFaultsIn(file).map((fault) => reportOf(file, fault)),
    ),
};
