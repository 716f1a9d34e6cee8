import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../../test/support/tester";
import { show } from "../../symbols/types";
import { parsed } from "../../classpath/classes";
import { typedFileOf } from "../typed-file";

const MODEL = `package shop
sealed trait Method
case class Card(last4: String) extends Method
case object Cash extends Method
case class Order(id: Int, items: List[String], method: Method) { def size = items.length }
object Order { def parse(line: String): Order = ???; val Empty = Order(0, Nil, Cash) }
`;

function typeOfLast(body) {
  const workspace = workspaceOf("");
  workspace.setFile("/project/Model.scala", MODEL);
  workspace.setFile(
    "/project/Point.java",
    "package shop; public class Point { public long x; public static Point at(int x) {} }",
  );
  const imports =
    "import org.apache.spark._\nimport scala.collection.mutable\nimport java.util.{ArrayList => JList}";
  workspace.setFile(
    "/project/Job.scala",
    `package shop\n${imports}\nobject Job { def run(sc: SparkContext, o: Order) = {\n${body}\n} }`,
  );
  const variables = typedFileOf(parsed(fileOf(workspace, "Job.scala")))
    .bodies()
    .flatMap((body) => body.variables);
  return show(variables.findLast(({ name }) => name === "x").type);
}

test.each([
  [
    'val x = sc.textFile("a").map(Order.parse).keyBy(_.id).groupByKey().mapValues(_.map(_.size).sum)',
    "RDD<Tuple2<int, int>>",
  ],
  ['val x = sc.parallelize(Array("a")).map(Card).collect', "Card[]"],
  [
    "val x = sc.parallelize(1 to 3).map(_ -> o).reduceByKey((a, b) => a.copy(id = b.id)).values",
    "RDD<Order>",
  ],
  ["val x = sc.parallelize(Seq(o)).aggregate(0L)(_ + _.id, _ + _)", "long"],
  [
    "val x = for { a <- sc.parallelize(Seq(o)); n = a.size; if n > 1; item <- a.items } yield (item, n)",
    "RDD<Tuple2<String, int>>",
  ],
  [
    "val x = o match { case Order(_, first :: _, Card(n)) => Some(first -> n); case _ => None }",
    "Option<Tuple2<String, String>>",
  ],
  ['val x = if (o.id > 1) Card("1") else Cash', "Method"],
  ["val x = (1 + 2L * 3, o.id max 2) :: Nil", "List<Tuple2<long, int>>"],
  ['val x = "a,b".split(",")(0).toDouble', "double"],
  ['val x = mutable.Map("a" -> Order.Empty).map { case (k, v) => (v.id, k) }', "Map<int, String>"],
  ["val x = new JList[Point]().get(0).x", "long"],
  ["def twice(n: Int) = Point.at(n * 2)\nval (x, _) = (twice(1), 2)", "Point"],
  ["val x = o.items.map: item =>\n  val n = item.length\n  Card(item)", "List<Card>"],
  ["class A extends Ordered[A]\nclass B extends Ordered[B]\nval x = Seq(new A, new B).size", "int"],
  ['val x = if (o.id > 0) Right(o) else Left("none")', "Either<String, Order>"],
  ["val x = 1 -> List.empty[Card].map[Int](_ => 1)", "Tuple2<int, List<int>>"],
  ["val x = classOf[Card] :: classOf[Card] :: Nil", "List<Class<Card>>"],
  ["val x = Unknown.make(o).map(_.id)", "?"],
])("%s", (body, type) => {
  expect(typeOfLast(body)).toBe(type);
});
