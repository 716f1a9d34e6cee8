import { expect, test } from "vitest";
import { found, like, python } from "../../../../../test/support/spark-config-rules";

const BUILDER = 'config("spark.driver.memory", "8g").getOrCreate()';
const SCALA = {
  "Job.scala": `import org.apache.spark.sql.SparkSession\nobject Job { def main(args: Array[String]): Unit = SparkSession.builder().${BUILDER} }`,
};

test("Scala code cannot size its own JVM", () => {
  expect(found("spark.driver.memory 2g", SCALA)).toEqual(like("warning: .*running already"));
});

test("a repeated value, and Python, are left alone", () => {
  expect(found("spark.driver.memory 8g", SCALA)).toEqual([]);
  expect(found("", { "job.py": python(`SparkSession.builder.${BUILDER}`) })).toEqual([]);
});
