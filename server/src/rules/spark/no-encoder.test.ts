import { describe, expect, test } from "vitest";
import { checkBeans, checkProducts } from "../../../../test/support/spark-encoders";
import { check } from "../../../../test/support/tester";
import { noEncoder } from "./no-encoder";

function job(code: string, role?: string) {
  return `
    //- Job.scala
    case class Stay(
      id: UUID)
    ${role ? `//^^ error: no encoder for UUID in the field id. Stay reaches Spark as ${role}` : ""}
    object Job {
      def run(spark: SparkSession, stays: Seq[Stay], ids: Dataset[Long], frame: DataFrame) = {
        import spark.implicits._
        ${code}
      }
      def stay(id: Long): Stay = Stay(null)
      def track(key: Long, ids: Iterator[Long], state: GroupState[Stay]): Int = 1
    }`;
}

describe("the ways to an encoder in Scala", () => {
  test.each([
    ["stays.toDS()", "the element"],
    ["stays.toDS", "the element"],
    ['stays.toDF("id")', "the row"],
    ["spark.sparkContext.parallelize(stays).toDF()", "the row"],
    ["spark.createDataset(stays)", "the element"],
    ["spark.createDataset(spark.sparkContext.parallelize(stays))", "the element"],
    ["spark.createDataFrame(stays)", "the row"],
    ["spark.createDataFrame(spark.sparkContext.parallelize(stays))", "the row"],
    ["spark.emptyDataset[Stay]", "the element"],
    ["frame.as[Stay]", "the element"],
    ['spark.read.option("a", "b").json("in").select("id").na.drop().as[Stay]', "the element"],
    ['spark.table("t").withColumn("a", lit(1)).where($"a" > 1).as[Stay].show()', "the element"],
    ["ids.map(id => stay(id))", "the element"],
    ["ids.map(stay)", "the element"],
    ["ids.map { case 1L => stay(1); case _ => stay(2) }", "the element"],
    ["frame.map(row => Stay(null))", "the element"],
    ["ids.flatMap(id => Seq(stay(id)))", "the element"],
    ["ids.flatMap(id => Option(stay(id)))", "the element"],
    ["ids.mapPartitions(_.map(stay))", "the element"],
    ["ids.groupByKey(id => stay(id))", "the key"],
    ["ids.groupByKey(_ % 2).mapValues(id => stay(id))", "the element"],
    ["ids.groupByKey(_ % 2).mapGroups((key, _) => stay(key))", "the element"],
    ["ids.groupByKey(_ % 2).flatMapGroups((_, all) => all.map(stay))", "the element"],
    ["ids.groupByKey(_ % 2).mapGroupsWithState(track _)", "the state"],
    ["ids.groupByKey(_ % 2).mapGroupsWithState(GroupStateTimeout.NoTimeout)(track)", "the state"],
    [
      "ids.groupByKey(_ % 2).flatMapGroupsWithState[Stay, Int](OutputMode.Append, GroupStateTimeout.NoTimeout) { (k, v, s) => Iterator(1) }",
      "the state",
    ],
    [
      "ids.groupByKey(_ % 2).mapGroupsWithState((k: Long, v: Iterator[Long], s: GroupState[Stay]) => 1)",
      "the state",
    ],
    ["Encoders.product[Stay].schema", "the type"],
    ["val encoder: Encoder[Stay] = Encoders.product", "the type"],
    ["frame.as(Encoders.product[Stay])", "the element"],
    ["org.apache.spark.sql.catalyst.encoders.ExpressionEncoder[Stay]()", "the type"],
    ["org.apache.spark.sql.catalyst.ScalaReflection.schemaFor[Stay]", "the type"],
    ["udf((id: Long) => stay(id))", "the result"],
    ["udf { id: Long => stay(id) }", "the result"],
    ["udf(stay _)", "the result"],
    ["udf(() => stay(1))", "the result"],
    ["udf[Stay, Long](stay)", "the result"],
    ["val f = (id: Long) => stay(id); functions.udf(f)", "the result"],
    ['spark.udf.register("stay", (id: Long) => stay(id))', "the result"],
    ['spark.udf.register("stay", stay _)', "the result"],
    ["implicit val ofId: Encoder[UUID] = Encoders.kryo[UUID]; stays.toDS()", "the element"],
    ["{ implicit val e: Encoder[Stay] = Encoders.kryo[Stay] }; stays.toDS()", "the element"],
  ])("%s", (code, role) => void checkProducts(job(code, role)));

  test.each([
    "spark.sparkContext.parallelize(stays).map(_.id).collect()",
    'ids.as("stay")',
    "spark.createDataset(stays)(Encoders.kryo[Stay])",
    "spark.createDataset(stays)(Elsewhere.encoder)",
    "ids.map(id => stay(id))(Encoders.kryo[Stay])",
    "ids.map(id => stay(id))(Elsewhere.encoder)",
    "ids.groupByKey(_ % 2).mapGroupsWithState(track _)(Elsewhere.state, Elsewhere.output)",
    "implicit val e: Encoder[Stay] = Encoders.kryo[Stay]; stays.toDS()",
    "implicit val e = Encoders.javaSerialization[Stay]; ids.map(stay)",
    "implicit val e = org.apache.spark.sql.Encoders.kryo(classOf[Stay]); frame.as[Stay]",
    "implicit def all[A](implicit tag: reflect.ClassTag[A]): Encoder[A] = Encoders.kryo[A]; stays.toDS()",
    "implicit def all[A: reflect.ClassTag] = Encoders.kryo[A]; stays.toDS()",
    "import frameless._; stays.toDS()",
    'types.UDTRegistration.register(classOf[UUID].getName, "a.Udt"); stays.toDS()',
    'types.UDTRegistration.register("java.util.UUID", "a.Udt"); stays.toDS()',
  ])("is silent on %s", (code) => void checkProducts(job(code)));
});

test.each([
  ["object Job { implicit val e: Encoder[Stay] = Encoders.kryo; RUN }"],
  ["object Job extends Codecs { RUN }"],
  ["object Job { import AllCodecs._; RUN }"],
  ["object Job { import AllCodecs.stays; RUN }"],
  ["class Job(codecs: Codecs) { import codecs._; RUN }"],
  ["class Job(implicit e: Encoder[Stay]) { RUN }"],
  ["object Job { def all()(implicit e: Encoder[Stay]) = { RUN } }"],
])("takes the user's implicit encoder in %s", (code) => {
  const run = "def run(spark: SparkSession) = { import spark.implicits._; Seq(Stay(null)).toDS() }";
  checkProducts(`
    //- Codecs.scala
    case class Stay(id: UUID)
    trait Codecs { implicit val stays: Encoder[Stay] = Encoders.kryo[Stay] }
    object AllCodecs extends Codecs
    //- Job.scala
    ${code.replace("RUN", run)}`);
});

test("puts a fault on its field once, with its path and its uses", () => {
  const { findings } = checkProducts(`
    //- Model.scala
    case class Box[T](content: T)
    case class Guest(name: String, initial: Box[Char])
    //                             ^^^^^^^ error: Stay reaches Spark as the element of a Dataset, through guests.initial.content
    case class Stay(guests: Seq[Guest], next: Option[Stay], \`default\`: Int)
    //                                  ^^^^ error: Stay refers to itself in the field next
    //                                                      ^... error: keyword of Java
    object Unused { implicit val e: Encoder[Stay] = Encoders.kryo[Stay] }
    //- Job.scala
    class Job(spark: SparkSession, frame: DataFrame) {
      import spark.implicits._
      def one = frame.as[Stay]
      def two = frame.as[Guest]
    }`);
  expect(findings[0]?.related).toHaveLength(2);
});

