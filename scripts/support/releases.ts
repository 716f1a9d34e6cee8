/** The patch release that stands for each supported Flink minor, oldest first. */
export const FLINK_RELEASES = {
  "1.17": "1.17.2",
  "1.18": "1.18.1",
  "1.19": "1.19.3",
  "1.20": "1.20.5",
  "2.0": "2.0.2",
  "2.1": "2.1.3",
  "2.2": "2.2.1",
  "2.3": "2.3.0",
} as const;

export type FlinkMinor = keyof typeof FLINK_RELEASES;

/**
 * The Maven coordinates of Flink's own modules: `flinkArtifacts("1.20", ["core"])` names flink-core
 * 1.20.5.
 */
export function flinkArtifacts(minor: FlinkMinor, modules: readonly string[]): string[] {
  return modules.map((module) => `org.apache.flink:flink-${module}:${FLINK_RELEASES[minor]}`);
}

/**
 * The patch release that stands for each supported Spark minor, and the Scala version of its
 * default build.
 */
export const SPARK_RELEASES = {
  "3.3": ["3.3.1", "2.12"],
  "3.4": ["3.4.4", "2.12"],
  "3.5": ["3.5.10", "2.12"],
  "4.0": ["4.0.5", "2.13"],
  "4.1": ["4.1.4", "2.13"],
  "4.2": ["4.2.1", "2.13"],
  "4.3": ["4.3.0", "2.13"],
} as const;

export type SparkMinor = keyof typeof SPARK_RELEASES;

/**
 * The Maven coordinates of Spark's own modules: `sparkArtifacts("3.5", ["core"])` names
 * spark-core_2.12 3.5.10.
 */
export function sparkArtifacts(
  minor: SparkMinor,
  modules: readonly string[],
  scala: string = SPARK_RELEASES[minor][1],
): string[] {
  const [release] = SPARK_RELEASES[minor];
  return modules.map((module) => `org.apache.spark:spark-${module}_${scala}:${release}`);
}
