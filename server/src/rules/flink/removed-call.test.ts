import { expect, test } from "vitest";
import { check } from "../../../../test/support/tester";
import { removedCall } from "./removed-call";

const imports = `import org.apache.flink.api.common.serialization.*;
  import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;`;
const options = { flink: "2.0", imports, rules: [removedCall] };

const job = (body: string) =>
  `class Job { void run(StreamExecutionEnvironment env) {\n${body}\n} }`;

test("registrations in a row become one list, around their comments", () => {
  const { fix } = check(
    job(`  env.registerType(String.class); // why
//    ^^^^^^^^^^^^ error: set pipeline.serialization-config
  env.getConfig().getSerializerConfig().registerKryoType(Job.class);
//                                      ^^^^^^^^^^^^^^^^ error: Flink 2.0 has no registerKryoType`),
    { ...options, eol: "\r\n" },
  );
  expect(fix("Set pipeline.serialization-config (unsafe")["Main.java"]).toMatch(
    /env.configure\(.*\r\n +String.class.getName\(\) \+ ": \{type: kryo\}", \/\/ why\r\n +Job.class.getName.*;\r\n/,
  );
});

test("a serializer object, and a call without a successor, get no fix", () => {
  const { titles } = check(
    job(`  env.addDefaultKryoSerializer(Job.class, new Own());
//    ^^^^^^^^^^^^^^^^^^^^^^^^ error: set pipeline.serialization-config
  env.getConfig().disableAutoTypeRegistration();
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: nothing takes its place`),
    options,
  );
  expect(titles()).toEqual([]);
});

test("a getter has moved", () => {
  const { fix } = check(
    job(`  env.getConfig().isForceKryoEnabled();
//                ^^^^^^^^^^^^^^^^^^ error: call it on getSerializerConfig()`),
    options,
  );
  expect(fix("Call it on")["Main.java"]).toContain(
    "env.getConfig().getSerializerConfig().isForceKryoEnabled();",
  );
});

test("what still compiles is left alone", () => {
  check(
    job(
      "((SerializerConfigImpl) env.getConfig().getSerializerConfig()).registerKryoType(Job.class);",
    ),
    options,
  );
  check(job("env.getConfig().getSerializerConfig().isForceKryoEnabled();"), options);
  for (const flink of ["1.20", undefined])
    check(job("env.registerType(Job.class);"), { ...options, flink });
});
