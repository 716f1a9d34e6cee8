import { locate } from "../../base/text";
import { nameSpanOf } from "../../engines/flink/operators";
import { type RandomKey, randomKeysIn } from "../../engines/flink/runtime/random-keys";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import { flinkFiles } from "../../semantic/apis/flink";
import type { Report, Rule } from "../rule";

const job = (key: string): string => `import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    static void spread(DataStream<Long> numbers) {
        numbers.keyBy(number -> ${key}).print();
    }
}`;

export const randomKey: Rule = {
  id: "flink/random-key",
  severity: "error",
  failures: [/Key group \d+ is not in KeyGroupRange/],
  docs: {
    summary: "A key selector gives another key each time it is called for one record.",
    why: `Flink calls the selector once to pick the task, and again in that task to find the state. When the second key belongs to another task, the job fails with "Key group ... is not in KeyGroupRange".

To spread a hot key, put the random number into the record with a \`map\`, and key by that field. To spread records without state, use \`rebalance\`.

The finding is a warning where the file sets a parallelism of 1, and for a key from the clock, which fails only if it changes between the two calls.`,
    example: {
      file: "Job.java",
      flink: "1.20",
      bad: job("(int) (Math.random() * 16)"),
      good: job("number % 16"),
    },
    limits:
      "It follows random numbers, UUIDs and `System`'s clocks through variables, arithmetic, strings, tuples and helpers, but not into the fields of a key's class.",
  },
  check: (workspace) =>
    inFocus(workspace, flinkFiles).flatMap((file) =>
      randomKeysIn(file).map((key) => reportOf(file, key)),
    ),
};

function reportOf(file: SourceFile, { operator, source, mayRunAlone }: RandomKey): Report {
  const { typed, expr } = source.value;
  return {
    at: locate(file.path, nameSpanOf(operator)),
    severity: source.kind === "clock" || mayRunAlone ? "warning" : "error",
    message: `This key comes from ${source.name}. Flink computes it twice for each record, and with more than one task the job fails when the two differ`,
    related: [{ at: locate(typed.unit.path, expr), message: "This differs on each call" }],
  };
}