test("reports what fails only once a Dataset exists or is written", () => {
  checkProducts(`
    //- Job.scala
    case class Twice(id: Int, ID: Int)
    //                        ^^ error: differs from another only in case
    case class Hidden(private val pin: Int)
    //                            ^^^ error: no public accessor
    trait Job {
      case class Load(row: Int)
      //         ^^^^ error: Load is an inner class
      case class Result(row: Int)
      def run(spark: SparkSession) = {
        import spark.implicits._
        Seq(Load(1)).toDF(); Seq(Twice(1, 2)).toDS(); Seq(Hidden(1)).toDS()
        udf((row: Int) => Result(row))
      }
    }`);
});

test("is silent on an inner class whose outer scope is added", () => {
  checkProducts(`
    //- Job.scala
    class Job(spark: SparkSession) {
      org.apache.spark.sql.catalyst.encoders.OuterScopes.addOuterScope(this)
      import spark.implicits._
      case class Load(row: Int)
      def run = Seq(Load(1)).toDS()
    }`);
});

test("judges the arguments of a UDF by the raw value that it gets", () => {
  checkProducts(`
    //- Job.scala
    object Job {
      val a = udf((id: UUID) => id.toString)
      //      ^^^ error: ClassCastException
      val b = udf((all: Seq[Row], row: Row, any: Any, map: Map[String, Any], n: Number) => 1)
      val c = udf((day: java.util.Date, items: Iterable[Int]) => 1)
      val d = udf((text: String) => text.charAt(0))
      //      ^^^ error: no encoder for Char
      val e = udf((id: Long) => Row(id))
      //      ^^^ error: Row
    }`);
});

