import { entry } from "../../base/memo";
import { locate } from "../../base/text";
import { buildOnCluster } from "../../fixes/flink/build-on-cluster";
import { fieldLocation } from "../../engines/flink/types/fallbacks";
import { unshippableIn } from "../../engines/flink/shipping/faults";
import { spellingIn } from "../../engines/flink/types/wording";
import { flinkFiles } from "../../semantic/apis/flink";
import { erasure } from "../../semantic/symbols/types";
import { inFocus } from "../../project/outline";
import { NOT_SHIPPED } from "../failure-messages";
import type { Report, Rule } from "../rule";

const example = (field: string): string => `import org.apache.flink.api.common.functions.MapFunction
import org.apache.flink.streaming.api.datastream.DataStream

class Parser { def parse(line: String): String = line.trim }

class Parse extends MapFunction[String, String] {
  ${field} parser = new Parser
  override def map(line: String): String = parser.parse(line)
}

object Job {
  def parse(lines: DataStream[String]): Unit = lines.map(new Parse).print()
}`;

export const functionNotSerializable: Rule = {
  id: "flink/function-not-serializable",
  severity: "error",
  failures: NOT_SHIPPED,
  docs: {
    summary:
      "A function of an operator, or a part of a connector, has a field that is neither serializable nor transient.",
    why: `Flink ships a function to the cluster with Java serialization, and throws an \`InvalidProgramException\` while it builds the
job if any object that the function holds is not \`Serializable\`. A field that is still null then, such as one that \`open\` sets, does no harm.

The same holds for what a source, a sink, a window or a watermark strategy is built from, such as a serialization schema, a bucket
assigner, a statement builder, a trigger or a timestamp assigner.`,
    example: { file: "Job.scala", bad: example("val"), good: example("@transient lazy val") },
    fixes: `In Scala, makes the field a \`@transient lazy val\`. In a rich Java function, makes it \`transient\` and moves its initializer to
\`open\`. Both are unsafe, because the initializer then runs on the cluster, once for each task. There is no fix where the
field is needed before \`open\`, or where its initializer reads something that changes.`,
    limits: `Silent where the field's class is not known to be unserializable, and where a class has its own \`writeObject\`. What a lambda
or an inner class captures is left to \`flink/closure-not-serializable\`.`,
  },
  check(workspace) {
    const reports = new Map<
      unknown,
      Report & { related: NonNullable<Report["related"]>[number][] }
    >();
    for (const file of inFocus(workspace, flinkFiles)) {
      for (const { part, fault } of unshippableIn(file)) {
        if (fault.kind !== "field") continue;
        const { type, path } = fault.obstacle;
        const { call, argument, kind } = part;
        const [field] = path;
        const at = field && fieldLocation(field);
        if (!at) continue;
        const route = [field.owner.simpleName || "this", ...path.map(({ name }) => name)].join(".");
        const report = entry(reports, field, () => ({
          at,
          message: `Flink cannot ship this ${kind}: ${route} holds ${spellingIn(at.file)(erasure(type))}, which is not serializable`,
          related: [],
          fixes: () => [buildOnCluster(workspace, field)].filter((fix) => fix !== undefined),
        }));
        report.related.push({
          at: locate(argument.typed.unit.path, argument.expr),
          message: `The ${kind} is handed to ${call.name === "<init>" ? "a connector" : call.name}`,
        });
      }
    }
    return reports.values();
  },
};
