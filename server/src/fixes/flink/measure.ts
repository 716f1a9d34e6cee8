// A JUnit test and a benchmark for one class, written into the user's project. Both are Java, which
// a Scala build compiles too.
import { posix } from "node:path";
import { layOut, lineEnding } from "../../base/layout";
import { atLeast } from "../../base/version";
import { verdictFor } from "../../engines/flink/types/verdicts";
import { type ClassSymbol, packageOf, shortName, sourceName } from "../../semantic/symbols/symbols";
import { classType } from "../../semantic/symbols/types";
import { engineVersion } from "../../project/engines";
import { moduleAt, moduleFolderOf, sourceSetOf } from "../../project/modules";
import type { SourceFile } from "../../project/workspace";
import type { Fix } from "../fix";
import { isNameable, Sampler } from "./sample";

/** A fix that makes the file, or the reason that there is none. */
export type Offer = Fix | string;

const FLINK = "org.apache.flink";
const EXECUTION_CONFIG = `${FLINK}.api.common.ExecutionConfig`;
const TYPE_INFORMATION = `${FLINK}.api.common.typeinfo.TypeInformation`;

function testFolder(file: SourceFile, symbol: ClassSymbol): string {
  const base = sourceSetOf(file.path)?.base ?? moduleFolderOf(file);
  return base
    ? posix.join(base, "src/test/java", ...packageOf(symbol.name).split("."))
    : posix.dirname(file.path);
}

function created(
  file: SourceFile,
  symbol: ClassSymbol,
  suffix: string,
  title: string,
  imports: readonly string[],
  body: (name: string) => string[],
): Offer {
  const name = shortName(symbol.name).replaceAll(".", "") + suffix;
  const path = posix.join(testFolder(file, symbol), `${name}.java`);
  if (file.workspace.file(path)) return `${name}.java exists already`;
  const header = packageOf(symbol.name) ? [`package ${packageOf(symbol.name)};`, ""] : [];
  const lines = [
    ...header,
    ...imports.toSorted().map((each) => `import ${each};`),
    "",
    ...body(name),
  ];
  return {
    title,
    safe: true,
    edits: () => [
      {
        file: path,
        start: 0,
        end: 0,
        create: true,
        text: layOut(file.text, lines) + lineEnding(file.text),
      },
    ],
  };
}

/** From 1.19 a serializer is made from a part of the configuration. */
function serializerConfig(file: SourceFile): string {
  return atLeast(engineVersion(file, "flink").version, "1.19")
    ? "config.getSerializerConfig()"
    : "config";
}

const ADD_JUNIT =
  "The build names no JUnit. Unless a parent or a library brings it, add " +
  "org.junit.jupiter:junit-jupiter as a test dependency, or the tests will not compile.";

/** Returns undefined for a file that has no build. */
function junitOf(file: SourceFile): "4" | "5" | "none" | undefined {
  const module = moduleAt(file.workspace, moduleFolderOf(file));
  if (!module) return undefined;
  const names = module.dependencies.map(({ group, artifact }) => `${group}:${artifact}`);
  // The two interfaces are sbt's runners, and each brings its JUnit along.
  if (names.some((name) => /^org\.junit\.jupiter:|:jupiter-interface$/.test(name))) return "5";
  return names.some((name) => /^junit:|:junit-interface$/.test(name)) ? "4" : "none";
}

