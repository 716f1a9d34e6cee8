import { unreadKeysOf } from "../../../engines/flink/connectors/option-keys";
import type { PlannedTable } from "../../../engines/flink/connectors/planned-table";
import { didYouMean } from "../../../options/near";
import { atKey } from "../../../options/setting";
import type { Report, Rule } from "../../rule";
import { eachPlan } from "./each-plan";
import { optionRenameFixes } from "./rename-fixes";

function* check(plan: PlannedTable): Iterable<Report> {
  for (const unread of unreadKeysOf(plan).filter(({ effect }) => effect === "ignored")) {
    const { setting, cause, meant } = unread;
    const fault =
      cause.kind === "file-format"
        ? `The ${cause.format.name} format has no option "${setting.key}", and the filesystem connector ignores it`
        : `"${setting.key}" is passed on unchecked, and the client ignores it`;
    yield {
      at: atKey(setting),
      message: fault + didYouMean(meant),
      fixes: () => optionRenameFixes(unread),
    };
  }
}

export const ignoredTableOption: Rule = {
  id: "flink/ignored-table-option",
  severity: "warning",
  docs: {
    summary: "Flink takes a table's option without a word, and nothing reads it.",
    why: "The filesystem connector does not check the keys under its format's prefix, so `csv.ignore-first-line` leaves the header as a row of data. Keys under `properties.` go to Kafka's client unchecked, and a misspelled one leaves the default in force.",
    example: {
      file: "tables.sql",
      flink: "1.20",
      bad: `CREATE TABLE orders (id BIGINT) WITH (
  'connector' = 'filesystem',
  'path' = '/data/orders',
  'format' = 'csv',
  'csv.field-delimeter' = ';'
);
`,
      good: `CREATE TABLE orders (id BIGINT) WITH (
  'connector' = 'filesystem',
  'path' = '/data/orders',
  'format' = 'csv',
  'csv.field-delimiter' = ';'
);
`,
    },
    fixes: "One for each near match. They are unsafe, because the option then takes effect.",
    limits:
      "A key that goes to a client is reported only if it looks like a typo of a known key. Parquet's options go to Hadoop, and are not judged.",
  },
  check: eachPlan(check),
};
