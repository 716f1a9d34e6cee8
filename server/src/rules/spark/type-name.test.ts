import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { typeName } from "./type-name";

const rules = [typeName];

test("Python's casts and schemas, but not those of other libraries", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    a = F.col("a").cast("str")
    #                    ^^^ error: write string
    b = spark.read.schema("id INT, name VARCHAR").csv("b")
    #                                   ^^^^^^^ error: needs a length
    c = spark.createDataFrame([], "id int name string")
    #                                     ^^^^ error: a comma
    d = b.id.cast("variant")
    #              ^^^^^^^ error: came with 4.0
    e = b.toPandas()["id"].astype("str")
    def f(frame, kind): return frame.withColumn("f", frame.f.cast(f"array<{kind}>"))
    def g(frame): return frame.withColumn("g", frame.g.cast("bool"))
    #                                                        ^^^^ error: write boolean`;
  const { fix } = check(fixture, { rules, spark: "3.5" });
  expect(fix("Use string")["job.py"]).toContain('cast("string")');
});

test("Scala", () => {
  const fixture = `
    //- Job.scala
    import org.apache.spark.sql.{DataFrame, SparkSession}
    import org.apache.spark.sql.functions._
    import org.apache.spark.sql.types.StructType
    object Job {
      def run(spark: SparkSession, frame: DataFrame) = {
        import spark.implicits._
        frame.select(col("a").cast("str"), col("a").cast("long"))
    //                              ^^^ error: write string
        frame.select($"a".cast("Intger"))
    //                          ^^^^^^ error: write integer
        frame.filter(frame("a").cast("bool"))
    //                                ^^^^ error: write boolean
        spark.read.schema("a text").csv("a")
    //                       ^^^^ error: write string
        StructType.fromDDL("a array")
    //                        ^^^^^ error: array<string>
        new StructType().add("a", "int64")
    //                             ^^^^^ error: write bigint
      }
    }`;
  check(fixture, { rules, spark: "3.5" });
});

test("Java", () => {
  const fixture = `
    //- Job.java
    import static org.apache.spark.sql.functions.col;
    import org.apache.spark.sql.*;
    import org.apache.spark.sql.types.StructType;
    class Job {
      void run(SparkSession spark, Dataset<Row> frame, Spell spell) {
        frame.select(col("a").cast("str"));
    //                              ^^^ error: write string
        frame.col("a").cast("datetime");
    //                       ^^^^^^^^ error: write timestamp
        spark.read().schema("a text");
    //                         ^^^^ error: write string
        StructType.fromDDL("a bool");
    //                        ^^^^ error: write boolean
        spell.cast("fire");
      }
    }`;
  const { fix } = check(fixture, { rules, spark: "3.5" });
  expect(fix("Use string")["Job.java"]).toContain('cast("string")');
});
