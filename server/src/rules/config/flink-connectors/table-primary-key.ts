import type { PlannedTable } from "../../../engines/flink/connectors/planned-table";
import { CHANGELOG_FORMATS } from "../../../options/flink-connectors/additions";
import type { Report, Rule } from "../../rule";
import { eachPlan, placeIn } from "./each-plan";

function* check(plan: PlannedTable): Iterable<Report> {
  const { table, connector, valueFormat } = plan;
  const { primaryKey, hasAllColumns } = table;
  if (!primaryKey) {
    if (connector === "upsert-kafka" && hasAllColumns && (plan.use || !table.isPattern))
      yield {
        at: placeIn(table),
        message: "An upsert-kafka table needs a primary key: add PRIMARY KEY (...) NOT ENFORCED",
      };
    return;
  }
  const at = placeIn(table, primaryKey.span, primaryKey.isInherited);
  if (primaryKey.isEnforced && !primaryKey.isInherited)
    yield { at, message: "Flink takes a primary key only with NOT ENFORCED after it" };
  const names = plan.physicalColumns.map(({ name }) => name);
  const stranger = primaryKey.columns.find((name) => !names.includes(name));
  if (stranger !== undefined && hasAllColumns)
    yield { at, message: `The primary key names ${stranger}, which is no physical column` };
  if (connector === "kafka" && valueFormat && !CHANGELOG_FORMATS.includes(valueFormat.name))
    yield {
      at,
      message: `A kafka table with the ${valueFormat.name} format cannot have a primary key; use upsert-kafka or a changelog format`,
    };
}

export const tablePrimaryKey: Rule = {
  id: "flink/table-primary-key",
  severity: "error",
  failures: [
    /tables require to define a PRIMARY KEY constraint/,
    /doesn't support defining PRIMARY KEY constraint on the table/,
    /Flink doesn't support ENFORCED mode for PRIMARY KEY constraint/,
    /Primary key column '([^']+)' is not defined in the schema/,
    /Could not create a PRIMARY KEY with column '([^']+)'/,
  ],
  docs: {
    summary: "A table's primary key does not fit its connector or its columns.",
    why: "`upsert-kafka` needs a primary key, and `kafka` refuses one unless its format is a changelog. Flink never checks that keys are unique, so it takes a primary key only with `NOT ENFORCED`, and only on physical columns.",
    example: {
      file: "tables.sql",
      flink: "1.20",
      bad: `CREATE TABLE orders (id BIGINT, total DOUBLE) WITH (
  'connector' = 'upsert-kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'key.format' = 'json',
  'value.format' = 'json'
);
`,
      good: `CREATE TABLE orders (id BIGINT, total DOUBLE, PRIMARY KEY (id) NOT ENFORCED) WITH (
  'connector' = 'upsert-kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'key.format' = 'json',
  'value.format' = 'json'
);
`,
    },
    limits:
      "It is silent where a part of the columns is templated or comes from an unknown table, and for formats that the catalogs do not list.",
  },
  check: eachPlan(check),
};
