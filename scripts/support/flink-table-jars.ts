import { classpath } from "./maven";

/** The releases on which tables are planned, each with the connectors that were built for it. */
export const TABLE_ENGINES = {
  "1.20": { flink: "1.20.3", kafka: "3.4.0-1.20", jdbc: "3.3.0-1.20" },
  "2.2": { flink: "2.2.0", kafka: "5.0.0-2.2", jdbc: "4.1.0-2.2" },
} as const;

export type TableEngine = keyof typeof TABLE_ENGINES;

const MODULES = `table-api-java-bridge table-planner_2.12 table-runtime clients connector-base
  connector-files json csv avro`.split(/\s+/);

/** Returns the jars of Flink's planner, its formats, and the Kafka and JDBC connectors. */
export function tableClasspath(engine: TableEngine): Promise<string[]> {
  const { flink, kafka, jdbc } = TABLE_ENGINES[engine];
  const artifacts = [
    ...MODULES.map((module) => `${module}:${flink}`),
    `connector-kafka:${kafka}`,
    `connector-jdbc-core:${jdbc}`,
    `connector-jdbc-postgres:${jdbc}`,
  ];
  return classpath(artifacts.map((artifact) => `org.apache.flink:flink-${artifact}`));
}
