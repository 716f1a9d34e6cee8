// The artifacts that the library signatures are read from.
import { atLeast } from "../../server/src/base/version";
import { FLINK_RELEASES, type FlinkMinor, sparkArtifacts, type SparkMinor } from "./releases";

const MODULES = [
  ...["core", "annotations", "streaming-java", "runtime", "metrics-core", "cep", "json"],
  ...["connector-base", "connector-datagen", "connector-files", "file-sink-common"],
  ...["table-common", "table-api-java", "table-api-java-bridge", "avro"],
];

/**
 * The Kafka connector has releases of its own. A minor that is not listed takes the classes of the
 * nearest one that is.
 */
const KAFKA: Partial<Record<FlinkMinor, string>> = {
  "1.17": "3.1.0-1.17",
  "1.20": "3.4.0-1.20",
  "2.0": "4.0.1-2.0",
};

/**
 * Where not every module can be resolved at the usual patch release, another stands in: it has the
 * same public API.
 */
const COMPLETE_RELEASES: Partial<Record<FlinkMinor, string>> = {
  "1.20": "1.20.1",
  "2.0": "2.0.0",
  "2.1": "2.1.0",
};

export function flinkJars(minor: FlinkMinor): string[] {
  const release = COMPLETE_RELEASES[minor] ?? FLINK_RELEASES[minor];
  const modules = [
    ...MODULES,
    ...(atLeast(minor, "1.20") ? ["core-api"] : []),
    ...(atLeast(minor, "2.0") ? [] : ["java"]),
  ];
  const kafka = KAFKA[minor] ? [`org.apache.flink:flink-connector-kafka:${KAFKA[minor]}`] : [];
  return [...modules.map((module) => `org.apache.flink:flink-${module}:${release}`), ...kafka];
}

export function sparkJars(minor: SparkMinor): string[] {
  const modules = ["core", "sql", "catalyst", "streaming", "mllib-local", "mllib", "unsafe"];
  return sparkArtifacts(minor, [
    ...modules,
    ...(atLeast(minor, "3.5") ? ["sql-api", "common-utils"] : []),
  ]);
}

/** Where two releases of a library are listed, the newer comes first. */
export const OTHER_JARS = [
  "org.apache.avro:avro:1.11.4",
  "com.google.protobuf:protobuf-java:4.29.3",
  "com.google.protobuf:protobuf-java:3.25.5",
  "org.apache.hadoop:hadoop-common:3.3.6",
  "com.esotericsoftware:kryo:5.6.2",
  "com.esotericsoftware.kryo:kryo:2.24.0",
  "org.slf4j:slf4j-api:1.7.36",
  "com.google.guava:guava:33.4.0-jre",
  "joda-time:joda-time:2.12.7",
  "com.fasterxml.jackson.core:jackson-databind:2.18.2",
  "com.fasterxml.jackson.core:jackson-core:2.18.2",
  "org.apache.flink:flink-shaded-jackson:2.14.2-17.0",
  "com.alibaba:fastjson:1.2.83",
  "com.alibaba.fastjson2:fastjson2:2.0.53",
  "com.google.code.gson:gson:2.11.0",
  "org.json:json:20240303",
  "com.googlecode.json-simple:json-simple:1.1.1",
  "cn.hutool:hutool-json:5.8.32",
  "cn.hutool:hutool-core:5.8.32",
  "org.mongodb:bson:4.11.4",
  "org.apache.commons:commons-lang3:3.12.0",
  "org.apache.kafka:connect-api:3.4.0",
  "log4j:log4j:1.2.17",
  "org.apache.logging.log4j:log4j-api:2.24.3",
  "commons-logging:commons-logging:1.2",
  "org.apache.kafka:kafka-clients:3.4.0",
  "org.apache.flink:flink-csv:1.20.1",
  "org.apache.flink:flink-parquet:1.20.1",
  "org.apache.flink:flink-connector-kinesis:4.3.0-1.19",
  "org.apache.flink:flink-connector-debezium:3.2.1",
  "com.ververica:flink-connector-debezium:2.4.2",
];
