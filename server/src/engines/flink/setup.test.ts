import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { mainProgramsSeeing } from "../../jobs/flink-programs";
import { setupAt, setupFor } from "./setup";
import { runsAsBatch, takesCheckpoints, usesRocksDb } from "./state/checkpoints";

const config = (lines: string) => `//- conf/config.yaml\n${lines}\n`;

function jobWith(code: string, others = "") {
  const fixture = `//- Job.java
import org.apache.flink.configuration.*;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
class Job { static class Cart {} public static void main(String[] args) {
  StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
  ${code}
} }\n${others}`;
  return fileOf(workspaceOf(fixture, { flink: "1.20" }), "Job.java");
}

test.each([
  [true, "", config("pipeline.generic-types: false")],
  [true, "new Configuration().set(PipelineOptions.GENERIC_TYPES, Boolean.FALSE);", ""],
  [false, "env.getConfig().enableGenericTypes();", config("pipeline.generic-types: false")],
  [false, "", "//- codegen.yaml\ncodegen:\n  emit-generic-types: false\n"],
])("Kryo is disabled is %s with %j and %j", (expected, code, others) => {
  expect(setupFor(jobWith(code, others), "disablesKryo")).toBe(expected);
});

test("a call gives Kryo a serializer, and a comment does not", () => {
  const call = "env.addDefaultKryoSerializer(Cart.class, Own.class);";
  expect(setupFor(jobWith(call), "hasKryoSerializers")).toBe(true);
  expect(setupFor(jobWith(`// ${call}`), "hasKryoSerializers")).toBe(false);
});

const ENTRIES = `pipeline:
  serialization-config:
    - a.Order: {type: typeinfo, class: a.Orders}
    - a.Money: {type: kryo, kryo-type: default, class: a.Monies}`;

test("the entries of pipeline.serialization-config are read", () => {
  const file = jobWith("", config(ENTRIES));
  expect(setupFor(file, "withFactory")).toEqual(["a.Order"]);
  expect(setupFor(file, "registered")).toEqual(["a.Money"]);
  expect(setupFor(file, "hasKryoSerializers")).toBe(true);
});

test("a class that an unread file lists may have a factory", () => {
  expect(setupFor(jobWith("", `//- values.yaml\n${ENTRIES}\n`), "withFactory")).toContain(
    "a.Order",
  );
});

test.each([
  [true, "", config("state.backend: rocksdb")],
  [
    true,
    "env.setStateBackend(new org.apache.flink.contrib.streaming.state.EmbeddedRocksDBStateBackend());",
    "",
  ],
  [true, "env.setStateBackend(new EmbeddedRocksDBStateBackend(true));", ""],
  [false, "/* RocksDB is too slow. */", config("state.backend.type: hashmap # not rocksdb")],
])("the use of RocksDB is %s with %j and %j", (expected, code, others) => {
  expect(usesRocksDb(jobWith(code, others))).toBe(expected);
});

const programWith = (code: string, others = "") => {
  const file = jobWith(code, others);
  return mainProgramsSeeing(file).find((program) => program.file === file)!;
};
const ENV = "org.apache.flink.streaming.api.environment.StreamExecutionEnvironment";
const helper = (members: string) => `//- Steps.java\nimport ${ENV};\nclass Steps { ${members} }\n`;
const neighbour = (code: string) => `//- Other.java
import ${ENV};
class Other { public static void main(String[] a) {
  StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(); ${code} } }\n`;

test("batch mode and checkpoints count from the configuration as from code", () => {
  expect(runsAsBatch(programWith("", config("execution.runtime-mode: BATCH")))).toBe(true);
  expect(runsAsBatch(programWith(""))).toBe(false);
  expect(takesCheckpoints(programWith("env.enableCheckpointing(1000);"))).toBe(true);
  expect(takesCheckpoints(programWith("", config("execution.checkpointing.interval: 0")))).toBe(
    false,
  );
});

const CHECKPOINTS =
  helper(`static void set(StreamExecutionEnvironment env, boolean on, long every) {
  if (on) env.enableCheckpointing(every); }`);

test.each([
  [true, "Steps.set(env, true, 1000);", ""],
  [false, "Steps.set(env, false, 1000);", neighbour("Steps.set(env, true, 1000);")],
  [false, "Steps.set(env, true, 1000); env.getCheckpointConfig().disableCheckpointing();", ""],
  [false, "Steps.set(env, true, -1);", ""],
  [false, "new Steps();", ""],
])("checkpoints from a helper are %s after %j", (expected, code, others) => {
  expect(takesCheckpoints(programWith(code, CHECKPOINTS + others))).toBe(expected);
});

test("a registration counts for the job that makes it, with its class bound", () => {
  const steps = helper(`static void add(StreamExecutionEnvironment env, Class<?>... all) {
    for (Class<?> each : all) env.getConfig().registerKryoType(each); }`);
  const file = jobWith(
    "Steps.add(env, Cart.class, Long.class);",
    steps + neighbour("Steps.add(env, String.class);"),
  );
  expect(setupFor(file, "registered")).toEqual(["Job$Cart", "java.lang.Long"]);
});

test("each method of a helper class has the setup of the jobs that call it", () => {
  const { workspace } = jobWith(
    "env.getConfig().disableGenericTypes(); Steps.strict();",
    helper("static void strict() {} static void loose() {}") + neighbour("Steps.loose();"),
  );
  const steps = fileOf(workspace, "Steps.java");
  const disablesIn = (name: string) => {
    const start = steps.text.indexOf(name);
    return setupAt(steps, { file: steps.path, start, end: start }, "disablesKryo");
  };
  expect(["strict", "loose"].map(disablesIn)).toEqual([true, false]);
});
