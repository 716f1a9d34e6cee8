import { expect, test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { KEYS_RULES } from "../keys";
import { misplacedOption } from "./misplaced-option";

const OPTIONS = { spark: "3.5", rules: [misplacedOption, ...KEYS_RULES] };

test("an option for another use is reported once", () => {
  check(
    `
    //- job.py
    import pyspark
    spark.readStream.option("checkpointLocation", "c").json("in")
    #                        ^^^^^^^^^^^^^^^^^^ warning: it is an option of the stream writer
    spark.read.option("maxFilesPerTrigger", 1).csv("in")
    #                  ^^^^^^^^^^^^^^^^^^ warning: it is an option of the stream reader
    df.write.option("mode", "overwrite").save("out")
    #                ^^^^ warning: such as mode(...)
    df.write.option("mode", "overwrite").format("parquet").save("out")
    #                ^^^^ warning: such as mode(...)
    spark.readStream.format("kafka").option("kafka.auto.offset.reset", "none").load()
    #                                        ^^^^^^^^^^^^^^^^^^^^^^^ error: startingOffsets
    `,
    OPTIONS,
  );
});

test("a shared map and another format may have any option", () => {
  check(
    `
    //- job.py
    import pyspark
    both = {"header": "true", "inferSchema": "true", "quoteAll": "true"}
    spark.read.options(**both).csv("in").write.options(**both).csv("out")
    df.write.format("redis").option("mode", "append").save()
    `,
    OPTIONS,
  );
});

test("an option on which Spark throws is taken out of its chain", () => {
  const { fix } = check(
    `
    //- job.py
    import pyspark
    spark.readStream.format("kafka").option("kafka.auto.offset.reset", "none").load()
    #                                        ^^^^^^^^^^^^^^^^^^^^^^^ error
    `,
    OPTIONS,
  );
  expect(fix("Remove the option")["job.py"]).toContain('spark.readStream.format("kafka").load()');
});

test("a Scala chain loses such an option too", () => {
  const { fix } = check(
    `
    //- Job.scala
    import org.apache.spark.sql.SparkSession
    object Job { def rows(spark: SparkSession) =
      spark.readStream.format("kafka").option("kafka.auto.offset.reset", "none").load() }
      //                                       ^^^^^^^^^^^^^^^^^^^^^^^ error
    `,
    OPTIONS,
  );
  expect(fix("Remove the option")["Job.scala"]).toContain('.format("kafka").load() }');
});
