import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { closureNotSerializable } from "./closure-not-serializable";

const rules = [closureNotSerializable];
const scala = {
  rules,
  spark: "3.5",
  imports: "import org.apache.spark._; import org.apache.spark.rdd.RDD;",
};
const java = {
  rules,
  spark: "3.5",
  imports: "import org.apache.spark.api.java.*; import org.apache.spark.api.java.function.*;",
};

test.each(["\n", "\r\n"])("a Scala parameter brings its object, until it is copied (%j)", (eol) => {
  const fixed = check(
    `
    //- Rates.scala
    class Rates(rate: Double) {
      def convert(cents: RDD[Long]) =
        cents.map(_ * rate)
        //            ^^^^ error: captures the enclosing Rates (through rate), and Rates is not Serializable
    }
  `,
    { ...scala, eol },
  ).fix("Copy rate to a local");
  expect(fixed["Rates.scala"]).toContain(
    ["= {", "    val localRate = this.rate", "    cents.map(_ * localRate)", "  }", "}"].join(eol),
  );
});

test("a `this` whose qualifier is no name is unknown", () => {
  check(
    "//- Job.scala\nclass Job(rdd: RDD[String]) { def run = rdd.filter(_.this.isEmpty) }",
    scala,
  );
});

test("Scala's methods, local methods, contexts and held fields", () => {
  const { titles } = check(
    `
    //- Job.scala
    class Job(lines: RDD[String]) {
      def clean(line: String) = line.trim
      def direct = lines.map(clean)
      //                     ^^^^^ error: (through clean)
      def local = { def tidy(line: String) = clean(line); lines.map(line => tidy(line)) }
      //                                                            ^^^^^^^^^^^^^^^^^^ error: (through clean)
    }
    class Holder(sc: SparkContext, tax: Int) extends Serializable {
      def run = sc.parallelize(1 to 3).map(_ + tax)
      //                                       ^^^ error: this.sc holds a SparkContext, which is not Serializable
    }
    object Main {
      def run(sc: SparkContext) = sc.textFile("a").map(name => sc.textFile(name).count)
      //                                                       ^^ error: captures sc, and SparkContext is not
    }
  `,
    scala,
  );
  expect(titles()).toEqual(["Copy tax to a local"]);
});

test("Scala functions that take nothing harmful along", () => {
  check(
    `
    //- Job.scala
    class Rules { def allows(line: String) = true }
    object Policy { val rules = new Rules; def run(lines: RDD[String]) = lines.filter(rules.allows) }
    class Job(lines: RDD[String], floor: Int) {
      final val Limit = 5
      val isLong = (line: String) => line.length > 9
      def copied = { val least = floor; lines.filter(_.length > least + Limit).filter(isLong) }
      def local = { def tidy(line: String) = line.trim; lines.map(tidy).filter(Policy.rules.allows(_)) }
      def inside = lines.mapPartitions { rows => val rules = new Rules; rows.filter(rules.allows) }
      def onDriver = lines.collect().map(_.length + floor)
    }
    class Lazy(@transient val sc: SparkContext) extends Serializable {
      @transient lazy val rules = new Rules
      var later: Rules = _
      def run = sc.textFile("a").filter(line => rules.allows(line))
    }
    abstract class Base(tax: Int) { def run(cents: RDD[Int]) = cents.map(_ + tax) }
  `,
    scala,
  );
});

test("Java's lambdas, references and anonymous classes", () => {
  const fixed = check(
    `
    //- Job.java
    class Job {
      int tax;
      static int twice(int n) { return n * 2; }
      void run(JavaRDD<Integer> cents, java.sql.Connection db) {
        cents.map(n -> twice(n)).map(Job::twice).map(n -> n + tax);
        //                                                    ^^^ error: (through tax)
        cents.foreach(n -> db.commit());
        //                 ^^ error: captures db, and Connection is not Serializable
        cents.foreach(System.out::println);
        //            ^^^^^^^^^^ error: PrintStream
        cents.max((a, b) -> a - b);
        //        ^^^^^^^^^^^^^^^ error: Comparator
        cents.map(new Function<Integer, Integer>() { public Integer call(Integer n) { return n; } });
        //            ^^^^^^^^^^^^^^^^^^^^^^^^^^ error: as every anonymous class does
      }
      static void quiet(JavaRDD<Integer> cents, java.util.List<Integer> kept) {
        cents.filter(new Function<Integer, Boolean>() { public Boolean call(Integer n) { return kept.contains(n); } });
        cents.max((java.util.Comparator<Integer> & java.io.Serializable) (a, b) -> a - b);
      }
    }
  `,
    java,
  ).fix("Copy tax");
  expect(fixed["Job.java"]).toContain(
    "    int localTax = this.tax;\n    cents.map(n -> twice(n)).map(Job::twice).map(n -> n + localTax);",
  );
});

