import picomatch from "picomatch";
import { expect, test } from "vitest";
import { EVIDENCE } from "./evidence";

test.each([
  ["pom.xml", "<groupId>org.apache.flink</groupId>", true],
  ["build.sbt", '"org.apache.spark" %% "spark-core" % "3.5.1"', true],
  ["gradle/libs.versions.toml", 'flink = { module = "org.apache.flink:flink-core" }', true],
  ["Job.java", "\uFEFFimport static org.apache.spark.sql.functions.col;", true],
  ["Job.scala", "import org.apache.flink.streaming.api.scala._", true],
  ["conf/spark-defaults.conf", "", true],
  ["conf/config.yaml", "env: {}\r\ntaskmanager:\r\n  numberOfTaskSlots: 1", true],
  ["conf/config.yaml", "server:\n  port: 80", false],
  ["job.py", "from pyspark.sql import SparkSession", true],
  ["job.py", "import sparkline", false],
  ["run.sh", "exec flink run job.jar", true],
  ["job.yaml", "kind: FlinkDeployment", true],
  ["pom.xml", "<groupId>com.sparkjava</groupId>", false],
  ["Web.java", "import spark.Spark; // not org.apache.spark", false],
])("%s with %j shows an engine: %s", (path, text, shows) => {
  expect(
    EVIDENCE.some(
      (each) => picomatch.isMatch(`/p/${path}`, each.glob) && (each.text?.test(text) ?? true),
    ),
  ).toBe(shows);
});
