import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { pythonUdfResult } from "./python-udf-result";

const rules = [pythonUdfResult];

test("each branch's result is judged", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    @F.udf("double")
    #      ^^^^^^^^ error: an int where its returnType is double
    def ratio(a, b):
        if b == 0:
            return 0
        return a / b`;
  const { fix } = check(fixture, { rules, spark: "3.5" });
  expect(fix("Convert")["job.py"]).toContain("return float(0)");
});

test("the declared type can follow the result", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    from pyspark.sql.types import *
    laps = F.udf(lambda metres: metres / 25, IntegerType())
    #                                        ^^^^^^^^^^^^^ error: becomes null
    pair = F.udf(lambda x: (x, x))
    #        ^^^ error: string by default
    sizes = F.udf(lambda xs: [len(x) for x in xs], ArrayType(DoubleType()))
    #                                              ^^^^^^^^^^^^^^^^^^^^^^^ error: inside its result
    same = F.udf(lambda x: x * 2, DoubleType())`;
  const { fix } = check(fixture, { rules, spark: "3.5" });
  expect(fix("Declare")["job.py"]).toContain('metres / 25, "double")');
});

test("Arrow converts an int, and cuts a float", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    a = F.udf(lambda x: len(x), "double")
    b = F.udf(lambda x: x / 2, "int")
    #                          ^^^^^ error: cuts off the fraction
    c = F.udf(lambda x: len(x), "double", useArrow=False)
    #                           ^^^^^^^^ error: null
    spark.udf.register("d", lambda x: len(x), "double")
    #                                         ^^^^^^^^ error: null`;
  check(fixture, { rules, spark: "4.2" });
});

test("the job's settings switch Arrow on", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    a = F.udf(lambda x: len(x), "double")
    //- conf/spark-defaults.conf
    spark.sql.execution.pythonUDF.arrow.enabled true`;
  check(fixture, { rules, spark: "3.5" });
});

test("without a version, only what is lost on all is reported", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    a = F.udf(lambda x: len(x), "double")
    b = F.udf(lambda x: x / 2, "int")
    #                          ^^^^^ error: float`;
  check(fixture, { rules, openVersions: true });
});
