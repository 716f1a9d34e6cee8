import { test } from "vitest";
import { checkBeans, checkProducts } from "../../../../test/support/spark-encoders";

function job(code: string, fails: boolean) {
  return `
    //- Job.scala
    case class Tags(all: scala.collection.immutable.SortedSet[Int])
    ${fails ? "//              ^^^ error: cannot build a SortedSet[Int]" : ""}
    class Job(spark: SparkSession, tags: Seq[Tags], ids: Dataset[Long]) {
      import spark.implicits._
      ${code}
    }`;
}

test.each([
  "tags.toDS().collect()",
  "spark.createDataset(tags)(Encoders.product[Tags]).collect()",
  "val all = tags.toDS().cache(); all.limit(1).map(_.all.size)",
  "tags.toDS().filter(_.all.isEmpty)",
  "tags.toDF().as[Tags].rdd",
  "def last(all: Dataset[Tags]) = all.head(); last(tags.toDS())",
  "ids.map(_ => tags.head).collect()",
  "ids.map(_ => tags.head).repartition(2).map(_.all.size)",
  "udf((each: Tags) => 1)",
  "ids.groupByKey(_ % 2).mapGroupsWithState((k: Long, v: Iterator[Long], s: GroupState[Tags]) => 1)",
  "object Sum extends Aggregator[Long, Tags, Long] { def bufferEncoder: Encoder[Tags] = Encoders.product }",
  "object Sum extends Aggregator[Long, Tags, Long] { val bufferEncoder = Encoders.product[Tags] }",
])("reports %s", (code) => void checkProducts(job(code, true)));

test.each([
  "tags.toDS().show()",
  "tags.toDF().collect()",
  'tags.toDS().filter($"all".isNotNull).filter("true").count()',
  "ids.map(_ => tags.head).map(_.all.size).collect()",
  "tags.toDS().show(); spark.createDataset(tags)(Encoders.kryo[Tags]).collect()",
  "udf((id: Long) => tags.head)",
  "object Sum extends Aggregator[Long, Long, Tags] { def outputEncoder = Encoders.product[Tags] }",
])("is silent on %s", (code) => void checkProducts(job(code, false)));

test("reports the beans that Spark cannot build", () => {
  checkBeans(`
    //- Job.java
    public class Job {
      @lombok.Value public static class Sail { double area; }
      //                                ^^^^ error: no public constructor without arguments
      @lombok.Data static class Mast { double height; }
      //                        ^^^^ error: Job.Mast is not public
      @lombok.Data public static class Boat { UUID id; }
      //                                           ^^ error: takes UUID in the field id for a bean
      @lombok.Value public static class Oar { double length; }
      void run(Dataset<Row> rows, SparkSession spark, List<Oar> oars) {
        rows.as(Encoders.bean(Sail.class)).collectAsList();
        rows.as(Encoders.bean(Mast.class)).foreach((ForeachFunction<Mast>) mast -> {});
        rows.as(Encoders.bean(Boat.class)).toJavaRDD();
        spark.createDataset(oars, Encoders.bean(Oar.class)).show();
      }
    }`);
});

test("reports sorted sets in a list, which Spark 4 cannot build, but not in a set", () => {
  checkProducts(
    `
    //- Job.scala
    import scala.collection.mutable.TreeSet
    case class Tags(all: List[TreeSet[Int]])
    //              ^^^ error: cannot build a List[TreeSet[Int]]
    case class Marks(all: Set[TreeSet[Int]])
    class Job(spark: SparkSession, tags: Seq[Tags], marks: Seq[Marks]) {
      import spark.implicits._
      tags.toDS().collect()
      marks.toDS().collect()
    }`,
    "4.1",
  );
});