test.each([
  ["def load[T: Encoder](frame: DataFrame) = frame.as[T]", "Io.load[Stay](frame)", true],
  [
    "def load[T](frame: DataFrame)(implicit e: Encoder[T]) = frame.as[T]",
    "Io.load[Stay](frame)",
    true,
  ],
  ["def schema[T <: Product: TypeTag] = Encoders.product[T].schema", "Io.schema[Stay]", true],
  [
    "def save[T: Encoder](s: SparkSession, all: Seq[T]) = s.createDataset(all)",
    "Io.save(spark, stays)",
    true,
  ],
  [
    "def load[T: Encoder](frame: DataFrame) = frame.as[T]",
    "Io.load[Stay](frame)(Encoders.kryo)",
    false,
  ],
  [
    "def load[T: Encoder](frame: DataFrame) = frame.as[T]",
    "implicit val e = Encoders.kryo[Stay]; Io.load[Stay](frame)",
    false,
  ],
])("follows a type through %s at %s", (helper, call, fails) => {
  checkProducts(`${job(call, fails ? "the type that a generic" : undefined)}
    object Io { ${helper} }`);
});

test("follows a class through a generic method in Java", () => {
  checkBeans(`
    //- Job.java
    @lombok.Data public class Job {
      Job next;
      //  ^^^^ error: refers to itself
      static <T> Dataset<T> typed(Dataset<Row> rows, Class<T> type) { return rows.as(Encoders.bean(type)); }
      static void run(Dataset<Row> rows) { typed(rows, Job.class); }
    }`);
});

test("takes a LocalTime where the job switches its data type on", () => {
  const fixture = (config: string, mark: string) => `
    //- Job.scala
    case class Shift(from: java.time.LocalTime)
    ${mark}
    object Job {
      def main(args: Array[String]): Unit = {
        val spark = SparkSession.builder()${config}.getOrCreate()
        import spark.implicits._
        spark.emptyDataset[Shift]
      }
    }`;
  checkProducts(fixture("", "//               ^^^^ error: cannot write LocalTime"), "4.1");
  checkProducts(fixture('.config("spark.sql.timeType.enabled", "true")', ""), "4.1");
});

test("goes by the version of Spark", () => {
  const fixture = (mark: string) => `
    //- Job.java
    public class Job {
      private Set<String> tags;
      ${mark}
      public Set<String> getTags() { return tags; }
      public void setTags(Set<String> tags) { this.tags = tags; }
      static Object encoder = Encoders.bean(Job.class);
    }`;
  checkBeans(fixture("//                  ^^^^ error: the interface Set<String>"), "3.5");
  checkBeans(fixture(""), "4.0");
});

test("follows Java's ways to a bean", () => {
  const fixture = (code: string, role: string) => `
    //- Job.java
    public class Job {
      private List raw;
      //           ^^^ error: Job reaches Spark as ${role}
      public List getRaw() { return raw; }
      public void setRaw(List raw) { this.raw = raw; }
      static final Encoder<Job> JOBS = Encoders.bean(Job.class);
      static void run(SparkSession spark, Dataset<Long> ids, List<Job> jobs) { ${code}; }
    }`;
  checkBeans(fixture("spark.createDataFrame(jobs, Job.class)", "the row"));
  checkBeans(fixture("ids.as(JOBS)", "the element"));
  checkBeans(fixture("ids.map((MapFunction<Long, Job>) id -> null, JOBS)", "the element"));
  checkBeans(fixture("ids.as(Encoders.tuple(Encoders.INT(), JOBS))", "the element"));
  const keyed = "ids.groupByKey((MapFunction<Long, Long>) id -> id, Encoders.LONG())";
  checkBeans(fixture(`${keyed}.mapGroupsWithState(null, JOBS, Encoders.INT())`, "the state"));
});

test("reports the state and the output of transformWithState", () => {
  const fixture = `
    //- Job.scala
    import org.apache.spark.sql._
    import org.apache.spark.sql.streaming._
    case class Visit(id: java.util.UUID)
    //               ^^ error: the state of a group
    case class Seen(at: java.util.Date)
    //              ^^ error: the state of a group
    case class Alert(level: Char)
    //               ^^^^^ error: the element of a Dataset
    class Counter extends StatefulProcessor[Long, Long, Alert] {
      import implicits._
      def init(output: OutputMode, time: TimeMode): Unit = {
        getHandle.getValueState[Visit]("last", TTLConfig.NONE)
        getHandle.getMapState("seen", Encoders.STRING, Encoders.product[Seen], TTLConfig.NONE)
      }
    }
    object Job {
      def run(spark: SparkSession, ids: KeyValueGroupedDataset[Long, Long]) = {
        import spark.implicits._
        ids.transformWithState(new Counter, TimeMode.None(), OutputMode.Update())
      }
    }`;
  check(fixture, { rules: [noEncoder], spark: "4.1" });
});

test("an overload that takes the arguments wins over one whose result would", () => {
  check(
    `
    //- Job.scala
    object Job {
      val joined = udf((parts: Seq[Double]) => parts.mkString(", "))
      val initial = udf((parts: Seq[String]) => parts.head(0))
      //            ^^^ error: no encoder for Char
    }`,
    { rules: [noEncoder], spark: "3.5", imports: "import org.apache.spark.sql.functions.udf;" },
  );
});
