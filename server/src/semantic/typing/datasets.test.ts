import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { parsed } from "../classpath/classes";
import { show } from "../symbols/types";
import { typedFileOf } from "./typed-file";

const scala = (code: string) => `import org.apache.spark.sql._
import org.apache.spark.sql.expressions._
import org.apache.spark.sql.functions._
import org.apache.spark.sql.streaming._
case class Sale(shop: String, cents: Long)
case class Total(cents: Long)
abstract class Sum extends Aggregator[Sale, Total, Total]
object Job {
  def run(spark: SparkSession, df: DataFrame, ds: Dataset[Sale], sum: Sum, names: Seq[String],
      state: GroupState[Total], writer: ForeachWriter[Sale], other: Missing) = {
    import spark.implicits._
    val x = ${code}
  }
}`;

const java = (code: string) => `import org.apache.spark.sql.*;
import org.apache.spark.sql.api.java.*;
import org.apache.spark.api.java.function.*;
import org.apache.spark.sql.streaming.*;
import org.apache.spark.sql.types.DataTypes;
import static org.apache.spark.sql.functions.*;
class Sale {}
class Job {
  void run(SparkSession spark, Dataset<Row> df, Dataset<Sale> ds, ForeachWriter<Sale> writer) {
    var x = ${code};
  }
}`;

function typeOfX(spark: string, name: string, text: string) {
  const workspace = workspaceOf("");
  const dependency = `"org.apache.spark" %% "spark-sql" % "${spark}"`;
  workspace.setFile("/project/build.sbt", `libraryDependencies += ${dependency}`);
  workspace.setFile(`/project/${name}`, text);
  const bodies = typedFileOf(parsed(fileOf(workspace, name))).bodies();
  return show(bodies.flatMap((body) => body.variables).findLast((each) => each.name === "x").type);
}

