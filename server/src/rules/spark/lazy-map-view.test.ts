import { expect, test } from "vitest";
import { KRYO, mark } from "../../../../test/support/spark-jobs";
import { check } from "../../../../test/support/tester";
import { lazyMapView } from "./lazy-map-view";

function checkJob(work: string, { scala = "2.12.18", conf = "" } = {}) {
  const build = scala && `//- build.sbt\nscalaVersion := "${scala}"`;
  const fixture = `//- Job.scala
case class Tally(counts: Map[String, Int])
object Job { def main(args: Array[String]): Unit = {
val sc = new SparkContext(new SparkConf()${conf})
val lines = sc.textFile("in")
${work}
} }
${build}`;
  return check(fixture, {
    rules: [lazyMapView],
    imports: "import org.apache.spark._;",
    spark: "3.5",
  });
}

const view = (finding = "") =>
  `line.split(" ").groupBy(identity)\n .mapValues(_.length)${mark(finding)}\n`;
const collected = (element: string) => `lines.map(line => ${element}).collect()`;

test("a view that is collected, and the fix copies it", () => {
  const { fix } = checkJob(collected(view("error: not Serializable, and collect serializes it")));
  expect(fix("Copy the view")["Job.scala"]).toContain(".mapValues(_.length).map(identity)");
});

test.each([
  ["a tuple", `(line, ${view("error")})`],
  ["a field", `Tally(${view("error")})`],
  ["toMap", `${view("error")}.toMap`],
])("a view is followed through %s", (_, element) => {
  checkJob(collected(element));
});

test("a view that a function captures, or that is broadcast", () => {
  const rates = (finding: string) =>
    `val rates = Map("a" -> 1)\n .filterKeys(_ != "")${mark(finding)}`;
  checkJob(`${rates("error: the function for map captures")}\nlines.map(rates(_)).count()`);
  checkJob(`${rates("error: broadcast serializes")}\nsc.broadcast(rates)`);
  checkJob(`${rates("")}\nval n = rates.size\nlines.map(_ * n).count()`);
});

test.each([
  collected(`${view()}.toList`),
  collected(`${view()}.size`),
  `lines.map(line => ${view()}).count()`,
  "lines.map(line => (line, 1)).mapValues(_ + 1).collect()",
  "sc.broadcast(scala.collection.mutable.Map(1 -> 2).mapValues(_ + 1).toMap)",
  "sc.broadcast(Map(1 -> 2).view.mapValues(_ + 1).toMap)",
])("is silent where no view is sent: %s", (work) => {
  checkJob(work);
});

test("is silent under Kryo, and on Scala 2.13", () => {
  checkJob(collected(view()), { conf: KRYO });
  checkJob(collected(view()), { scala: "2.13.14" });
});

test("is a warning without a fix where the Scala version is not stated", () => {
  const { titles } = checkJob(collected(view("warning: the default of Spark 3")), { scala: "" });
  expect(titles()).toEqual([]);
  checkJob(collected(`${view()}.toMap`), { scala: "" });
});
