import { locate } from "../../base/text";
import { nameSpanOf } from "../../engines/flink/operators";
import { nullFieldsIn } from "../../engines/flink/runtime/null-fields";
import { spellingIn } from "../../engines/flink/types/wording";
import { inFocus } from "../../project/outline";
import { flinkFiles } from "../../semantic/apis/flink";
import type { Report, Rule } from "../rule";

const job = (rating: string): string => `import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    static void rate(DataStream<String> films) {
        films.map(film -> Tuple2.of(film, film.isEmpty() ? ${rating} : Integer.valueOf(5)))
            .returns(Types.TUPLE(Types.STRING, Types.INT))
            .rebalance()
            .print();
    }
}`;

export const nullInTuple: Rule = {
  id: "flink/null-in-tuple",
  severity: "error",
  failures: [
    /NullFieldException: Field \d+ is null/,
    /IllegalArgumentException: The record must not be null/,
  ],
  docs: {
    summary: "A function puts `null` into a tuple's field whose serializer takes none.",
    why: `A tuple has no flag for a missing field. The serializers of numbers, booleans, characters, enums, arrays and tuples throw on a null, so the job fails on the first such record that goes to another task. Strings, POJOs and Kryo types may be null.

Use a POJO or a \`Row\` for a record with missing values.`,
    example: { file: "Job.java", flink: "1.20", bad: job("null"), good: job("0") },
    limits:
      "It sees a literal `null` in what `map`, `flatMap` or `process` emits, where the stream goes on to `keyBy`, `rebalance` or another exchange with no operator between that could drop the record.",
  },
  check(workspace) {
    const reports = new Map<unknown, Report>();
    const found = inFocus(workspace, flinkFiles).flatMap((file) => nullFieldsIn(file));
    for (const { value, part, exchange } of found) {
      const { path } = value.typed.unit;
      const { call } = exchange;
      reports.set(value.expr, {
        at: locate(path, value.expr),
        message: `The job fails on this null: the tuple's ${part.step} is of type ${spellingIn(path)(part.info.type)}, whose serializer takes none`,
        related: [
          {
            at: locate(exchange.path, nameSpanOf(call)),
            message: `The record is serialized for ${call.name}`,
          },
        ],
      });
    }
    return reports.values();
  },
};
