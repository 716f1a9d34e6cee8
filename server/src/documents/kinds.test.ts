import picomatch from "picomatch";
import { expect, test } from "vitest";
import { FILE_KINDS, globOf, HOOK_PATTERN, kindOf, showsEngine } from "./kinds";

test.each([
  ["pom.xml", "<groupId>org.apache.flink</groupId>", true],
  ["build.sbt", '"org.apache.spark" %% "spark-core" % "3.5.1"', true],
  ["gradle/libs.versions.toml", 'flink = { module = "org.apache.flink:flink-core" }', true],
  ["Job.java", "\uFEFFimport static org.apache.spark.sql.functions.col;", true],
  ["Job.scala", "import org.apache.flink.streaming.api.scala._", true],
  ["conf/spark-defaults.conf", "", true],
  ["conf/config.yaml", "env: {}\r\ntaskmanager:\r\n  numberOfTaskSlots: 1", true],
  ["conf/config.yaml", "server:\n  port: 80", false],
  ["config.yaml", "execution:\n  checkpointing:\n    interval: 1 s", true],
  ["a.sql", "SET 'sql-client.verbose' = 'true';", true],
  ["a.sql", "SET search_path = shop;", false],
  ["job.py", "from pyspark.sql import SparkSession", true],
  ["job.py", "import sparkline", false],
  ["run.sh", "exec flink run job.jar", true],
  ["job.yaml", "kind: FlinkDeployment", true],
  ["pom.xml", "<groupId>com.sparkjava</groupId>", false],
  ["Web.java", "import spark.Spark; // not org.apache.spark", false],
])("%s with %j shows an engine: %s", (path, text, shows) => {
  expect(showsEngine(`/p/${path}`, () => text)).toBe(shows);
});

test("the editor's globs and the hook's pattern take each kind's files", () => {
  for (const kind of FILE_KINDS) {
    for (const name of kind.names) {
      const path = `/p/${name.replaceAll("*", "a")}`;
      expect(kindOf(path)?.id).toBe(kind.id);
      expect(picomatch.isMatch(path, globOf([kind]))).toBe(true);
      expect(path).toMatch(new RegExp(HOOK_PATTERN));
    }
  }
  expect("p/README.md").not.toMatch(new RegExp(HOOK_PATTERN));
});

test("Kotlin is read only as a build's logic", () => {
  expect(kindOf("/p/buildSrc/src/main/kotlin/Versions.kt")?.id).toBe("build-logic");
  expect(kindOf("/p/src/main/kotlin/Job.kt")).toBeUndefined();
});