test("`Companion[T]` is a call of its apply, and the companion of a serializable class is serializable", () => {
  check(
    `
    //- Job.scala
    class Label[T] extends Serializable { def of(value: T) = value.toString }
    object Label { def apply[T](implicit order: Ordering[T]): Label[T] = new Label[T]; def of(n: Int) = "" }
    class Plain[T] { def of(value: T) = value.toString }
    object Plain { def apply[T]: Plain[T] = new Plain[T] }
    object Codecs { object Codec { def apply[T] = new Label[T] } }
    class Made[T] { def of(value: T) = "" }
    object Made extends lib.Factory
    object Job {
      def run(ns: RDD[Int]) = {
        val (label, codec, made, companion) = (Label[Int], Codecs.Codec[Int], Made[Int], Label)
        val maker = Codecs.Codec
        val fromValue = maker[Int]
        val plain = Plain[Int]
        ns.map(n => label.of(n) + codec.of(n) + made.of(n) + companion.of(n) + fromValue.of(n))
        ns.map(n => plain.of(n))
        //          ^^^^^ error: captures plain, and Plain is not Serializable
      }
    }
  `,
    scala,
  );
});

test.each(["Rules with Serializable", "Rules(1) with Serializable"])(
  "a parameter may be given a new %s",
  (parents) => {
    check(
      `
    //- Job.scala
    class Rules(n: Int) { def this() = this(0); def allows(line: String) = true }
    object Job {
      def run(lines: RDD[String], rules: Rules) = lines.filter(line => rules.allows(line))
      def start(lines: RDD[String]) = run(lines, new ${parents})
    }
  `,
      scala,
    );
  },
);

test("a handle may be of a serializable class of the project, unless a library made it", () => {
  check(
    `
    //- Job.java
    import java.util.concurrent.*; import org.apache.hadoop.conf.Configuration;
    abstract class Pool extends AbstractExecutorService {}
    abstract class LazyPool extends Pool implements java.io.Serializable {}
    class Settings extends org.apache.hadoop.mapred.JobConf implements java.io.Serializable {}
    class Worker extends Thread {}
    class Job {
      static void run(JavaRDD<Integer> ns, ExecutorService given, Configuration settings, Thread thread) {
        ExecutorService made = Executors.newCachedThreadPool();
        Configuration built = new Configuration();
        ns.map(n -> given.isShutdown() + settings.get("a"));
        ns.map(n -> made.isShutdown());
        //          ^^^^ error: ExecutorService is not Serializable
        ns.map(n -> built.get("a"));
        //          ^^^^^ error: Configuration is not Serializable
        ns.map(n -> thread.getName());
        //          ^^^^^^ error: Thread is not Serializable
      }
    }
  `,
    java,
  );
});

test("a job that inherits its session is checked, though it names nothing of Spark", () => {
  check(
    `
    //- Base.scala
    trait Base { val spark = org.apache.spark.sql.SparkSession.builder().getOrCreate() }
    class Pricer { def price(n: Int) = n }
    //- Job.scala
    object Job extends Base {
      def run(pricer: Pricer) =
        for (n <- spark.sparkContext.parallelize(1 to 3)) pricer.price(n)
        //                                                ^^^^^^ error: captures pricer
    }
  `,
    { rules },
  );
});

test("a function on a DataFrame is checked, also after a select of columns", () => {
  check(
    `
    //- Clean.scala
    import org.apache.spark.sql.{DataFrame, Row}
    import org.apache.spark.sql.functions.col
    class Rules { def allow(row: Row) = true }
    object Clean {
      def run(df: DataFrame, rules: Rules) =
        df.select(col("a"), col("b")).filter((row: Row) => rules.allow(row))
        //                                                 ^^^^^ error: captures rules
      def later(df: DataFrame) = {
        @transient /* made on each executor */ lazy val rules = new Rules
        df.filter((row: Row) => rules.allow(row))
      }
    }
  `,
    { rules },
  );
});

test("a Log4j 1 logger is not serializable, while one of SLF4J may be", () => {
  check(
    `
    //- Job.scala
    class Old(lines: RDD[String]) extends Serializable {
      val log = org.apache.log4j.Logger.getLogger("old")
      def run = lines.foreach(line => log.info(line))
      //                              ^^^ error: this.log holds a Logger
    }
    class New(lines: RDD[String]) extends Serializable {
      val log = org.slf4j.LoggerFactory.getLogger("new")
      def run = lines.foreach(line => log.info(line))
    }
  `,
    scala,
  );
});

