import { test } from "vitest";
import { check } from "../../../../test/support/tester";
import { nestedOperation } from "./nested-operation";

const rules = [nestedOperation];
const scala = {
  rules,
  spark: "3.5",
  imports: "import org.apache.spark.rdd.RDD; import org.apache.spark.sql._;",
};

test("an RDD, a Dataset and the session in a task", () => {
  check(
    `
    //- Job.scala
    object Job {
      def run(a: RDD[String], b: RDD[String], frame: DataFrame, spark: SparkSession) = {
        a.map(word => b.filter(_ == word).count())
        //            ^ error: calls filter on the RDD b, which works only on the driver
        a.foreach(word => frame.where(word).show())
        //                ^^^^^ error: on the Dataset frame
        a.foreachPartition(_.foreach(query => spark.sql(query)))
        //                                    ^^^^^ error: calls sql on the SparkSession spark
        a.map(word => matches(b, word))
        //    ^^^^^^^^^^^^^^^^^^^^^^^^ error: calls lookup
      }
      def matches(index: RDD[(String, Int)], word: String) = index.lookup(word)
    }
    class Index(words: RDD[String]) extends Serializable {
      def share(all: RDD[String]) = all.map(_.length / words.count())
      //                                               ^^^^^ error: on the RDD words
    }
  `,
    scala,
  );
});

test("in Java", () => {
  check(
    `
    //- Job.java
    class Job {
      static void run(JavaRDD<String> a, JavaRDD<String> b) {
        a.filter(word -> b.collect().contains(word));
        //               ^ error: calls collect on the RDD b
        a.map(new Function<String, Long>() {
          final long total = b.count();
          public Long call(String word) { return total; }
        });
        a.map(new Function<String, Long>() {
          public Long call(String word) { return b.count(); }
          //                                     ^ error: calls count on the RDD b
        });
      }
    }
  `,
    {
      rules,
      spark: "3.5",
      imports: "import org.apache.spark.api.java.*; import org.apache.spark.api.java.function.*;",
    },
  );
});

test("is silent on the driver, on what needs no context, and on an object's members", () => {
  check(
    `
    //- Job.scala
    import org.apache.spark.streaming.dstream.DStream
    object Job {
      def pad(width: Int)(word: String) = word * width
      val shared: RDD[String] = lib.load()
      def run(a: RDD[String], b: RDD[String], stream: DStream[String], frame: DataFrame) = {
        Seq("x").map(word => b.filter(_ == word).count())
        a.collect().foreach(word => b.filter(_ == word).count())
        stream.foreachRDD(batch => batch.subtract(b).count())
        stream.transform(_.union(b))
        frame.transform(each => each.union(frame))
        a.map(word => word + b.id)
        a.map(pad(frame.schema.size) _)
        a.map(pad(b.first().length))
        a.map(word => shared.count())
        a.zipPartitions(b.repartition(2))((left, right) => left ++ right)
      }
    }
  `,
    scala,
  );
});
