import { expect, test } from "vitest";
import { check, found, like, python } from "../../../../../test/support/spark-config-rules";
import { setTooLate } from "./set-too-late";
import { checkJavaJob, checkScalaJob, mark } from "../../../../../test/support/spark-jobs";

test("a SparkConf that a context has copied takes no more settings", () => {
  checkScalaJob(
    [setTooLate],
    "",
    `conf\n .registerKryoClasses(Array(classOf[Order]))${mark("warning: has no effect")}\nsc.stop()`,
  );
  checkJavaJob(
    [setTooLate],
    "",
    `SparkConf c = new SparkConf(); new JavaSparkContext(c); c.set(\n "spark.ui.port", "1");${mark("warning: copied")}`,
  );
});

test("a SparkConf that is used again takes more settings", () => {
  checkScalaJob(
    [setTooLate],
    "",
    'sc.stop(); conf.set("spark.ui.port", "1"); new SparkContext(conf)',
  );
});

test("throws for core and static keys, and the fix moves it", () => {
  const fixed = check(`
    //- job.py
    from pyspark.sql import SparkSession
    spark = SparkSession.builder.appName("rides").getOrCreate()
    spark.conf.set("spark.executor.memory", "4g")
    #               ^... error: spark.executor.memory is read when the context starts
    spark.conf.set("spark.sql.extensions", "com.acme.Rules")
    #               ^... error: spark.sql.extensions is static
    spark.conf.set("spark.default.parallelism", "8")
    #               ^... warning: has no effect
    spark.conf.set("spark.sql.shuffle.partitions", "8")
    spark.conf.set("spark.acme.mode", "fast")
  `).fix("Set it before");
  expect(fixed["job.py"]).toMatch(/config\("spark.executor.memory", "4g"\)[^]*getOrCreate/);
});

test("does nothing on a second builder or a copy", () => {
  const start = "spark = SparkSession.builder.getOrCreate()\n";
  const second =
    'SparkSession.builder.appName("b").config("spark.executor.cores", "2").config("spark.sql.ansi.enabled", "true")';
  expect(found("", { "job.py": python(`${start}${second}.getOrCreate()`) })).toEqual(
    like("^warning: spark.executor.cores"),
  );
  const copy = 'spark.sparkContext.getConf().set("spark.sql.ansi.enabled", "true")';
  expect(found("", { "job.py": python(start + copy) })).toEqual(like("^warning: .*a copy"));
});

test("a running session does not strip Hadoop's prefix", () => {
  checkScalaJob(
    [setTooLate],
    "",
    `org.apache.spark.sql.SparkSession.builder().getOrCreate().conf.set(\n "spark.hadoop.fs.s3a.endpoint", "e")${mark("warning: on a session, set fs.s3a.endpoint")}`,
  );
});
