import { expect, test } from "vitest";
import { SPARK, testFixed } from "../../../../../test/support/key-rules";
import { check, workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { keyOfOtherVersion } from "./key-of-other-version";

testFixed(keyOfOtherVersion, [
  [SPARK, "spark.sql.scripting.enabled true\nspark.master yarn", "from 4.0", "spark.master yarn"],
]);

test("a security key without a successor is reported, and no fix removes it", () => {
  const text = "//- conf/config.yaml\nsecurity.ssl.enabled: true\nparallelism.default: 2\n";
  const found = findings(workspaceOf(text, { flink: "2.2" }), [keyOfOtherVersion]);
  expect(found.map((each) => each.fixes())).toEqual([[]]);
});

test("a key that code sets under a test of the version is left alone", () => {
  check(
    `
    //- Job.scala
    import org.apache.spark.{SPARK_VERSION, SparkConf}
    class Job(conf: SparkConf, isLocal: Boolean) {
      def tune() = {
        if (SPARK_VERSION.startsWith("4")) conf.set("spark.sql.scripting.enabled", "true")
        if (isLocal) conf.set("spark.sql.scripting.enabled", "true")
        //                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: from 4.0
      }
    }
    //- Tuning.java
    import org.apache.spark.sql.SparkSession;
    class Tuning {
      void tune(SparkSession spark) {
        if (spark.version().startsWith("4")) {
          spark.conf().set("spark.sql.scripting.enabled", "true");
        }
      }
    }
    //- job.py
    from pyspark.sql import SparkSession
    spark = SparkSession.builder.getOrCreate()
    if spark.version >= "4":
        spark.conf.set("spark.sql.scripting.enabled", "true")
    `,
    { rules: [keyOfOtherVersion], spark: "3.5" },
  );
});
