import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { setupFor } from "./setup";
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
  expect(setupFor(jobWith(code, others)).disablesKryo).toBe(expected);
});

test("a call gives Kryo a serializer, and a comment does not", () => {
  const call = "env.addDefaultKryoSerializer(Cart.class, Own.class);";
  expect(setupFor(jobWith(call)).hasKryoSerializers).toBe(true);
  expect(setupFor(jobWith(`// ${call}`)).hasKryoSerializers).toBe(false);
});

const ENTRIES = `pipeline:
  serialization-config:
    - a.Order: {type: typeinfo, class: a.Orders}
    - a.Money: {type: kryo, kryo-type: default, class: a.Monies}`;

test("the entries of pipeline.serialization-config are read", () => {
  expect(setupFor(jobWith("", config(ENTRIES)))).toMatchObject({
    withFactory: ["a.Order"],
    registered: ["a.Money"],
    hasKryoSerializers: true,
  });
});

test("a class that an unread file lists may have a factory", () => {
  expect(setupFor(jobWith("", `//- values.yaml\n${ENTRIES}\n`)).withFactory).toContain("a.Order");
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

test("batch mode and checkpoints count from the configuration as from code", () => {
  expect(runsAsBatch(jobWith("", config("execution.runtime-mode: BATCH")))).toBe(true);
  expect(runsAsBatch(jobWith(""))).toBe(false);
  expect(takesCheckpoints(jobWith("env.enableCheckpointing(1000);"))).toBe(true);
  expect(takesCheckpoints(jobWith("", config("execution.checkpointing.interval: 0")))).toBe(false);
});

test("a helper runs as a batch only if every job that uses it does", () => {
  const batch =
    "env.setRuntimeMode(org.apache.flink.api.common.RuntimeExecutionMode.BATCH); new Steps();";
  const steps = "//- Steps.java\nclass Steps {}\n";
  const stream =
    "//- Live.java\nclass Live { public static void main(String[] a) { new Steps(); } }\n";
  const helperWith = (others: string) => fileOf(jobWith(batch, others).workspace, "Steps.java");
  expect(runsAsBatch(helperWith(steps))).toBe(true);
  expect(runsAsBatch(helperWith(steps + stream))).toBe(false);
});
