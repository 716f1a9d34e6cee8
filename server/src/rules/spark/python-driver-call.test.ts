import { test } from "vitest";
import { check } from "../../../../test/support/tester";
import { pythonDriverCall } from "./python-driver-call";

const rules = [pythonDriverCall];

test("column functions and UDFs fail in a worker", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    @F.udf
    def shout(name):
        return F.upper(name)
    #            ^^^^^ error: column function upper
    twice = F.udf(lambda name: shout(name))
    #                          ^^^^^ error: call shout.func
    def on_driver(frame):
        return frame.select(F.upper("name"))
    spark.range(1).select(twice("id"), shout("id"))`;
  check(fixture, { rules });
});

test("a wildcard import hides built-in functions", () => {
  const fixture = `
    //- job.py
    from pyspark.sql.functions import *
    third = udf(lambda x: round(x / 3))
    #                     ^^^^^ error: hides Python's own round
    width = udf(lambda x: len(x))
    //- other.py
    from pyspark.sql.functions import *
    from builtins import round
    third = udf(lambda x: round(x / 3))`;
  check(fixture, { rules });
});
