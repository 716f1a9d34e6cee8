import { memo } from "../../base/memo";
import { addReturns } from "../../fixes/flink/add-returns";
import { reachOf } from "../../engines/flink/types/reach";
import { flinkFiles } from "../../semantic/apis/flink";
import { show } from "../../semantic/symbols/types";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";

const example = (returns: string): string => `import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;

class Job {
    static void count(DataStream<String> words) {
        words.map(word -> Tuple2.of(word, 1))${returns}.print();
    }
}`;

export const lambdaNeedsReturns: Rule = {
  id: "flink/lambda-needs-returns",
  severity: "error",
  failures: [{ pattern: /InvalidTypesException/, needsFrame: true }],
  docs: {
    summary:
      "Flink cannot infer the generic result of a lambda, and the operator is not given its type.",
    why: `The Java and Scala compilers keep no type arguments for a lambda. Where the lambda returns a generic class, or hands its results to a
\`Collector\`, Flink sees only the raw class and throws an \`InvalidTypesException\` while it builds the job. The same goes for a
reference to the constructor of a generic class.`,
    example: {
      file: "Job.java",
      bad: example(""),
      good: example(".returns(Types.TUPLE(Types.STRING, Types.INT))"),
    },
    fixes:
      "Adds `.returns(...)`, or for a key or a join the type as one more argument. It is safe: the job could not run before.",
    limits:
      "Silent where the operator is handed to a library, or to code of the project that may call `returns` on it, in test sources, and in a file that does not parse.",
  },
  *check(workspace) {
    for (const file of inFocus(workspace, flinkFiles)) yield* reportsIn(file);
  },
};

const reportsIn = memo((file: SourceFile): Report[] =>
  reachOf(file).erasures.map(({ at, rawType, operator }) => {
    const remedy = operator.takesReturns
      ? "add .returns(...)"
      : "pass its TypeInformation too, or use a class whose method returns it";
    return {
      at,
      message: `Flink cannot infer the ${operator.gives} of ${operator.call.name}, since the compiler erases the type arguments of ${show(rawType)} from a lambda: ${remedy}`,
      fixes: () => [addReturns(file, operator, false)].filter((fix) => fix !== undefined),
    };
  }),
);
