import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";

test("a SET statement in a string is checked on its own characters", () => {
  check(`
    //- Job.scala
    import org.apache.spark.sql.SparkSession
    object Job {
      def run(spark: SparkSession, n: Int): Unit = {
        spark.sql("SET\\t" + s"spark.sql.shuffle.partitons=$n")
        //                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: spark.sql.shuffle.partitions
        spark.sql(s"SET spark.sql.shuffle.partitions=$n")
        spark.sql("SET spark.sql.adaptive.enabled=maybe")
        //                                        ^^^^^ error: maybe
        println("SET spark.sql.adaptive.enabled=maybe")
      }
    }
  `);
});

test("a SET statement in Python is checked and fixed", () => {
  const { fix } = check(`
    //- job.py
    from pyspark.sql import SparkSession
    import duckdb
    spark = SparkSession.builder.getOrCreate()
    def run(n, flag):
        spark.sql(f"SET spark.sql.shuffle.partitons={n}")
        #               ^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: spark.sql.shuffle.partitions
        spark.sql(f"SET spark.sql.shuffle.partitions={n}")
        spark.sql("SET spark.sql.shuffle.partitions=%d" % n)
        spark.sql("SET spark.sql.adaptive.enabled={}".format(flag))
        spark.sql("SET spark.sql.adaptive.enabled={flag}", flag=flag)
        spark.sql("""set spark.sql.adaptive.enabled = maybe""")
        #                                             ^^^^^ error: maybe
        duckdb.sql("SET spark.sql.adaptive.enabled=maybe")
  `);
  expect(fix("Change to spark.sql.shuffle.partitions")["job.py"]).not.toContain("partitons");
});
