import { columnsThrough, refusedTypesOf } from "../../../engines/flink/connectors/column-types";
import type { PlannedTable } from "../../../engines/flink/connectors/planned-table";
import type { FlinkSqlType } from "../../../syntax/sql/data-types";
import type { Report, Rule } from "../../rule";
import { eachPlan, placeIn } from "./each-plan";

/** Types of other databases and languages, each with Flink's name for it. */
const FOREIGN_TYPES = new Map([
  ...["TEXT", "LONGTEXT", "VARCHAR2", "NVARCHAR", "CLOB"].map((name) => [name, "STRING"] as const),
  ["LONG", "BIGINT"],
  ["SHORT", "SMALLINT"],
  ["BOOL", "BOOLEAN"],
  ["DATETIME", "TIMESTAMP(3)"],
  ["NUMBER", "DECIMAL"],
  ["BLOB", "BYTES"],
]);

function partsOf(type: FlinkSqlType): FlinkSqlType[] {
  return [type, ...type.children.flatMap((child) => partsOf(child.type))];
}

function* check(plan: PlannedTable): Iterable<Report> {
  const { table } = plan;
  for (const { type, isInherited } of table.columns) {
    for (const part of type && !isInherited ? partsOf(type) : []) {
      const instead = FOREIGN_TYPES.get(part.name);
      if (instead)
        yield {
          at: placeIn(table, part),
          message: `Flink has no type ${part.name}; use ${instead}`,
        };
    }
  }
  for (const { column, type, by, what } of refusedTypesOf(plan))
    yield {
      at: placeIn(table, type, column.isInherited),
      message: `${by} refuses the column ${column.name}: it cannot take ${what}`,
    };
  for (const format of plan.catalog.formats.filter(({ name }) => name === "raw")) {
    const [, second, ...more] = columnsThrough(plan, format);
    if (second)
      yield {
        at: placeIn(table, second.nameSpan, second.isInherited),
        message: `The raw format takes a single column, and gets ${more.length + 2}`,
      };
  }
}

export const columnType: Rule = {
  id: "flink/column-type",
  severity: "error",
  failures: [
    /Unknown identifier '(\w+)'/,
    /The '(raw)' format only supports single physical column/,
    /dialect doesn't support type: |precision range \[\d+, \d+\] supported by \w+ dialect/,
    /Exception: Unsupported (?:to derive Schema for )?type(?::| ')/,
    /format doesn't support non-string as key type of map/,
    /Only simple types are supported in the second level nesting/,
    /Avro does not support \w+ type with precision/,
  ],
  docs: {
    summary: "A column has a type that Flink, the table's format or its database refuses.",
    why: "Flink has no `TEXT` or `LONG`. By default avro refuses `TIMESTAMP_LTZ` and a `TIMESTAMP` with more than three digits, which a bare `TIMESTAMP` has. json needs strings as the keys of a `MAP`, csv has no `MAP`, and raw takes a single column.",
    example: {
      file: "tables.sql",
      flink: "1.20",
      bad: `CREATE TABLE orders (id BIGINT, placed TIMESTAMP) WITH (
  'connector' = 'kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'format' = 'avro'
);
`,
      good: `CREATE TABLE orders (id BIGINT, placed TIMESTAMP(3)) WITH (
  'connector' = 'kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'format' = 'avro'
);
`,
    },
    limits:
      "Of the databases, only PostgreSQL is judged. A query that leaves the column out may be planned, where the connector reads only the columns that it needs.",
  },
  check: eachPlan(check),
};