describe.each(["3.5.5", "4.1.2"])("Spark %s", (spark) => {
  test.each([
    ['df.select("a", "b").na.drop().na.fill(0).where($"a" > 1)', "Dataset<Row>"],
    ['df.select($"a", col("b").as("c"), other.column)', "Dataset<Row>"],
    ["df.select(names.map(col): _*)", "Dataset<Row>"],
    ["df.select(other.column)", "Dataset<?>"],
    ['df.select($"a")', "Dataset<Row>"],
    ['df.select($"a".as[Sale])', "Dataset<Sale>"],
    ['df.withColumn("a", lit(1)).drop("b").groupBy("a").agg(max("c")).as[Sale]', "Dataset<Sale>"],
    ['df.join(ds, Seq("a"), "left").groupBy($"a").pivot("b").count()', "Dataset<Row>"],
    ['df.stat.crosstab("a", "b").toDF("c", "d").hint("broadcast")', "Dataset<Row>"],
    ['ds.filter(_.cents > 0).orderBy(desc("a")).repartition(2).as("s").cache', "Dataset<Sale>"],
    ['ds.dropDuplicates("a").withWatermark("a", "1 day").sample(0.1).distinct', "Dataset<Sale>"],
    ["broadcast(ds).transform(_.limit(1))", "Dataset<Sale>"],
    ["ds.map(sale => Total(sale.cents))", "Dataset<Total>"],
    ["ds.flatMap(sale => Seq(Total(sale.cents)))", "Dataset<Total>"],
    ["ds.flatMap(sale => Some(Total(sale.cents)))", "Dataset<Total>"],
    ["ds.mapPartitions(_.map(sale => Total(sale.cents)))", "Dataset<Total>"],
    ['ds.joinWith(ds, $"a" === $"b")', "Dataset<Tuple2<Sale, Sale>>"],
    ["ds.select(sum.toColumn)", "Dataset<Total>"],
    ['ds.groupByKey(_.shop).agg(sum.toColumn.name("a"))', "Dataset<Tuple2<String, Total>>"],
    ["ds.groupByKey(_.shop).mapGroups((_, sales) => sales.next)", "Dataset<Sale>"],
    [
      "ds.groupByKey(_.shop).mapGroupsWithState[Total, Total](GroupStateTimeout.NoTimeout)((k, v, s) => s.get)",
      "Dataset<Total>",
    ],
    [
      "ds.groupByKey(_.shop).flatMapGroupsWithState(OutputMode.Append, GroupStateTimeout.NoTimeout)((k: String, v: Iterator[Sale], s: GroupState[Total]) => v)",
      "Dataset<Sale>",
    ],
    ["state.getOption.getOrElse(Total(0))", "Total"],
    ['spark.read.format("csv").option("a", true).schema("a INT").load("p")', "Dataset<Row>"],
    ['spark.read.options(Map("a" -> "b")).csv("p")', "Dataset<Row>"],
    ["spark.read.parquet(names: _*)", "Dataset<Row>"],
    ['spark.readStream.format("kafka").option("a", other.value).load()', "Dataset<Row>"],
    ['ds.write.mode(SaveMode.Append).partitionBy("a").option("a", 1)', "DataFrameWriter<Sale>"],
    [
      'ds.writeStream.trigger(Trigger.Once()).foreach(writer).outputMode("a")',
      "DataStreamWriter<Sale>",
    ],
    ["ds.writeStream.foreachBatch((b: Dataset[Sale], id: Long) => ()).start()", "StreamingQuery"],
    [
      'ds.writeTo("t").option("a", "b").using("c").tableProperty("d", "e")',
      "CreateTableWriter<Sale>",
    ],
    ["udf((id: Long) => Total(id)).asNondeterministic()", "UserDefinedFunction"],
    ['udf((a: Long, b: Long) => a).apply($"a", $"b")', "Column"],
    ['spark.udf.register("f", (id: Long) => id)', "UserDefinedFunction"],
    ["udaf(sum)", "UserDefinedFunction"],
    ["Encoders.product[Sale]", "Encoder<Sale>"],
    ["Encoders.kryo[Sale]", "Encoder<Sale>"],
    [
      "Encoders.tuple(Encoders.STRING, Encoders.bean(classOf[Sale]))",
      "Encoder<Tuple2<String, Sale>>",
    ],
    ["Seq(Total(1)).toDS", "Dataset<Total>"],
    ['List(Total(1)).toDF("a")', "Dataset<Row>"],
    ["scala.collection.mutable.ArrayBuffer(Total(1)).toDS()", "Dataset<Total>"],
    ["ds.rdd.toDS()", "Dataset<Sale>"],
    ["spark.createDataset(Seq(Total(1)))", "Dataset<Total>"],
    ["spark.emptyDataset[Total]", "Dataset<Total>"],
    ["spark.createDataFrame(Seq(Total(1)))", "Dataset<Row>"],
    ['spark.sql("a").union(spark.table("b"))', "Dataset<Row>"],
  ])("Scala: %s", (code, type) => expect(typeOfX(spark, "Job.scala", scala(code))).toBe(type));

  test.each([
    ['df.select(col("a"), col("b")).na().drop().na().fill(0).select("a")', "Dataset<Row>"],
    ['df.select(col("a")).groupBy("a").agg(max("b"))', "Dataset<Row>"],
    ["df.select(missing())", "Dataset<?>"],
    ["df.as(Encoders.bean(Sale.class))", "Dataset<Sale>"],
    ['ds.map((MapFunction<Sale, String>) sale -> "", Encoders.STRING())', "Dataset<String>"],
    ['spark.readStream().format("kafka").option("a", 1).load()', "Dataset<Row>"],
    ["ds.writeStream().foreach(writer).trigger(Trigger.Once()).start()", "StreamingQuery"],
    ['ds.writeTo("t").option("a", "b")', "DataFrameWriterV2<Sale>"],
    ['udf((UDF1<String, String>) a -> a, DataTypes.StringType).apply(col("a"))', "Column"],
  ])("Java: %s", (code, type) => expect(typeOfX(spark, "Job.java", java(code))).toBe(type));
});
