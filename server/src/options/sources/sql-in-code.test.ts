import { test } from "vitest";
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
