import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { findings } from "../features/findings";

const rulesIn = (fixture) =>
  findings(workspaceOf(fixture, { spark: "3.5" })).map(({ rule }) => rule);

const job = (key, value, head = "") => `//- jobs/job.py
${head}
from pyspark.sql import SparkSession
spark = SparkSession.builder.config("${key}", "${value}").getOrCreate()
`;

const PARTITIONS = "spark.sql.shuffle.partitions";

test.each([
  ["a notebook's header", job(PARTITIONS, "auto", "# Databricks notebook source")],
  ["a bundle", `//- databricks.yml\n${job(PARTITIONS, "auto")}`],
  ["a requirement", `//- requirements.txt\ndatabricks-connect==15.4.2\n${job(PARTITIONS, "auto")}`],
  [
    "the build",
    `//- build.sbt\n"com.databricks" %% "dbutils-api" % "0.0.6"\n${job(PARTITIONS, "auto")}`,
  ],
])("auto partitions draw nothing where %s tells of Databricks", (_, fixture) => {
  expect(rulesIn(fixture)).toEqual([]);
});

test.each([
  ["auto on Apache Spark", job(PARTITIONS, "auto")],
  ["auto on Glue", job(PARTITIONS, "auto", "import awsglue")],
  ["another word on Databricks", job(PARTITIONS, "many", "# Databricks notebook source")],
])("%s is refused", (_, fixture) => {
  expect(rulesIn(fixture)).toEqual(["config/invalid-value"]);
});

test.each([
  "# Databricks notebook source",
  "import awsglue",
  "# aws emr-serverless start-job-run",
  "import dataproc_spark_connect",
])("after %j, a key that Spark 3.5 lacks is left alone unless it is misspelled", (head) => {
  const keys = [
    "spark.dynamicAllocation.warmPool.size",
    "spark.sql.scripting.enabled",
    "spark.executor.memoryOverheat",
  ];
  expect(keys.map((key) => [rulesIn(job(key, "1")), rulesIn(job(key, "1", head))])).toEqual([
    [["config/unknown-key"], []],
    [["config/key-of-other-version"], []],
    [["config/unknown-key"], ["config/unknown-key"]],
  ]);
});

test("a key that a vendor documents needs no other sign of its platform", () => {
  expect(rulesIn(job("spark.reducer.fetchMigratedShuffle.enabled", "true"))).toEqual([]);
});
