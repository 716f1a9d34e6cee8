import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../../test/support/tester";
import { flinkGraphs, possibleGraphs } from "./build";
import { mayReachOperators } from "./reach";

const ENVIRONMENT = "org.apache.flink.streaming.api.environment.StreamExecutionEnvironment";

const PIPELINE = `//- Pipeline.java
  class Pipeline { static org.apache.flink.streaming.api.datastream.DataStream<Long> numbers() {
    return ${ENVIRONMENT}.getExecutionEnvironment().fromData(1L); } }`;

const main = (body) => `class Main { public static void main(String[] args) { ${body} } }`;

function operatorsOfMain(fixture: string) {
  return flinkGraphs(workspaceOf(fixture, { flink: "1.20" }))
    .filter(({ program }) => program.isEntryPoint)
    .flatMap(({ operators }) => operators.map(({ call }) => call.name));
}

test("a tool that shares only Flink's settings with the jobs reaches no operator", () => {
  const workspace = workspaceOf(
    `${main("Settings.load();")}
  //- Settings.java
  class Settings { static Object load() { return new org.apache.flink.configuration.Configuration(); } }
  ${PIPELINE}`,
  );
  const reaches = (path) => mayReachOperators(fileOf(workspace, path));
  expect(["Main.java", "Settings.java", "Pipeline.java"].map(reaches)).toEqual([
    false,
    false,
    true,
  ]);
});

test("a main reaches operators through helpers that name no stream", () => {
  const fixture = `${main("new Launcher().start();")}
  //- Launcher.java
  class Launcher extends Base { void start() { run(); } }
  //- Base.java
  class Base { void run() { Pipeline.numbers().print(); } }
  ${PIPELINE}`;
  expect(operatorsOfMain(fixture)).toEqual(["fromData", "print"]);
});

test("a Scala main reaches operators through its package object", () => {
  const fixture = `//- Job.scala
  package jobs
  object Job { def main(args: Array[String]): Unit = run() }
  //- package.scala
  import org.apache.flink.streaming.api.scala._
  package object jobs {
    def run(): Unit = StreamExecutionEnvironment.getExecutionEnvironment.fromElements(1).print()
  }`;
  expect(operatorsOfMain(fixture)).toEqual(["fromElements", "print"]);
});

test("a main that hands its environment to a library is a possible job without operators", () => {
  const workspace = workspaceOf(main(`Lib.build(${ENVIRONMENT}.getExecutionEnvironment());`));
  expect(flinkGraphs(workspace)).toEqual([]);
  expect(possibleGraphs(workspace).map(({ gaps }) => gaps.length)).toEqual([1]);
});
