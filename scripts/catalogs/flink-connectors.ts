// Writes data/config/flink-connectors.json from the table factories of Flink and its connectors.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type {
  FactoryOption,
  FactoryOptionEra,
  FactoryRole,
} from "../../server/src/options/flink-connectors/data";
import { QUICK_START } from "../../test/support/jvm";
import { tableClasspath } from "../support/flink-table-jars";
import { jars } from "../support/maven";

interface LibraryRelease {
  readonly version: string;
  readonly flink: readonly string[];
  /** The jars whose factories are described. */
  readonly artifacts: readonly string[];
  /** More jars that these need, and that come before the engine's. */
  readonly support?: readonly string[];
}

interface DumpedFactory {
  readonly name: string;
  readonly roles: FactoryRole[];
  readonly options: Record<string, FactoryOption>;
}

interface MergedFactory {
  readonly name: string;
  readonly library: string;
  readonly roles: FactoryRole[];
  readonly releases: string[];
  readonly options: Record<string, FactoryOptionEra[]>;
}

const TARGET = join(__dirname, "../../data/config/flink-connectors.json");
const PROGRAM = join(__dirname, "flink-factories.java");
const FLINK_MODULES = `table-api-java-bridge table-runtime connector-files json csv avro
  avro-confluent-registry parquet`.split(/\s+/);

/** Each Flink relocates its Guava to a package that is named after the major version. */
const GUAVAS = "30.1.1-jre-16.1 31.1-jre-17.0 32.1.3-jre-19.0 33.5.0-jre-21.0"
  .split(" ")
  .map((each) => `shaded-guava:${each}`);

/** Not every module is to be had for every patch release. Patch releases have the same options. */
const OTHER_PATCHES: Record<string, string> = {
  "avro-confluent-registry:1.17.2": "avro-confluent-registry:1.17.1",
  "avro-confluent-registry:1.20.3": "avro-confluent-registry:1.20.0",
  "parquet:1.19.3": "parquet:1.19.1",
};

function minorIn(artifact: string): string {
  return /:(\d+\.\d+)/.exec(artifact)?.[1] ?? "";
}

function flinkRelease(patch: string): LibraryRelease {
  const artifacts = FLINK_MODULES.map((module) => `${module}:${patch}`).map(
    (artifact) => OTHER_PATCHES[artifact] ?? artifact,
  );
  const version = minorIn(`:${patch}`);
  const support = [`table-common:${patch}`, ...artifacts, ...GUAVAS];
  return { version, flink: [version], artifacts, support };
}

function release(artifact: string, flink: string, ...support: string[]): LibraryRelease {
  return { version: minorIn(artifact), flink: flink.split(" "), artifacts: [artifact], support };
}

const LIBRARIES: Record<string, readonly LibraryRelease[]> = {
  flink: "1.17.2 1.18.1 1.19.3 1.20.3 2.0.0 2.1.1 2.2.0 2.3.0".split(" ").map(flinkRelease),
  kafka: [
    release("connector-kafka:3.0.2-1.18", "1.17 1.18"),
    release("connector-kafka:3.1.0-1.17", "1.17 1.18"),
    release("connector-kafka:3.2.0-1.19", "1.18 1.19"),
    release("connector-kafka:3.3.0-1.20", "1.19 1.20"),
    release("connector-kafka:3.4.0-1.20", "1.20"),
    release("connector-kafka:4.0.1-2.0", "2.0"),
    release("connector-kafka:5.0.0-2.2", "2.1 2.2 2.3"),
  ],
  jdbc: [
    release("connector-jdbc:3.1.2-1.18", "1.17 1.18"),
    release("connector-jdbc:3.2.0-1.19", "1.18 1.19"),
    release("connector-jdbc-core:3.3.0-1.20", "1.19 1.20"),
    release("connector-jdbc-core:4.0.0-2.0", "2.0"),
    release("connector-jdbc-core:4.1.0-2.2", "2.1 2.2 2.3"),
  ],
  elasticsearch: [release("sql-connector-elasticsearch7:3.0.1-1.17", "1.17")],
  kinesis: [release("connector-kinesis:4.3.0-1.19", "1.18 1.19")],
  "mysql-cdc": [
    release("sql-connector-mysql-cdc:3.2.1", "1.17 1.18 1.19"),
    release("sql-connector-mysql-cdc:3.5.0", "1.19 1.20"),
  ],
  "postgres-cdc": [
    release("sql-connector-postgres-cdc:3.2.1", "1.17 1.18 1.19"),
    release("sql-connector-postgres-cdc:3.5.0", "1.19 1.20"),
  ],
};

