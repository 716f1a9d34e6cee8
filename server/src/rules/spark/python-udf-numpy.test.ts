import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { pythonUdfNumpy } from "./python-udf-numpy";

const rules = [pythonUdfNumpy];

test("NumPy's results fail unless they are converted or go through Arrow", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    import numpy as np
    @F.udf("double")
    def spread(values):
        deviation = np.std(values)
        return round(deviation, 2)
    #          ^^^^^^^^^^^^^^^^^^^ error: numpy scalar
    plain = F.udf(lambda values: float(np.std(values)), "double")
    arrow = F.udf(lambda values: np.std(values), "double", useArrow=True)
    vector = F.pandas_udf(lambda values: np.sqrt(values), "double")
    spark.range(1).select(plain("id"), arrow("id"), vector("id"), spread("id"))`;
  const { fix } = check(fixture, { rules, spark: "3.5" });
  expect(fix("Convert")["job.py"]).toContain("return float(round(deviation, 2))");
});

test("a list of NumPy values fails, whatever type is declared", () =>
  void check(
    `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    import numpy as np
    flags = F.udf(lambda xs: [np.std(xs)], "boolean")
    #                        ^^^^^^^^^^^^ error: cannot unpickle
    spark.range(1).select(flags("id"))`,
    { rules, spark: "3.5" },
  ));

test("an array becomes a list", () => {
  const fixture = `
    //- job.py
    from pyspark.sql import SparkSession, functions as F
    spark = SparkSession.builder.getOrCreate()
    import numpy as np
    halves = F.udf(lambda xs: np.array(xs) / 2, "array<double>")
    #                         ^^^^^^^^^^^^^^^^ error: tolist()
    spark.range(1).select(halves("id"))`;
  const { fix } = check(fixture, { rules, spark: "3.5" });
  expect(fix("Convert")["job.py"]).toContain("(np.array(xs) / 2).astype(float).tolist()");
});
