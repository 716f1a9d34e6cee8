import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { parsed } from "../classpath/classes";
import { libraryFor } from "../classpath/library";
import { isSubtype } from "../symbols/hierarchy";
import { isClass } from "../symbols/types";
import { FLINK, flinkFiles } from "./flink";

const STREAMS = "org.apache.flink.streaming.api.datastream";
const FUNCTION = "org.apache.flink.api.common.functions.Function";
const STREAM_API = /^org\.apache\.flink\.(?:streaming\.api\.datastream|cep)\.[\w$]+(?=\t)/gm;

const libraryOn = (flink) =>
  libraryFor(fileOf(workspaceOf("class Main {}", { flink }), "Main.java"));

test("each class in the table is one of Flink's", () => {
  const libraries = ["1.20", "2.0"].map(libraryOn);
  const owners = Object.values(FLINK).flatMap((api) => api.owners);
  expect(owners.filter((name) => !libraries.some((each) => each.find(name)))).toEqual([]);
});

test.each(["1.20", "2.0"])("addOperator has each method of Flink %s that adds one", (flink) => {
  const library = libraryOn(flink);
  const names = readFileSync("data/library/flink.txt", "utf8").match(STREAM_API);
  const methods = [
    ...names,
    "org.apache.flink.streaming.api.environment.StreamExecutionEnvironment",
  ]
    .flatMap((name) => library.find(name)?.methods() ?? [])
    .filter(({ name, owner, params, result }) => {
      const isOperator =
        isSubtype(result, `${STREAMS}.SingleOutputStreamOperator`) ||
        isClass(result, `${STREAMS}.DataStreamSink`);
      const takesFunction = params.some((param) => isSubtype(param, FUNCTION));
      return name !== "<init>" && (takesFunction || (isOperator && result.name !== owner.name));
    });
  expect(methods.length).toBeGreaterThan(150);
  const { owners, identifiers } = FLINK.addOperator;
  const missing = methods.filter(
    ({ name, owner }) => !identifiers.names.has(name) || !owners.includes(owner.name),
  );
  expect(missing.map(({ name, owner }) => `${owner.name}.${name}`)).toEqual([]);
});

test("a file that gets its stream from a class of the project is Flink code", () => {
  const workspace = workspaceOf(`
    //- Sources.java
    class Sources { static org.apache.flink.streaming.api.datastream.DataStream<String> lines() {} }
    //- Job.java
    class Job { void run() { Sources.lines().print(); } }
    //- Notes.java
    class Notes { /* Sources, org.apache.flink.streaming.api.datastream */ }`);
  expect(flinkFiles(workspace).map((file) => parsed(file).classes[0].name)).toEqual([
    "Job",
    "Sources",
  ]);
});
