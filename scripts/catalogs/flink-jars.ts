// The jars that Flink's catalog is read from.
import { classpath, jars } from "../support/maven";
import { FLINK_RELEASES, type FlinkMinor, flinkArtifacts } from "../support/releases";

type Releases = Partial<Record<FlinkMinor, string | null>>;

const FIRST_PATCHES = {
  "1.19": "1.19.0",
  "1.20": "1.20.0",
  "2.0": "2.0.0",
  "2.1": "2.1.0",
  "2.2": "2.2.0",
};
const TABLE = { "1.20": "1.20.3" };
const REPORTER = {
  ...FIRST_PATCHES,
  "1.17": "1.17.1",
  "1.19": "1.19.1",
  "2.1": "2.3.0",
  "2.2": "2.3.0",
};
const SELDOM = { ...REPORTER, "1.17": "1.17.0", "1.18": "1.18.0", "1.19": "1.20.0" };

/**
 * Each module, with the releases that stand in where the minor's own could not be resolved; null
 * where it does not exist. A missing minor is filled by a later one, so that no real key counts as
 * unknown.
 */
const MODULES: Record<string, Releases> = {
  core: {},
  runtime: {},
  "streaming-java": {},
  clients: {},
  cep: {},
  "dstl-dfs": { "1.17": "1.18.1" },
  "statebackend-rocksdb": {},
  "statebackend-forst": {
    "1.17": null,
    "1.18": null,
    "1.19": null,
    "1.20": null,
    "2.0": "2.0.0",
    "2.1": "2.2.0",
  },
  "table-common": {},
  "table-api-java": TABLE,
  "table-runtime": TABLE,
  "table-planner_2.12": TABLE,
  "sql-client": FIRST_PATCHES,
  "sql-gateway": { ...FIRST_PATCHES, "1.19": "1.19.1" },
  "sql-gateway-api": { ...FIRST_PATCHES, "2.1": "2.3.0", "2.2": "2.3.0" },
  python: FIRST_PATCHES,
  kubernetes: { ...FIRST_PATCHES, "1.19": "1.19.1", "1.20": "1.20.1" },
  yarn: { ...FIRST_PATCHES, "1.19": "1.19.1", "1.20": "1.20.1" },
  "gs-fs-hadoop": SELDOM,
  "metrics-prometheus": REPORTER,
  "metrics-influxdb": REPORTER,
  "metrics-datadog": REPORTER,
};

/**
 * The enums of the state backends' options are those of their native libraries, and the planner is
 * partly Scala.
 */
function librariesOf(minor: FlinkMinor): string[] {
  const native = minor.startsWith("1.")
    ? ["frocksdbjni:6.20.3-ververica-2.0"]
    : ["frocksdbjni:8.10.0-ververica-1.0", "forstjni:0.1.8"];
  return [
    ...native.map((artifact) => `com.ververica:${artifact}`),
    "org.scala-lang:scala-library:2.12.18",
  ];
}

const OPERATOR = [
  "autoscaler:1.10.0",
  "kubernetes-operator:1.7.0",
  "kubernetes-operator-api:1.7.0",
].map((artifact) => `org.apache.flink:flink-${artifact}`);

const OPERATOR_LIBRARIES = [
  "io.javaoperatorsdk:operator-framework-core:4.4.4",
  "io.fabric8:kubernetes-model-core:6.8.1",
];

export interface Jars {
  /** Those that hold options. */
  readonly scanned: string[];
  /** What loading their classes needs besides. */
  readonly support: string[];
}

export async function flinkJars(minor: FlinkMinor): Promise<Jars> {
  const coordinates = Object.entries(MODULES).flatMap(
    ([module, { [minor]: release = FLINK_RELEASES[minor] }]) =>
      release ? [`org.apache.flink:flink-${module}:${release}`] : [],
  );
  const all = await jars([...coordinates, ...librariesOf(minor)]);
  return {
    scanned: all.slice(0, coordinates.length),
    support: [...all.slice(coordinates.length), ...(await flinkRuntime(minor))],
  };
}

export async function operatorJars(): Promise<Jars> {
  return {
    scanned: await jars(OPERATOR),
    support: [...(await jars(OPERATOR_LIBRARIES)), ...(await flinkRuntime("1.18"))],
  };
}

function flinkRuntime(minor: FlinkMinor): Promise<string[]> {
  return classpath(flinkArtifacts(minor, ["streaming-java", "clients"]));
}