export function pinningTest(file: SourceFile, symbol: ClassSymbol): Offer {
  const name = shortName(symbol.name);
  if (symbol.typeParams.length > 0)
    return `${name} is generic, so its serializer depends on its type arguments`;
  const imports = [
    EXECUTION_CONFIG,
    TYPE_INFORMATION,
    `${FLINK}.configuration.Configuration`,
    `${FLINK}.configuration.PipelineOptions`,
  ];
  const type = isNameable(classType(symbol))
    ? `${sourceName(symbol.name)}.class`
    : `Class.forName(${JSON.stringify(symbol.name)})`;
  const title = `Generate a test that pins ${name} as free of Kryo`;
  const junit = junitOf(file);
  const offer = created(
    file,
    symbol,
    "SerializationTest",
    title,
    [...imports, junit === "4" ? "org.junit.Test" : "org.junit.jupiter.api.Test"],
    (test) => [
      `public class ${test} {`,
      "\t/** With generic types disabled, Flink throws if any part of the type needs Kryo. */",
      "\t@Test",
      "\tpublic void needsNoKryo() throws Exception {",
      "\t\tConfiguration settings = new Configuration();",
      "\t\tsettings.set(PipelineOptions.GENERIC_TYPES, false);",
      "\t\tExecutionConfig config = new ExecutionConfig();",
      "\t\tconfig.configure(settings, getClass().getClassLoader());",
      `\t\tTypeInformation.of(${type}).createSerializer(${serializerConfig(file)});`,
      "\t}",
      "}",
    ],
  );
  if (typeof offer === "string" || junit !== "none") return offer;
  return { ...offer, title: `${title} (the build names no JUnit)`, reminder: ADD_JUNIT };
}

export function benchmark(file: SourceFile, symbol: ClassSymbol): Offer {
  const name = shortName(symbol.name);
  const verdict = verdictFor(file, classType(symbol));
  if (verdict.kind !== "pojo" || symbol.typeParams.length > 0)
    return `${name} is not a plain POJO, so there is nothing to compare Kryo with`;
  const sampler = new Sampler();
  const sample = sampler.value(verdict);
  if (sample === undefined) return `Java code cannot make a ${name}`;
  const type = sourceName(symbol.name);
  const imports = [
    ...[
      EXECUTION_CONFIG,
      TYPE_INFORMATION,
      `${FLINK}.api.common.typeutils.TypeSerializer`,
      `${FLINK}.api.java.typeutils.GenericTypeInfo`,
    ],
    ...[`${FLINK}.core.memory.DataInputDeserializer`, `${FLINK}.core.memory.DataOutputSerializer`],
  ];
  return created(
    file,
    symbol,
    "Benchmark",
    `Generate a benchmark of POJO against Kryo for ${name}`,
    imports,
    (benchmark) => [
      "/** Run it as a main class. From Java 17, Kryo needs the --add-opens options that Flink's own configuration has. */",
      `public class ${benchmark} {`,
      "\tprivate static final int ROUNDS = 5;",
      "\tprivate static final int RECORDS = 100_000;",
      "",
      "\t// Put in values like those of your job: sizes and times depend on them.",
      ...sampler.methods().map((line) => line && `\t${line}`),
      "\tpublic static void main(String[] args) throws Exception {",
      "\t\tExecutionConfig config = new ExecutionConfig();",
      `\t\tmeasure("POJO", TypeInformation.of(${type}.class).createSerializer(${serializerConfig(file)}));`,
      `\t\tmeasure("Kryo", new GenericTypeInfo<>(${type}.class).createSerializer(${serializerConfig(file)}));`,
      "\t}",
      "",
      "\t/** Prints the best round, so that the first ones serve as warm-up. */",
      `\tprivate static void measure(String name, TypeSerializer<${type}> serializer) throws Exception {`,
      `\t\t${type} value = ${sample};`,
      "\t\tDataOutputSerializer out = new DataOutputSerializer(1024);",
      "\t\tDataInputDeserializer in = new DataInputDeserializer();",
      "\t\tlong best = Long.MAX_VALUE;",
      "\t\tfor (int round = 0; round < ROUNDS; round++) {",
      "\t\t\tlong start = System.nanoTime();",
      "\t\t\tfor (int i = 0; i < RECORDS; i++) {",
      "\t\t\t\tout.clear();",
      "\t\t\t\tserializer.serialize(value, out);",
      "\t\t\t\tin.setBuffer(out.getSharedBuffer(), 0, out.length());",
      "\t\t\t\tvalue = serializer.deserialize(in);",
      "\t\t\t}",
      "\t\t\tbest = Math.min(best, System.nanoTime() - start);",
      "\t\t}",
      '\t\tSystem.out.println(name + ": " + out.length() + " bytes, " + best / RECORDS + " ns to write and read");',
      "\t}",
      "}",
    ],
  );
}
