import { FLINK_CONNECTOR_RULES } from "../../server/src/rules/config/flink-connectors";
import { KEYS_RULES } from "../../server/src/rules/config/keys";

/** All rules on a table's options, so that a fault which is reported twice fails a test. */
export const TABLE_RULES = { flink: "1.20", rules: [...FLINK_CONNECTOR_RULES, ...KEYS_RULES] };

const BROKER = "'topic' = 'a', 'properties.bootstrap.servers' = 'b:9092'";

export const KAFKA = `'connector' = 'kafka', ${BROKER}`;
export const UPSERT_KAFKA = `'connector' = 'upsert-kafka', ${BROKER}, 'key.format' = 'json', 'value.format' = 'json'`;

export function pomWith(artifact: string, version: string) {
  const dependency = `<groupId>org.apache.flink</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  return `<project><dependencies><dependency>${dependency}</dependency></dependencies></project>`;
}
