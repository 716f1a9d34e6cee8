import { entry } from "../../base/memo";
import { locate, type Location } from "../../base/text";
import { type ShippingFault, unshippableIn } from "../../engines/flink/shipping/faults";
import { fieldLocation } from "../../engines/flink/types/fallbacks";
import { inFocus } from "../../project/outline";
import { flinkFiles } from "../../semantic/apis/flink";
import { shortName } from "../../semantic/symbols/symbols";
import { NOT_SHIPPED } from "../failure-messages";
import type { Report, Rule } from "../rule";

const job = (body: string): string => `import org.apache.flink.streaming.api.datastream.DataStream;

public class Alarms {
    private int threshold;

    void raise(DataStream<Integer> levels) {
        ${body}
    }
}`;

export const flinkClosureNotSerializable: Rule = {
  id: "flink/closure-not-serializable",
  severity: "error",
  failures: NOT_SHIPPED,
  docs: {
    summary:
      "A lambda, a method reference or an inner class that Flink ships captures something that is not serializable.",
    why: `Flink ships functions, and the parts of sources, sinks and watermark strategies, with Java serialization. The job fails before it starts if one of them takes along an object that is not \`Serializable\`.

| The code | Takes along |
|---|---|
| A lambda, or an anonymous or local class | Each local variable that it uses. |
| A lambda that uses a field or a method of its class, and \`this::method\` | The whole object. |
| \`object::method\` | That object. |
| An anonymous or inner class | Its outer object, if it uses it. Otherwise Flink's \`ClosureCleaner\` cuts it off. |
| A Java anonymous or inner class in a \`FileSink\` or a \`JdbcSink\`, in a lambda, or as the argument of \`sinkTo\` | Its outer object always, because the cleaner does not visit it. |

A Java lambda is serializable only if its interface is, so a function cannot hold a plain \`java.util.function.Function\`.

Copy a field to a local variable, make the class or the method static, or build the object in a rich function's \`open\`.`,
    example: {
      file: "Alarms.java",
      flink: "1.20",
      bad: job("levels.filter(level -> level > threshold).print();"),
      good: job("int limit = threshold;\n        levels.filter(level -> level > limit).print();"),
    },
    limits:
      "It is silent where the class at run time may be serializable: an interface, a class with a serializable subclass in the project, and a class with an unknown parent.",
  },
  check(workspace) {
    const reports = new Map<string, Report>();
    for (const file of inFocus(workspace, flinkFiles)) {
      for (const { part, fault } of unshippableIn(file)) {
        if (fault.kind === "field") continue;
        const { at, reason } = describe(fault);
        const last = fault.obstacle.path.at(-1);
        const field = last && fieldLocation(last);
        const { typed, expr } = part.argument;
        const handed = locate(typed.unit.path, expr);
        const isInArgument =
          handed.file === at.file && expr.start <= at.start && at.end <= expr.end;
        const taker = part.call.name === "<init>" ? "a connector" : part.call.name;
        entry(reports, `${at.file}:${at.start}`, () => ({
          at,
          message: `Flink cannot ship the ${part.kind === "part" ? "argument of" : "function for"} ${taker}: ${reason}`,
          related: [
            ...(isInArgument ? [] : [{ at: handed, message: `It is handed to ${taker}` }]),
            ...(field ? [{ at: field, message: "This field is not serializable" }] : []),
          ],
        }));
      }
    }
    return reports.values();
  },
};

function describe(fault: Exclude<ShippingFault, { kind: "field" }>): {
  at: Location;
  reason: string;
} {
  const { obstacle, maker } = fault;
  const culprit = shortName(obstacle.type.name).replace(/\$\d+$/, "");
  if (fault.kind === "lambda") {
    const at = locate(maker.typed.unit.path, maker.expr);
    return { at, reason: `it holds this lambda, and ${culprit} is not serializable` };
  }
  const { capture, path } = fault;
  const cause = (root: string): string => {
    const route = [root, ...obstacle.path.map(({ name }) => name)].join(".");
    const subject = obstacle.path.length > 0 ? `${route} holds ${culprit}, which` : culprit;
    return `${subject} is not serializable`;
  };
  if (capture.kind === "value") {
    const reason = `it captures the object before ::, and ${cause("object")}`;
    return { at: locate(path, capture.at), reason };
  }
  if (capture.kind === "variable") {
    const { name } = capture.variable;
    return { at: locate(path, capture.at), reason: `it captures ${name}, and ${cause(name)}` };
  }
  const [{ expr, member } = { expr: maker.expr, member: undefined }] = capture.uses;
  const through = member ? ` through ${member.name}` : "";
  const span = expr.kind === "new" ? expr.type : expr.kind === "call" ? expr.nameSpan : expr;
  return {
    at: locate(path, span),
    reason: `it captures the enclosing ${shortName(capture.owner.name)}${through}, and ${cause("this")}`,
  };
}
