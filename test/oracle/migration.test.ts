// The fixes for the move to Flink 2: what Flink 1.20 makes of the old text, Flink 2 must make of
// the new.
import { join } from "node:path";
import { expect, test } from "vitest";
import { findings } from "../../server/src/features/findings";
import { scratch } from "../support/scratch";
import { flinkLines } from "./config/loaders/generator";
import { settle, sourcesOf } from "./fixing";
import { type Sources, sourcesIn, withProgram } from "./flink";
import { workspaceWith } from "./kryolens";
import { Random } from "./shapes/random";

const ORACLES = sourcesIn("migration");

const SET_UPS = [
  `env.getConfig().registerKryoType(Zed.class); // first
   /* second */
   env.getConfig().registerKryoType(BitSet.class);
   env.getConfig().registerPojoType(Pojo.class);
   env.registerTypeWithKryoSerializer(Locale.class, JavaSerializer.class);
   env.getConfig().addDefaultKryoSerializer(UUID.class, DefaultSerializers.DateSerializer.class);`,
  "env.registerType(Pojo.class); env.registerType(Zed.class); env.registerType(Kind.class); env.registerType(String.class);",
  `env.getConfig().registerKryoType(Zed.class);
   env.addDefaultKryoSerializer(Zed.class, DefaultSerializers.DateSerializer.class);
   env.getConfig().registerKryoType(Zed.class);
   env.setParallelism(2);
   env.getConfig().registerKryoType(BitSet.class);`,
  `ExecutionConfig config = env.getConfig();
   config.registerKryoType(Zed.class);
   config.registerKryoType(Zed[].class);
   config.registerKryoType(long[].class);
   config.disableGenericTypes();
   config.enableForceAvro();`,
  `for (Class<?> each : new Class<?>[] {Zed.class, int[].class, BitSet.class}) env.getConfig().registerKryoType(each);
   if (env.getParallelism() < 0) env.getConfig().registerKryoType(UUID.class);
   env.getConfig().registerKryoType(Locale.class);`,
  `env.getConfig().disableGenericTypes(); env.getConfig().enableGenericTypes();
   env.getConfig().enableForceKryo();
   Runnable later = () -> env.getConfig().registerPojoType(Pojo.class);
   later.run();`,
  `env.getConfig().getSerializerConfig().registerKryoType(Zed.class);
   var serializers = env.getConfig().getSerializerConfig();
   serializers.registerPojoType(Pojo.class);
   serializers.setForceKryo(env.getConfig().getRegisteredKryoTypes().size() == 1);
   env.getConfig().getSerializerConfig().setGenericTypes(env.getConfig().isForceAvroEnabled());
   env.getConfig().getSerializerConfig().setForceKryoAvro(true);`,
];

const javaJob = (body: string, i: number) => `package shop;
import com.esotericsoftware.kryo.serializers.*;
import java.util.*;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
public class Job${i} {
  public static class Pojo { public int n; }
  static class Zed {}
  public enum Kind { A }
  public static void setUp(StreamExecutionEnvironment env) {
   ${body}
  }
}`;

const SCALA_JOB = `package shop
import com.esotericsoftware.kryo.serializers.JavaSerializer
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment
case class Sale(amount: Int)
object ScalaJob {
  def setUp(env: StreamExecutionEnvironment): Unit = {
    env.getConfig.registerKryoType(classOf[Sale]) // first
    env.getConfig.registerTypeWithKryoSerializer(classOf[java.util.UUID], classOf[JavaSerializer])
    env.getConfig.registerKryoType(classOf[Array[Sale]])
    env.getConfig.enableForceKryo()
  }
}`;

async function registrations(sources: Sources, compiledFor: "1.20" | "2.3", runOn: "1.20" | "2.3") {
  const names = Object.keys(sources).map((path) => path.replace(/\.\w+$/, "").replace("/", "."));
  return withProgram({ ...sources, ...ORACLES }, compiledFor, (program) =>
    program.ask<string>("RegistrationOracle", runOn, names),
  );
}

test.each([
  [
    "Java",
    Object.fromEntries(SET_UPS.map((body, i) => [`shop/Job${i}.java`, javaJob(body, i)])),
    "2.3",
  ],
  // The oracle's Scala compiler comes with Flink 1.20. A call that Flink 2 lacks then fails when it
  // runs.
  ["Scala", { "shop/ScalaJob.scala": SCALA_JOB }, "1.20"],
] as const)("rewritten %s calls register the same in Flink 2", async (_, sources, compiledFor) => {
  const workspace = await workspaceWith(sources, "2.3");
  settle(workspace, ({ title }) => /^(Set pipeline|Call it on)/.test(title));
  expect(findings(workspace).filter(({ rule }) => rule === "flink/removed-call")).toEqual([]);
  const before = await registrations(sources, "1.20", "1.20");
  expect(before.filter((each) => each.includes("class shop."))).toHaveLength(
    Object.keys(sources).length,
  );
  expect(await registrations(sourcesOf(workspace), compiledFor, "2.3")).toEqual(before);
});

