import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { findings } from "./findings";
import { skippedIn } from "./skipped";

function check(fixture: string) {
  const workspace = workspaceOf(fixture, { spark: "3.5", flink: "1.20" });
  const rules = findings(workspace).map(({ rule }) => rule);
  return {
    rules,
    skipped: workspace
      .files()
      .flatMap(skippedIn)
      .map(({ reason }) => reason),
  };
}

const CLOSURE = "spark/closure-not-serializable";

const scalaJob = (member: string): string => `
  //- Grader.scala
  import org.apache.spark.rdd.RDD
  class Grader {
    val least = 120
    ${member}
    def count(weights: RDD[Int]): Long = weights.filter(grams => grams >= least).count()
  }`;

const javaJob = (member: string): string => `
  //- Grader.java
  import org.apache.spark.api.java.JavaRDD;
  class Grader {
    int least = 120;
    ${member}
    long count(JavaRDD<Integer> weights) { return weights.filter(grams -> grams >= least).count(); }
  }`;

test.each([
  [scalaJob('def columns = select($"a")'), []],
  [scalaJob("def log(): Unit = { val = 1; val = 2 }"), ["the method log has a syntax error"]],
  [scalaJob("def log(): Unit = {\n      println(\n    }"), ["the method log has a syntax error"]],
  [scalaJob("def log(text: "), ["a member of Grader has a syntax error"]],
  [javaJob("void log() { int = ; }"), ["the method log has a syntax error"]],
  [javaJob("void log() {\n      if (a) {\n    }"), ["the method log has a syntax error"]],
  [javaJob("void log(String "), ["a member of Grader has a syntax error"]],
])("the other members are checked in %s", (fixture, skipped) => {
  expect(check(fixture)).toEqual({ rules: [CLOSURE], skipped });
});

test("a method that nests too deep is the only one left out", () => {
  expect(check(javaJob(`int deep() { return ${"1 + ".repeat(1200)}1; }`))).toEqual({
    rules: ["project/too-deep", CLOSURE],
    skipped: ["the method deep is past a limit: its syntax nests more than 1000 levels deep"],
  });
});

test("a Python statement is lost alone", () => {
  const script = `
    //- job.py
    from pyspark.sql import SparkSession
    rows = load(1,
    spark = SparkSession.builder.config("spark.executor.cores", "two").getOrCreate()`;
  expect(check(script)).toEqual({
    rules: ["config/invalid-value"],
    skipped: ["a statement has a syntax error"],
  });
});

test("a broken file counts only if the analysis needs it", () => {
  const fixture = `
    //- Job.java
    import org.apache.flink.streaming.api.datastream.DataStream;
    class Job { DataStream<Order> orders; }
    //- Order.java
    public class Order {
      public int id;
      private List<
    }
    //- Unrelated.java
    class Unrelated {
      int
    }`;
  expect(check(fixture).skipped).toEqual(["a member of Order has a syntax error"]);
});
