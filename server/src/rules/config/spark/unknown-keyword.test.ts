import { expect, test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { KEYS_RULES } from "../keys";
import { unknownKeyword } from "./unknown-keyword";

test("a keyword has one spelling, and its value is judged as an option's", () => {
  const result = check(
    `
    //- job.py
    import pandas, pyspark
    spark.read.csv("in", delimiter=";", header="yes")
    #                    ^^^^^^^^^ error: did you mean sep?
    #                                           ^^^ error: true or false
    spark.read.json("in", multiline=True, allowNumericLeadingZero=True, schema="a int")
    #                     ^^^^^^^^^ error: did you mean multiLine?
    df.write.csv("out", mode="append", index=False)
    #                                  ^^^^^ error: has no parameter "index"
    df.write.parquet("out", partitionBy="day", compression="zstd")
    spark.read.jdbc("url", "t", column="id", numPartitions=4)
    pandas.read_csv("in", delimiter=";")
    `,
    { spark: "3.5", rules: [unknownKeyword, ...KEYS_RULES] },
  );
  expect(result.fix("Change to sep")["job.py"]).toContain('csv("in", sep=";"');
});
