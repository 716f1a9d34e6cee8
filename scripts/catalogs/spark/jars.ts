// The jars that hold Spark's settings.
import { jars } from "../../support/maven";
import { SPARK_RELEASES, sparkArtifacts, type SparkMinor } from "../../support/releases";
import { sparkClasspath } from "../../support/spark-classpath";

const EXTRA_MODULES = [
  "hive",
  "streaming",
  "kubernetes",
  "yarn",
  "sql-kafka-0-10",
  "avro",
  "connect",
];

/**
 * Another patch of the same minor, where a module's own could not be had. `null` where none could.
 */
const OTHER_PATCHES: Record<SparkMinor, Record<string, string | null>> = {
  "3.3": { kubernetes: null, connect: null },
  "3.4": { kubernetes: null, yarn: "3.4.3", avro: "3.4.3", connect: "3.4.0" },
  "3.5": { kubernetes: "3.5.5", yarn: "3.5.9", connect: "3.5.7" },
  "4.0": { connect: null },
  "4.1": { connect: null },
  "4.2": { connect: null },
  "4.3": { connect: null },
};

/** The modules whose keys a minor takes from its nearest neighbour. */
export function missingModules(minor: SparkMinor): string[] {
  return EXTRA_MODULES.filter((module) => OTHER_PATCHES[minor][module] === null);
}

/**
 * Spark SQL with all that it needs, then the other modules alone: their settings load without their
 * dependencies.
 */
export async function sparkJars(minor: SparkMinor): Promise<string[]> {
  const [release] = SPARK_RELEASES[minor];
  const extras = EXTRA_MODULES.filter((module) => !missingModules(minor).includes(module)).flatMap(
    (module) =>
      sparkArtifacts(minor, [module]).map((coordinate) =>
        coordinate.replace(release, OTHER_PATCHES[minor][module] ?? release),
      ),
  );
  // The Hive module asks this jar for the version of Hive that Spark ships with.
  const hive = `org.apache.hive:hive-common:${minor.startsWith("3.") ? "2.3.9" : "2.3.10"}`;
  return [...(await sparkClasspath(minor, ["sql"])), ...(await jars([...extras, hive]))];
}
