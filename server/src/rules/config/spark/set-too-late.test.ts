import { test } from "vitest";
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
