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
        return a / b
    spark.range(1).select(ratio("id"))`;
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
    same = F.udf(lambda x: x * 2, DoubleType())
    spark.range(1).select(laps("id"), pair("id"), sizes("id"), same("id"))`;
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
    #                                         ^^^^^^^^ error: null
    spark.range(1).select(a("id"), b("id"), c("id"))`;
  check(fixture, { rules, spark: "4.2" });
});

test("the job's settings switch Arrow on", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    a = F.udf(lambda x: len(x), "double")
    spark.range(1).select(a("id"))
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
    #                          ^^^^^ error: float
    spark.range(1).select(a("id"), b("id"))`;
  check(fixture, { rules, openVersions: true });
});

test("a type hint draws a warning, and a UDF that is never applied only advice", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    @F.udf("double")
    #      ^^^^^^^^ warning: By its type hint
    def hinted(x) -> int: return x * 2
    @F.udf("double")
    def wrongly_hinted(x) -> int: return x * 2.5
    unused = F.udf(lambda x: 1, "double")
    #                           ^^^^^^^^ info: null
    SparkSession.builder.getOrCreate().range(1).select(hinted("id"), wrongly_hinted("id"))`;
  check(fixture, { rules, spark: "3.5" });
});

test("a struct needs one item for each field", () => {
  const fixture = `
    //- lib.py
    from pyspark.sql.functions import udf
    long = udf(lambda x: (x, x), "a int")
    #                            ^^^^^^^ error: one item for each field
    short = udf(lambda x: (x,), "a int, b int")
    #                           ^^^^^^^^^^^^^^ error: one item for each field
    right = udf(lambda x: (x, x), "a int, b int")`;
  check(fixture, { rules, spark: "3.5" });
});

test("a pandas_udf gives a Series, whose fractions need a type that holds them", () => {
  const fixture = `
    //- job.py
    import numpy as np, pandas as pd
    from pyspark.sql import functions as F
    @F.pandas_udf("int")
    #             ^^^^^ error: Arrow cuts off the fraction
    def laps(metres: pd.Series) -> pd.Series:
        done = metres / 25
        return done
    @F.pandas_udf("int")
    #             ^^^^^ error: a numpy array where a pandas_udf has to return a Series
    def far(metres: pd.Series) -> pd.Series:
        return np.where(metres > 25, 1, 0)
    @F.pandas_udf("array<int>")
    def all_of(metres: pd.Series) -> list:
        return metres.tolist()
    @F.pandas_udf("array<int>", F.PandasUDFType.GROUPED_AGG)
    def listed(metres):
        return metres.tolist()
    @F.pandas_udf("array<string>")
    def words(text):
        return text.str.split(",")
    @F.pandas_udf("int")
    def whole(metres):
        return (metres / 25).round()`;
  const { fix } = check(fixture, { rules, spark: "3.5" });
  expect(fix("Declare")["job.py"]).toContain('@F.pandas_udf("double")');
});
