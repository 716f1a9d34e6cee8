import { expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../test/support/flink";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { wasParsed } from "../semantic/classpath/classes";
import { lookingAt } from "./first-look";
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
