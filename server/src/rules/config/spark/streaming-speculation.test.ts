import { expect, test } from "vitest";
import { found, like, python } from "../../../../../test/support/spark-config-rules";

test("waits and speculation draw advice in a streaming job only", () => {
  const settings = "spark.locality.wait 3s; spark.speculation true";
  const job = (read: string) => ({
    "job.py": python(`SparkSession.builder.appName("a").getOrCreate().${read}.load()`),
  });
  expect(found(settings, job("readStream"))).toEqual([
    ...like("^info: spark.locality.wait"),
    ...like("^info: spark.speculation"),
  ]);
  expect(found(settings, job("read"))).toEqual([]);
});