test("Flink 1's lists of classes, moved to one key, register the same in Flink 2", async () => {
  const serializer = "com.esotericsoftware.kryo.serializers.JavaSerializer";
  const old = `pipeline.registered-kryo-types: java.util.BitSet;java.util.AbstractMap$SimpleEntry
pipeline.default-kryo-serializers: class:java.util.UUID,serializer:${serializer};class:java.util.Locale,serializer:${serializer}
pipeline.registered-pojo-types: java.awt.Point
`;
  const workspace = await workspaceWith({ "conf/flink-conf.yaml": old }, "2.3");
  expect(settle(workspace)).toHaveLength(2);
  const [before, after] = await withProgram(ORACLES, "1.20", async (program) => [
    await program.ask<string>("RegistrationOracle", "1.20", [scratch({ "flink-conf.yaml": old })]),
    await program.ask<string>("RegistrationOracle", "2.3", [
      join(scratch(sourcesOf(workspace)), "conf"),
    ]),
  ]);
  expect(before[0]).toMatch(/BitSet.*SimpleEntry.*Point.*UUID.*Locale/);
  expect(after).toEqual(before);
});

const VALUES =
  String.raw`007 1.10 0x10 0o17 1e3 +5 -0 -5 .5 5. 0.001 0.0001 100000.5 12345678.5 1_000 12345678901234567890 .inf
  yes True null ~ 2024-01-01 12:30 "quoted" 'single' it's !tag &a *a | > - ? [] {} {x} %x @x a: C:\temp s3://a/b -Xmx1g é $HOME 1g
  = << ...`.split(/\s+/);

const FILES = [
  VALUES.map((value, i) => `own.v${i}: ${value}`).join("\n"),
  VALUES.map((key) => `${key.replace("$", "")}: 1`).join("\n"),
  "# only a comment\n",
  "\uFEFF# Größe\r\n\t\r\n\t# tab\r\nstate.backend: rocksdb\t# why\r\n  state.backend.incremental: true#tight\r\n",
  "own.a: 1\rown.b: a\tb\rown.a: 2",
  `taskmanager.numberOfTaskSlots: 04
taskmanager.memory.process.size: 1728m
taskmanager.memory.managed.fraction: 0.4
pipeline.generic-types: False
pipeline.auto-watermark-interval: 200
env.java.opts.all: "-Da=b -Dc='d: e'"
`,
  ...["a.jar;b.jar", "[a.jar, b.jar]", "'a;b';c", '"a;b"', "- a", "a: b", "1", "null"].map(
    (value) => `pipeline.jars: ${value}`,
  ),
  ...["a:1,b:2", "a: 1,b:2", "a: 007", "{a: 1}", `"a:'x:y'",b:2`].map(
    (value) => `pipeline.global-job-parameters: ${value}`,
  ),
  ...["key:a,value:b;key:c", "key: a,value:b;key: c"].map(
    (value) => `kubernetes.jobmanager.tolerations: ${value}`,
  ),
  ...Array.from({ length: 300 }, (_, i) => flinkLines(new Random(`conversion/${i}`))),
];

test("a converted flink-conf.yaml keeps its comments, and gives Flink the same settings", async () => {
  const converted = [];
  for (const text of FILES) {
    const workspace = await workspaceWith({ "flink-conf.yaml": text }, "2.3");
    settle(workspace, ({ title }) => title.startsWith("Convert to config.yaml"));
    const after = sourcesOf(workspace);
    expect(Object.keys(after), text).toEqual(["config.yaml"]);
    for (const [comment] of text.matchAll(/#.*/g)) expect(after["config.yaml"]).toContain(comment);
    converted.push(after["config.yaml"]);
  }
  const folders = (name: string, texts: string[]) => {
    const root = scratch(Object.fromEntries(texts.map((text, i) => [`${i}/${name}`, text])));
    return texts.map((_, i) => join(root, `${i}`));
  };
  await withProgram(ORACLES, "1.20", async (program) => {
    const load = async (version, name: string, texts: string[]) =>
      (await program.ask<object>("SettingsOracle", version, folders(name, texts))).map(
        (settings, i) => ({
          text: FILES[i],
          // Nothing reads a key that starts with a byte order mark.
          settings: Object.entries(settings).filter(([key]) => !key.startsWith("\uFEFF")),
        }),
      );
    const before = await load("1.20", "flink-conf.yaml", FILES);
    expect(before.filter(({ settings }) => settings.some(([key]) => key === "failure"))).toEqual(
      [],
    );
    expect(before[0].settings).toHaveLength(VALUES.length);
    expect(await load("1.20", "config.yaml", converted)).toEqual(before);
    expect(await load("2.3", "config.yaml", converted)).toEqual(before);
  });
});
