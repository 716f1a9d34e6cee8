import { test } from "vitest";
import { check } from "../../../../test/support/tester";
import { kryoWithoutRdds } from "./kryo-without-rdds";
import { markedKryo } from "../../../../test/support/spark-jobs";

test("only DataFrames", () => {
  const job = (finding: string, work: string) => `//- Job.scala
object Job { def main(args: Array[String]): Unit = {
org.apache.spark.sql.SparkSession.builder()${markedKryo(finding).replace("set", "config")}.getOrCreate().read${work}
} }`;
  const options = { rules: [kryoWithoutRdds] };
  check(job("info: only DataFrames", '.json("in").show()'), options);
  check(job("", '.json("in").rdd.count()'), options);
  check(job("", '.format("hudi").load("in").show()'), options);
});
