import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { Api, CONSTRUCTOR } from "./api";
import { callsTo } from "./calls";
import { usersOf } from "./users";

const table = {
  context: new Api(["org.apache.spark.SparkContext"], [CONSTRUCTOR, "parallelize"]),
  rdd: new Api(["org.apache.spark.rdd.RDD"], ["map"]),
};

const PROJECT = `
  //- Base.scala
  package shop.base
  import org.apache.spark.{SparkContext => Context}
  trait Base { val sc = new Context() }
  //- Middle.scala
  package shop.jobs
  trait Middle extends shop.base.Base
  //- Job.scala
  package shop.jobs
  object Job extends Middle { def run() = sc.parallelize(Seq(1).map(_ + 1)).map(_ + 1) }
  //- Comment.scala
  package shop.jobs
  // Middle uses org.apache.spark.SparkContext.
  object Comment { val name = "org.apache.spark.SparkContext" }
  //- Namesake.scala
  package other
  object Namesake extends Base
`;

test("a file uses a library if it names it, or a project class that does", () => {
  const users = usersOf(table).files(workspaceOf(PROJECT));
  expect(users.map(({ path }) => path.replace(/.*\/|\..*/g, ""))).toEqual([
    "Base",
    "Job",
    "Middle",
  ]);
});

test("a call counts by its receiver, under whatever name that is imported", () => {
  const workspace = workspaceOf(PROJECT);
  const called = (path, api) => callsTo(fileOf(workspace, path), api).map(({ name }) => name);
  expect(called("Job.scala", table.rdd)).toEqual(["map"]);
  expect(called("Job.scala", table.context)).toEqual(["parallelize"]);
  expect(called("Base.scala", table.context)).toEqual([CONSTRUCTOR]);
});

test("a namesake in a package that a file does not spell out makes it no user", () => {
  const workspace = workspaceOf(`
    //- Spark.scala
    package shop.spark.render
    object Implicits { def of(sc: org.apache.spark.SparkContext) = sc }
    //- Raster.scala
    package shop.raster
    object Raster { val all = render.Implicits }
    //- Relative.scala
    package shop
    object Relative { val all = spark.render.Implicits }
  `);
  const names = usersOf(table)
    .files(workspace)
    .map(({ path }) => path.replace(/.*\/|\..*/g, ""));
  expect(names).toEqual(["Relative", "Spark"]);
});

test.each([
  "object A { def f = new SparkContext }",
  "object A { def f = new org.apache.spark.SparkContext /* none */ () }",
  "class A extends SparkContext()",
])("a constructor's call is found in %s", (code) => {
  const workspace = workspaceOf(`//- A.scala\nimport org.apache.spark.SparkContext\n${code}`);
  const api = new Api(["org.apache.spark.SparkContext"], [CONSTRUCTOR]);
  expect(callsTo(fileOf(workspace, "A.scala"), api)).toHaveLength(1);
});
