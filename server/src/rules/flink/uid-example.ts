import type { RuleDocs } from "../rule";

/** Returns the example of a manual page: a job that ends in the `bad` or the `good` calls. */
export function uidExample(bad: string, good: string): RuleDocs["example"] {
  const job = (
    calls: string,
  ): string => `import org.apache.flink.streaming.api.datastream.DataStream;

public class Job {
    static void total(DataStream<Long> amounts) {
        amounts.keyBy(n -> n % 10).reduce(Long::sum)${calls};
    }
}`;
  return { file: "Job.java", flink: "1.20", bad: job(bad), good: job(good) };
}
