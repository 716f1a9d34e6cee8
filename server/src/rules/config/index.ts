import type { Rule } from "../rule";
import { FLINK_RULES } from "./flink";
import { FLINK_CONNECTOR_RULES } from "./flink-connectors";
import { HADOOP_RULES } from "./hadoop";
import { KEYS_RULES } from "./keys";
import { LOADING_RULES } from "./loading";
import { SPARK_RULES } from "./spark";

export const CONFIG_RULES: readonly Rule[] = [
  ...LOADING_RULES,
  ...KEYS_RULES,
  ...FLINK_RULES,
  ...FLINK_CONNECTOR_RULES,
  ...SPARK_RULES,
  ...HADOOP_RULES,
];
