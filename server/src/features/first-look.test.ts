import { expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../test/support/flink";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { wasParsed } from "../semantic/classpath/classes";
import { firstLookAt, lookingAt } from "./first-look";
import { hoverAt } from "./hover";

const PROJECT = `
  //- kryolens.json
  { "flink": "1.20" }
  //- Click.java
  public class Click { public Click(long at) {} }
  //- Job.java
  ${FLINK_IMPORTS} class Job { void run(DataStream<Click> clicks) { clicks.map(click -> click); } }
  //- Report.java
  import org.apache.spark.sql.*;
  class Report { Encoder<Report> encoder = Encoders.bean(Report.class); }`;

test("a first hover over a class does not wait for the rest of the project", () => {
  const workspace = workspaceOf(PROJECT);
  const [click, report] = ["Click.java", "Report.java"].map((name) => fileOf(workspace, name));
  const hover = () => hoverAt(click, click.text.indexOf("Click"))?.markdown;
  const first = lookingAt(click, hover);
  expect(first).toContain("falls back to Kryo");
  expect(wasParsed(report)).toBe(false);

  expect(hover()).toContain(first);
  expect(wasParsed(report)).toBe(true);
});

test("a first hover in Spark code does not search the project for generic helpers", () => {
  const workspace = workspaceOf(`${PROJECT}
    //- Sales.scala
    import org.apache.spark.sql._
    case class Sale(cents: Long)
    object Sales { val encoder = Encoders.product[Sale] }`);
  const [sales, report] = ["Sales.scala", "Report.java"].map((name) => fileOf(workspace, name));
  const first = lookingAt(sales, () => hoverAt(sales, sales.text.indexOf("Sale("))?.markdown);
  expect(first).toContain("cents: long");
  expect(wasParsed(report)).toBe(false);
});

test.each([
  [false, "env.getConfig().enableObjectReuse();"],
  [false, "env.getConfig().registerKryoType(String.class);"],
  [true, "env.getConfig().registerKryoType(Click.class);"],
  [true, "env.getConfig().disableGenericTypes();"],
])("a first look at a class walks the project's mains is %s after %s", (expected, call) => {
  const workspace = workspaceOf(`${PROJECT}
    //- Environments.java
    import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
    class Environments { static void set(StreamExecutionEnvironment env) { ${call} } }
    //- Main.java
    class Main { public static void main(String[] args) { Environments.set(null); } }`);
  expect(firstLookAt(fileOf(workspace, "Click.java"))).toHaveLength(1);
  expect(wasParsed(fileOf(workspace, "Main.java"))).toBe(expected);
});