test("the function of foreachRDD counts only in the job that checkpoints its streams", () => {
  const job = (name: string, setUp: string, finding = "") => `//- ${name}.scala
import org.apache.spark.streaming._
class ${name}Reporter(prefix: String) {
  def report(ssc: StreamingContext) = ssc.textFileStream("in").foreachRDD(batch => println(
  prefix${finding && `\n//^^^^^^ ${finding}`}
  ))
}
object ${name} { def main(args: Array[String]): Unit = {
  val ssc = new StreamingContext(new SparkConf(), Seconds(1))
  ${setUp}
  new ${name}Reporter("").report(ssc)
} }`;
  const jobs = [
    job("Durable", 'ssc.checkpoint("state")', "error: The streams cannot be checkpointed"),
    job("Plain", ""),
    job("Optional", "if (args.nonEmpty) ssc.checkpoint(args(0))"),
  ];
  check(jobs.join("\n"), scala);
});

test("the calls among the arguments of a partly applied method run on the driver", () => {
  check(
    `
    //- Job.scala
    object Job {
      def tag(name: String)(line: String) = name + line
      def early(sc: SparkContext) = sc.textFile("a").map(tag(sc.getConf.get("name")) _)
      def late(sc: SparkContext) = sc.textFile("a").map(tag(sc.getConf.get("name"))(_))
      //                                                    ^^ error: captures sc
    }
  `,
    scala,
  );
});

const sql = {
  rules,
  spark: "3.5",
  imports: ["_", "functions._", "expressions._"]
    .map((name) => `import org.apache.spark.sql.${name};`)
    .join(" "),
};

test("a UDF brings its object, however it is written", () => {
  check(
    `
    //- Prices.scala
    class Prices(rate: Long, spark: SparkSession) {
      def convert(cents: Long) = cents * rate
      val typed = udf[Long, Long](_ * rate)
      //                              ^^^^ error: the function for udf captures the enclosing Prices
      val method = functions.udf(convert _)
      //                         ^^^^^^^ error: through convert
      def cases = udf { (a: Long, b: Long) => a + b + rate }.asNondeterministic()
      //                                              ^^^^ error: through rate
      def named() = spark.udf.register("convert", udf((a: Long) => a * rate))
      //                                                               ^^^^ error: through rate
      def direct() = spark.udf.register("convert", convert _)
      //                                           ^^^^^^^ error: the function for register
      def free = udf((cents: Long) => cents * 2)
    }
  `,
    sql,
  );
});

test("a UDF that is not used, or only on local rows, stays on the driver", () => {
  check(
    `
    //- Prices.scala
    class Prices(rate: Long, spark: SparkSession) {
      private val unused = udf((a: Long) => a * rate)
      def run() = {
        val local = udf((a: Long) => a * rate)
        Seq(1L).toDF("a").limit(1).select(local($"a").as("b"))
        val shuffled = udf((a: Long) => a * rate)
        //                                  ^^^^ error: through rate
        Seq(1L).toDF("a").repartition(2).select(shuffled($"a"))
        val distributed = udf((a: Long) => a * rate)
        //                                     ^^^^ error: through rate
        spark.sparkContext.parallelize(Seq(1L)).toDF("a").select(distributed($"a"))
      }
    }
  `,
    sql,
  );
});

test("a writer and an aggregator are sent with their fields", () => {
  check(
    `
    //- Sinks.scala
    class Client
    class Eager extends ForeachWriter[Row] { val client = new Client }
    class Late extends ForeachWriter[Row] { var client: Client = _; lazy val other = new Client }
    class Sum extends Aggregator[Long, Long, Long] { val client = new Client }
    object Sinks {
      def run(rows: DataFrame, passed: Eager) = {
        rows.writeStream.foreach(new Eager)
        //                       ^^^^^^^^^ error: the writer for foreach cannot be sent, and it.client holds a Client
        rows.writeStream.foreach(passed)
        //                       ^^^^^^ error: passed.client holds a Client
        rows.writeStream.foreach(new Late)
        rows.select(new Sum().toColumn)
        //          ^^^^^^^^^ error: the aggregator for toColumn
        rows.sparkSession.udf.register("sum", udaf(new Sum))
        //                                         ^^^^^^^ error: the aggregator for udaf
      }
    }
  `,
    sql,
  );
});

test("a Java UDF and a Java writer bring their object", () => {
  check(
    `
    //- Prices.java
    import static org.apache.spark.sql.functions.udf;
    class Prices {
      long rate;
      Object column() {
        return udf((UDF1<Long, Long>) a -> a * rate, DataTypes.LongType);
        //                                     ^^^^ error: through rate
      }
      void run(SparkSession spark, Dataset<Row> rows) {
        spark.udf().register("a", (Long a) -> a * rate, DataTypes.LongType);
        //                                        ^^^^ error: through rate
        spark.udf().register("b", (Long a) -> a * 2, DataTypes.LongType);
        rows.writeStream().foreach(new ForeachWriter<Row>() {});
        //                             ^^^^^^^^^^^^^^^^^^ error: as every anonymous class does
      }
    }
  `,
    {
      ...sql,
      imports: ["*", "api.java.*", "types.*"]
        .map((name) => `import org.apache.spark.sql.${name};`)
        .join(" "),
    },
  );
});

test("a by-name parameter holds a function, and not its value", () => {
  check(
    `
    //- Job.scala
    class Client { def send(line: String) = line }
    class Shared[T](make: => T) extends Serializable { def get: T = make }
    class Eager[T](made: T) extends Serializable { def get: T = made }
    object Job {
      def shared(lines: RDD[String], client: Shared[Client]) = lines.map(client.get.send(_))
      def later(lines: RDD[String], client: => Client) = lines.map(line => client.send(line))
      def eager(lines: RDD[String], client: Eager[Client]) =
        lines.map(line => client.get.send(line))
        //                ^^^^^^ error: client.made holds a Client
    }
  `,
    scala,
  );
});
