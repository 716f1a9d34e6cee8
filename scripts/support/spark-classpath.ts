import { classpath } from "./maven";
import { sparkArtifacts, type SparkMinor } from "./releases";

/**
 * Another patch of the Hadoop client. Spark 4.1 asks for 3.4.2, whose parent POM cannot always be
 * had.
 */
const HADOOP_CLIENTS: Partial<Record<SparkMinor, string>> = { "4.1": "3.4.3" };

/** The jars of Spark's modules, and of all that they need at run time. */
export function sparkClasspath(
  minor: SparkMinor,
  modules: readonly string[],
  scala?: string,
): Promise<string[]> {
  const hadoop = HADOOP_CLIENTS[minor];
  const pinned = hadoop
    ? ["api", "runtime"].map((part) => `org.apache.hadoop:hadoop-client-${part}:${hadoop}`)
    : [];
  return classpath(sparkArtifacts(minor, modules, scala), pinned);
}
