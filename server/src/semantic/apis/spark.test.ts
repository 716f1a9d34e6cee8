import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { classPathOf } from "../classpath/classes";
import { is } from "../symbols/symbols";
import { isClass, show } from "../symbols/types";
import { callsTo } from "./calls";
import { SPARK } from "./spark";

const DATASET = "org.apache.spark.sql.Dataset";

function library(spark: string, className: string) {
  const classPath = classPathOf(fileOf(workspaceOf("//- A.java", { spark }), "A.java"));
  const dot = className.lastIndexOf(".");
  return classPath.topLevel(className.slice(0, dot), className.slice(dot + 1))!;
}

const SOURCES = {
  "Job.scala": (lines: string) => `import org.apache.spark.sql._
    object Job { def run(df: DataFrame, spark: SparkSession): Unit = {\n${lines}\n} }`,
  "Job.java": (lines: string) => `import org.apache.spark.sql.*;
    class Job { void run(Dataset<Row> df, SparkSession spark) {\n${lines}\n} }`,
};

/** Returns the chains after which a `foreach` is not seen to be Spark's. */
function lostChains(path: keyof typeof SOURCES, spark: string, chains: string[]) {
  const text = SOURCES[path](chains.map((chain) => `${chain}.foreach(f);`).join("\n"));
  const file = fileOf(workspaceOf(`//- ${path}\n${text}`, { spark }), path);
  const found = callsTo(file, SPARK.sendFunction).map(({ expr }) =>
    file.text.slice(expr.start, expr.end),
  );
  return chains.filter((chain) => !found.includes(`${chain}.foreach(f)`));
}

describe.each(["3.3", "3.5", "4.1"])("Spark %s", (spark) => {
  test.each(["Job.scala", "Job.java"] as const)(
    "in %s, every method that gives a Dataset does so with unknown arguments",
    (path) => {
      const chains = library(spark, DATASET)
        .methods()
        .filter((method) => isClass(method.result, DATASET) && !is(method, "static"))
        .map(({ name, params }) => `df.${name}(${params.map(() => "lib.x").join(", ")})`);
      expect(chains.length).toBeGreaterThan(100);
      expect(lostChains(path, spark, chains)).toEqual([]);
    },
  );

  test("Scala's own forms keep a Dataset", () => {
    const chains = [
      'df.select(col("a"), (col("a") % 2).as("b")).filter(col("b") > 1).select(col("a"))',
      "df.select(columns: _*).distinct.cache",
      "df.select(a, b, c, d, e, f, g)",
      'df.select(df("a")).where(lib.x).as[Order].toDF',
      'df.groupBy(col("a")).pivot("b").agg(sum("c"), max("d")).orderBy(desc("a"))',
      'df.groupBy("a").count',
      'df.na.drop().na.fill(0, Seq("a")).na.replace("a", Map(1 -> 2))',
      'df.stat.crosstab("a", "b")',
      "df.transform(lib.clean).transform(each => each.limit(1))",
      "df.randomSplit(Array(0.5, 0.5))(0)",
      "df.groupByKey(_.getString(0)).mapGroups((key, rows) => key)",
      "df.groupByKey(_.getString(0)).agg(lib.x)",
      'spark.read.option("a", lib.x).schema(lib.x).csv(lib.x)',
      'spark.readStream.format("kafka").load',
      "spark.createDataFrame(lib.x)",
      "spark.createDataFrame(lib.x, lib.y)",
      "spark.createDataset(lib.x)",
      "spark.emptyDataset[Order]",
      "spark.sql(lib.x)",
    ];
    expect(lostChains("Job.scala", spark, chains)).toEqual([]);
  });

  test("Java's own forms keep a Dataset", () => {
    const chains = [
      'df.select(col("a"), col("b")).filter(col("b").gt(1))',
      'df.na().drop().na().fill(0).na().drop("any", lib.x)',
      'df.groupBy(col("a")).agg(sum("c")).as(Encoders.bean(Order.class))',
    ];
    expect(lostChains("Job.java", spark, chains)).toEqual([]);
  });

  test("the table has every operation that takes a function", () => {
    const owners = [
      ...SPARK.distributed.owners,
      "org.apache.spark.rdd.PairRDDFunctions",
      "org.apache.spark.streaming.dstream.PairDStreamFunctions",
      "org.apache.spark.api.java.JavaRDD",
      "org.apache.spark.api.java.JavaPairRDD",
      "org.apache.spark.streaming.api.java.JavaPairDStream",
    ];
    const isFunction = /^(?:scala\.(?:Partial)?Function|java\.util\.Comparator|[\w.]+\.function\.)/;
    const missing = owners
      .flatMap((owner) => library(spark, owner).methods())
      .filter(({ params }) => params.some((param) => isFunction.test(show(param, String))))
      .map(({ name }) => name)
      .filter((name) => !SPARK.sendFunction.identifiers.names.has(name));
    expect(missing.filter((name) => !/^(?:transform|foreachRDD)/.test(name))).toEqual([]);
  });
});
