import { describe, test } from "vitest";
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

describe("what else may need Kryo", () => {
  const job = (finding: string, more: string) => `//- Job.scala
object Job { def main(args: Array[String]): Unit = {
val spark = org.apache.spark.sql.SparkSession.builder()${markedKryo(finding).replace("set", "config")}.getOrCreate()
} }
${more}`;
  const options = { rules: [kryoWithoutRdds] };

  test.each([
    "import org.apache.spark.ml.Pipeline",
    "object Codec { val orders = org.apache.spark.sql.Encoders.kryo[String] }",
    "object Input { val lines = lib.loadRDD() }",
    "//- run.sh\nspark-submit --packages org.apache.hudi:hudi-spark3.5-bundle_2.12:1.0.0 job.jar",
    '//- build.sbt\nlibraryDependencies += "org.apache.sedona" %% "sedona-spark-3.5" % "1.7.0"',
  ])("%s", (more) => {
    check(job("", more), options);
  });

  test("is not a comment", () => {
    check(job("info: only DataFrames", "// An RDD, or Hudi, would need it."), options);
  });
});
