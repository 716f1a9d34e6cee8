import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { pythonTypeObject } from "./python-type-object";

const rules = [pythonTypeObject];

test("a class is no type", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    from pyspark.sql import types as T
    a = T.StructField("a", T.StringType)
    #                      ^^^^^^^^^^^^ error: add the parentheses
    b = T.ArrayType("string")
    #               ^^^^^^^^ error: for a string
    c = F.col("c").cast(int)
    #                   ^^^ error: Python's int
    @F.udf(T.LongType)
    #      ^^^^^^^^^^ error: LongType()
    def d(x): return x
    def e(frame): return frame["e"].astype(int)`;
  const { fix } = check(fixture, { rules });
  expect(fix("Write StringType")["job.py"]).toContain('"a", T.StringType())');
});