/** The libraries of which every release for a supported Flink is listed above. */
const COMPLETE = ["flink", "kafka", "jdbc"];

function jarsOf(artifacts: readonly string[]): Promise<string[]> {
  return jars(artifacts.map((artifact) => `org.apache.flink:flink-${artifact}`));
}

function dump(classpaths: readonly string[]): DumpedFactory[][] {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-factories-"));
  try {
    writeFileSync(join(folder, "classpaths"), classpaths.join("\n"));
    const args = [...QUICK_START, PROGRAM, join(folder, "classpaths")];
    const output = execFileSync("java", args, { encoding: "utf8", maxBuffer: Infinity });
    return output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as DumpedFactory[]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Kinesis has one factory for reading and one for writing. Only what both demand is required. */
function joined(a: DumpedFactory, b: DumpedFactory): DumpedFactory {
  const options = Object.entries({ ...a.options, ...b.options }).map(([key, option]) => {
    const required = a.options[key]?.required && b.options[key]?.required;
    return [key, { ...option, required }] as const;
  });
  return { name: a.name, roles: [...a.roles, ...b.roles], options: Object.fromEntries(options) };
}

function idOf({ name, roles }: DumpedFactory): string {
  return `${name}:${roles.some((role) => role.startsWith("file-"))}`;
}

function addRelease(merged: MergedFactory, version: string, { options }: DumpedFactory): void {
  const previous = merged.releases.at(-1);
  merged.releases.push(version);
  for (const [key, option] of Object.entries(options)) {
    const eras = (merged.options[key] ??= []);
    const last = eras.at(-1);
    if (last && last[1] === previous && JSON.stringify(last[2]) === JSON.stringify(option))
      eras.splice(-1, 1, [last[0], version, option]);
    else eras.push([version, version, option]);
  }
}

function serialize(factories: readonly MergedFactory[]): string {
  const libraries = Object.entries(LIBRARIES).map(([name, all]) => {
    const releases = all.map(({ version, flink }) => [version, flink]);
    return `"${name}":${JSON.stringify({ releases, isComplete: COMPLETE.includes(name) })}`;
  });
  const blocks = factories.map(({ options, ...head }) => {
    const lines = Object.entries(options).map(([key, eras]) => `"${key}":${JSON.stringify(eras)}`);
    return `${JSON.stringify(head).slice(0, -1)},"options":{\n${lines.join(",\n")}\n}}`;
  });
  return `{"libraries":{\n${libraries.join(",\n")}\n},\n"factories":[\n${blocks.join(",\n")}\n]}\n`;
}

async function main(): Promise<void> {
  const scans = Object.entries(LIBRARIES).flatMap(([library, releases]) =>
    releases.flatMap((each) => each.artifacts.map((artifact) => ({ library, artifact, ...each }))),
  );
  await jarsOf(scans.flatMap(({ artifact, support = [] }) => [artifact, ...support]));
  const classpaths: string[] = [];
  for (const { artifact, support = [], flink } of scans) {
    const engine = await tableClasspath(flink[0]?.startsWith("1.") ? "1.20" : "2.2");
    classpaths.push([...(await jarsOf([artifact, ...support])), ...engine].join(delimiter));
  }
  const factories = new Map<string, MergedFactory>();
  const dumps = dump(classpaths);
  scans.forEach(({ library, version }, index) => {
    const dumped = dumps[index] ?? [];
    for (const id of new Set(dumped.map(idOf))) {
      const factory = dumped.filter((each) => idOf(each) === id).reduce(joined);
      const { name, roles } = factory;
      const merged = factories.get(id) ?? { name, library, roles, releases: [], options: {} };
      factories.set(id, merged);
      addRelease(merged, version, factory);
    }
  });
  writeFileSync(TARGET, serialize([...factories.values()]));
  console.log([...factories.values()].map(({ name }) => name).join(" "));
}

void main();
