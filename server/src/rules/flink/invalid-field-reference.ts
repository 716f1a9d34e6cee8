import { locate } from "../../base/text";
import { badReferencesIn, type ReferenceFault } from "../../engines/flink/runtime/field-references";
import { spellingIn } from "../../engines/flink/types/wording";
import { inFocus } from "../../project/outline";
import { flinkFiles } from "../../semantic/apis/flink";
import type { Rule } from "../rule";

const job = (field: string): string => `import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    public static class Lap {
        public String rower;
        public int strokes;
    }

    static void total(DataStream<Lap> laps) {
        laps.keyBy(lap -> lap.rower).sum("${field}").uid("strokes").print();
    }
}`;

/** A message lists no more fields than this. */
const MAX_LISTED = 8;

export const invalidFieldReference: Rule = {
  id: "flink/invalid-field-reference",
  severity: "error",
  failures: [
    /InvalidFieldReferenceException/,
    /Specifying keys via field positions is only valid for tuple data types/,
    /Tuple position is out of range|Unable to extract key from expression/,
    /DataStream cannot be summed because/,
    {
      pattern: /IndexOutOfBoundsException|IllegalArgumentException|ClassCastException/,
      needsFrame: true,
    },
  ],
  docs: {
    summary: "A field is given by a name or a position that the stream's type does not have.",
    why: `\`sum\`, \`min\`, \`max\`, \`minBy\`, \`maxBy\`, \`project\` and Flink 1's \`keyBy\` look the field up while the job is built, and throw if it is not there. Only tuples and case classes have positions. A class that is left to Kryo has no fields at all for Flink. \`sum\` also refuses a field that is not a primitive number or its box.`,
    example: { file: "Job.java", flink: "1.20", bad: job("stroke"), good: job("strokes") },
    limits:
      "It is silent on rows, arrays, Avro records, classes with subclasses or a type factory, and names that are not constant.",
  },
  check: (workspace) =>
    inFocus(workspace, flinkFiles).flatMap((file) =>
      badReferencesIn(file).map(({ call, argument, fault }) => ({
        at: locate(file.path, argument),
        message: `Flink refuses this ${call.name}: ${reasonOf(fault, spellingIn(file.path)(fault.info.type))}`,
      })),
    ),
};

function reasonOf(fault: ReferenceFault, type: string): string {
  const names = fault.info.parts.map(({ step }) => step);
  switch (fault.kind) {
    case "no-such-name": {
      const isListed = names.length > 0 && names.length <= MAX_LISTED;
      return `${type} has no field ${fault.name}${isListed ? `, only ${names.join(", ")}` : ""}`;
    }
    case "no-such-position":
      return `${type} has no position ${fault.position}, and its last is ${names.length - 1}`;
    case "not-a-tuple":
      return `${type} is no tuple, so it has no field at this position`;
    case "not-a-pojo":
      return `${type} is no POJO, so its fields cannot be named`;
    case "not-a-number":
      return `it cannot add values of ${type}`;
  }
}
