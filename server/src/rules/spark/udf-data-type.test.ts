import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { udfDataType } from "./udf-data-type";

const OPTIONS = { rules: [udfDataType], spark: "3.5" };

test("a Java UDF in each way of writing one", () => {
  const fixture = `
    //- Job.java
    import static org.apache.spark.sql.functions.udf;
    import static org.apache.spark.sql.types.DataTypes.StringType;
    import org.apache.spark.sql.SparkSession;
    import org.apache.spark.sql.api.java.*;
    import org.apache.spark.sql.types.*;
    class Job {
      static final DataType DoubleType = DataTypes.LongType;
      static class Ratio implements UDF2<Long, Long, Double> {
        public Double call(Long a, Long b) { return 1.0 * a / b; }
      }
      static long size(String word) { return word.length(); }
      void run(SparkSession spark, DataType given) {
        udf((String word) -> word.length(), DataTypes.LongType);
        //                                  ^^^^^^^^^^^^^^^^^^ error: returns Integer where its type is LongType
        spark.udf().register("a", new Ratio(), DataTypes.FloatType);
        //                                     ^^^^^^^^^^^^^^^^^^^ error: returns Double
        UDF1<String, Long> size = Job::size;
        spark.udf().register("b", size, StringType);
        //                              ^^^^^^^^^^ error: returns Long
        udf((UDF1<String, Boolean>) String::isEmpty, DataTypes.IntegerType);
        //                                           ^^^^^^^^^^^^^^^^^^^^^ error: returns Boolean
        udf(size, DoubleType);
        udf(size, given);
        udf((UDF1<String, Object>) word -> word, DataTypes.LongType);
        udf((String word) -> word.isEmpty() ? 0 : size(word), DataTypes.LongType);
        udf((String word) -> word.isEmpty() ? null : word, StringType);
        udf((String word) -> word.length() * Missing.factor(), DataTypes.LongType);
        udf((String word) -> { if (word == null) return null; return size(word); }, DataTypes.LongType);
      }
    }`;
  expect(check(fixture, OPTIONS).fix("Declare the result as IntegerType")["Job.java"]).toContain(
    "word.length(), DataTypes.IntegerType)",
  );
});

test("a Scala function with a DataType, unless the job allows it", () => {
  const fixture = (mark: string, setting = "") => `
    //- Job.scala
    import org.apache.spark.sql.SparkSession
    import org.apache.spark.sql.api.java.UDF1
    import org.apache.spark.sql.functions.udf
    import org.apache.spark.sql.types._
    object Job {
      def main(args: Array[String]): Unit = {
        val spark = SparkSession.builder()${setting}.getOrCreate()
        udf((id: Long) => id * 2, LongType)
        ${mark}
        udf(new UDF1[String, Int] { def call(word: String) = word.length }, IntegerType)
        spark.udf.register("a", (id: Long) => id * 2, LongType)
      }
    }`;
  check(fixture("//                        ^^^^^^^^ error: UNTYPED_SCALA_UDF"), OPTIONS);
  check(fixture("", '.config("spark.sql.legacy.allowUntypedScalaUDF", "true")'), OPTIONS);
});
