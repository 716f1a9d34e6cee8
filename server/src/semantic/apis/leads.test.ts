import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { memo } from "../../base/memo";
import { callsTo } from "./calls";
import { SPARK } from "./spark";
import { SPARK_DATA, sparkLeads } from "./spark-leads";

/** The bundled classes. A member `gives` its result and the type arguments of its parameters. */
function bundledClasses(prefix) {
  const read = (extension) =>
    readdirSync("data/library")
      .filter((name) => name.endsWith(extension))
      .map((name) => readFileSync(`data/library/${name}`, "utf8"))
      .join("\n");
  const namesIn = (signature) =>
    [...signature.matchAll(/L(?!java)(?:\w+\/)+([\w$]+)/g)].map(([, n]) => n);
  const compiled = read(".txt")
    .split("\n")
    .filter((line) => line.startsWith(prefix))
    .map((line) => {
      const [name, , , parents, ...lists] = line.split("\t");
      const members = lists.flatMap((list) => list.split("|")).filter(Boolean);
      return {
        name: name.replace(/^.*\./, ""),
        parents: namesIn(parents),
        members: members
          .map((member) => member.split(" "))
          .filter(([name, access]) => access & 0b101 && !name.includes("$"))
          .map(([name, , signature]) => {
            const [, params = "", result] = /(?:\((.*)\))?([^)]*)$/.exec(signature);
            const lambdas = params.match(/Function\d?<.*/)?.[0] ?? "";
            const takes = namesIn(params.replace(lambdas, ""));
            return { name, takes, gives: namesIn(result + lambdas), isGetter: params === "" };
          }),
      };
    });
  const declared = read(".scala")
    .split(/^(?=package )/m)
    .filter((section) => section.startsWith(`package ${prefix}`))
    .join("")
    .split(/^(?=(?:(?:case|abstract|final) )*(?:class|trait|object) )/m)
    .slice(1)
    .map((text) => ({
      name: /(?:class|trait|object) (\w+)/.exec(text)[1],
      parents: /^[^\n]*? extends ([^{\n]*)/.exec(text)?.[1].match(/\w+/g) ?? [],
      members: [...text.matchAll(/(?:def|val) (\w+)(?:\[.*?\])?(\(.*\))?: (.*)/g)].map(
        ([, name, params = "()", result]) => ({
          name,
          takes: params.match(/\w+/g) ?? [],
          gives: result.match(/\w+/g),
          isGetter: params === "()",
        }),
      ),
    }));
  return [...compiled, ...declared];
}

describe("the leads to Spark's data", () => {
  const { prefix, classes, getters, makers } = SPARK_DATA;
  // A nested class is spelled with the class around it, in the code or in an import.
  const isLead = (name) => name.split("$").some((part) => classes.includes(part));
  const others = bundledClasses(prefix).filter(({ name }) => !isLead(name));

  test("hold every bundled subclass", () => {
    expect(others.filter(({ parents }) => parents.some(isLead)).map(({ name }) => name)).toEqual(
      [],
    );
  });

  test("hold every bundled member that gives a value without taking one", () => {
    const giving = others
      .flatMap(({ members }) => members)
      .filter(
        ({ name, takes, gives }) => name !== "<init>" && gives.some(isLead) && !takes.some(isLead),
      );
    const missing = giving.filter(
      ({ name, isGetter }) => !getters.includes(name) && (isGetter || !makers.includes(name)),
    );
    expect(giving.length).toBeGreaterThan(5);
    expect([...new Set(missing.map(({ name }) => name))].join(" ")).toBe("");
  });
});

const SHARED = `
//- Data.scala
package shop
import org.apache.spark.SparkContext
import org.apache.spark.rdd.{RDD => Spread}
case class Pair(left: Spread[Int])
object Loader { def apply(): Spread[Int] = ??? }
class Box[T](val content: T)
class RddBox extends Box[Spread[Int]](???)
object Data {
  type Numbers = Spread[Int]
  val sc: SparkContext = ???
  def typed: Numbers = ???
  def inferred = sc.parallelize(Seq(1))
  def twiceInferred = inferred
  def withData(use: Spread[Int] => Unit): Unit = ???
  def box: RddBox = ???
  def pair: Pair = ???
}
//- Steps.java
package shop;
import org.apache.spark.api.java.JavaRDD;
public class Steps {
  public interface Step { void on(JavaRDD<Integer> numbers); }
  public static void each(Step step) {}
}
`;

describe("a member that names no class of Spark's", () => {
  const open = (code) =>
    fileOf(
      workspaceOf(`${SHARED}//- Job.scala\npackage shop\nobject Job { def run() = ${code} }`),
      "Job.scala",
    );

  test.each([
    "Data.typed.map(_ + 1)",
    "Data.twiceInferred.map(_ + 1)",
    "Data.withData(each => each.map(_ + 1))",
    "Data.box.content.map(_ + 1)",
    "Data.pair.left.map(_ + 1)",
    "Loader().map(_ + 1)",
    "Data.sc.range(0, 9).map(_ + 1)",
  ])("has a lead in %s", (code) => {
    expect(callsTo(open(code), SPARK.sendFunction)).toHaveLength(1);
  });

  test("has one in a lambda for a project's interface", () => {
    const job =
      "//- Job.java\npackage shop;\nclass Job { void run() { Steps.each(n -> n.map(x -> x)); } }";
    const file = fileOf(workspaceOf(SHARED + job), "Job.java");
    expect(callsTo(file, SPARK.sendFunction)).toHaveLength(1);
  });

  test.each([
    ["a method", "def later = Seq(1)", "def later = inferred"],
    [
      "a method, by way of others",
      "def later = first; def first = 1",
      "def later = first; def first = typed",
    ],
    [
      "a type",
      "type Own = Seq[Int]; def later: Own = ???",
      "type Own = Numbers; def later: Own = ???",
    ],
  ])("gets one when an edit makes a lead of %s", (_, before, after) => {
    const job = open("Data.later.map(_ + 1)");
    const { workspace } = job;
    const { path, text } = fileOf(workspace, "Data.scala");
    const counts = [before, after, before].map((member) => {
      workspace.setFile(path, text.replace("object Data {", `object Data { ${member}`));
      return callsTo(job, SPARK.sendFunction).length;
    });
    expect(counts).toEqual([0, 1, 0]);
  });

  test("is not searched again for a new lead that it does not name", () => {
    const job = open("Data.typed.map(_ + 1)");
    const { path, text } = fileOf(job.workspace, "Data.scala");
    let searches = 0;
    const search = memo((file) => (searches++, sparkLeads.mayBeIn(file)));
    search(job);
    job.workspace.setFile(path, text.replace("object Data {", "object Data { def later = typed"));
    expect([search(job), searches]).toEqual([true, 1]);
  });

  test("has none in a collection, or in a variable that is named like a maker", () => {
    expect(sparkLeads.mayBeIn(open("{ val table = Seq(Data.sc); table.map(_.stop()) }"))).toBe(
      false,
    );
  });
});
