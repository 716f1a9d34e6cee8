import { missingOptionsOf } from "../../../engines/flink/connectors/needs";
import type { PlannedTable } from "../../../engines/flink/connectors/planned-table";
import { atKey } from "../../../options/setting";
import { OPTION_MISSING } from "../../failure-messages";
import type { Report, Rule } from "../../rule";
import { eachPlan, placeIn } from "./each-plan";

function* check(plan: PlannedTable): Iterable<Report> {
  const missing = missingOptionsOf(plan);
  for (const by of new Set(missing.map((need) => need.by))) {
    const needs = missing.filter((need) => need.by === by);
    const keys = needs.map((need) => need.keys.join(" or ")).join(", and ");
    const when = needs.at(-1)?.when;
    yield {
      at: by ? atKey(by) : placeIn(plan.table),
      severity: plan.use ? "error" : "warning",
      message: `${by?.key ?? `This ${plan.connector ?? "Flink"} table`} needs ${keys}${when ? ` ${when}` : ""}`,
    };
  }
}

export const missingTableOption: Rule = {
  id: "flink/missing-table-option",
  severity: "error",
  failures: [...OPTION_MISSING, /A key prefix is not allowed when option/],
  docs: {
    summary: "A table lacks an option that its connector, its format or another option needs.",
    why: "Flink finds this out when the first query on the table is planned. Some needs depend on the direction: a Kafka table needs `properties.group.id` only to be read from its group's offsets, and `sink.transactional-id-prefix` only to be written exactly once.",
    example: {
      file: "tables.sql",
      flink: "1.20",
      bad: `CREATE TABLE orders (id BIGINT) WITH (
  'connector' = 'kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'format' = 'json',
  'scan.startup.mode' = 'timestamp'
);
SELECT * FROM orders;
`,
      good: `CREATE TABLE orders (id BIGINT) WITH (
  'connector' = 'kafka',
  'topic' = 'orders',
  'properties.bootstrap.servers' = 'broker:9092',
  'format' = 'json',
  'scan.startup.mode' = 'timestamp',
  'scan.startup.timestamp-millis' = '1700000000000'
);
SELECT * FROM orders;
`,
    },
    limits:
      "It is silent where a template, code or an unknown table may add options. For a table that its file does not use, only what both directions need is reported, as a warning, since a hint elsewhere may supply it.",
  },
  check: eachPlan(check),
};
