import type { PlannedTable } from "../../../engines/flink/connectors/planned-table";
import { CHANGELOG_FORMATS } from "../../../options/flink-connectors/additions";
import { slipsOf } from "../../../options/flink-connectors/slips";
import { didYouMean } from "../../../options/near";
import type { Report, Rule } from "../../rule";
import { eachPlan, placeIn } from "./each-plan";

const KAFKA = "topic partition headers leader-epoch offset timestamp timestamp-type".split(" ");
const FILES = ["file.path", "file.name", "file.size", "file.modification-time"];

const READABLE = new Map<string | undefined, readonly string[]>([
  ["kafka", KAFKA],
  ["upsert-kafka", KAFKA],
  ["filesystem", FILES],
  ...["datagen", "jdbc", "print", "blackhole"].map((name) => [name, []] as const),
]);

function writable(plan: PlannedTable): string[] {
  if (!plan.connector?.endsWith("kafka")) return [];
  return ["headers", "timestamp", ...(plan.isBefore("3.3") ? [] : ["topic"])];
}

/** Of the listed formats, only the changelogs have metadata. Kafka puts `value.` before its keys. */
function mayBeOfFormat({ catalog, connector, valueFormat }: PlannedTable, key: string): boolean {
  if (!catalog.options.has("format") && !catalog.options.has("value.format")) return false;
  const mayHaveMetadata = !valueFormat || CHANGELOG_FORMATS.includes(valueFormat.name);
  return mayHaveMetadata && (connector === "filesystem" || key.startsWith("value."));
}

function* check(plan: PlannedTable): Iterable<Report> {
  const { table, connector = "", catalog } = plan;
  const readable = READABLE.get(connector);
  if (!readable || !plan.use || !catalog.connector?.isListed) return;
  for (const { metadataKey: key, isVirtual, name, nameSpan, isInherited } of table.columns) {
    if (key === undefined) continue;
    const at = placeIn(table, nameSpan, isInherited);
    const isUnknown = !readable.includes(key) && !mayBeOfFormat(plan, key);
    if (plan.isRead && isUnknown)
      yield {
        at,
        message: `The ${connector} connector has no metadata "${key}"${didYouMean(slipsOf(key, readable, 1))}`,
      };
    if (plan.isWritten && !isVirtual && !writable(plan).includes(key))
      yield {
        at,
        message: `The ${connector} connector cannot write the metadata "${key}"; declare ${name} as VIRTUAL`,
      };
  }
}

export const metadataColumn: Rule = {
  id: "flink/metadata-column",
  severity: "error",
  failures: [
    /Invalid metadata key '([^']+)' in column '([^']+)'/,
    /declares (?:persistable )?metadata columns, but the underlying/,
  ],
  docs: {
    summary: "A metadata column names something that the connector cannot read or write.",
    why: "Each connector has a fixed list of metadata. Most of it can only be read, so a table that is written needs `VIRTUAL` on such a column.",
    example: {
      file: "tables.sql",
      flink: "1.20",
      bad: `CREATE TABLE orders (id BIGINT, place BIGINT METADATA FROM 'offset') WITH (
  'connector' = 'kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'format' = 'json'
);
INSERT INTO orders (id) VALUES (1);
`,
      good: `CREATE TABLE orders (id BIGINT, place BIGINT METADATA FROM 'offset' VIRTUAL) WITH (
  'connector' = 'kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'format' = 'json'
);
INSERT INTO orders (id) VALUES (1);
`,
    },
    limits:
      "The metadata of formats, and of the CDC, Elasticsearch and Kinesis connectors, is not judged. A table is judged only where its file reads or writes it.",
  },
  check: eachPlan(check),
};
