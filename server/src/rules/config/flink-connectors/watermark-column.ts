import { precisionOf } from "../../../engines/flink/connectors/column-types";
import type { Table } from "../../../options/table";
import type { Report, Rule } from "../../rule";
import { eachTable, placeIn } from "./each-plan";

const MAX_PRECISION = 3;

function* check(table: Table): Iterable<Report> {
  const { watermark, columns, hasAllColumns } = table;
  if (!watermark || watermark.isInherited || watermark.column.includes(".")) return;
  const at = placeIn(table, watermark.columnSpan);
  const column = columns.find(({ name }) => name === watermark.column);
  if (!column && hasAllColumns)
    yield {
      at,
      message: `The watermark is for ${watermark.column}, which is no column of the table`,
    };
  if (!column?.type?.name) return;
  const { type } = column;
  const isTimestamp = type.name === "TIMESTAMP" || type.name === "TIMESTAMP_LTZ";
  if (isTimestamp && precisionOf(type) <= MAX_PRECISION) return;
  const shown = isTimestamp ? `${type.name}(${precisionOf(type)})` : type.name;
  yield {
    at,
    message: `${column.name} is ${shown}, and a watermark needs TIMESTAMP or TIMESTAMP_LTZ with a precision of at most 3`,
  };
}

export const watermarkColumn: Rule = {
  id: "flink/watermark-column",
  severity: "error",
  failures: [/Invalid data type of time field for watermark definition/],
  docs: {
    summary: "A watermark is declared for a column that is no timestamp of at most three digits.",
    why: "Flink refuses the `CREATE TABLE` unless the column is a `TIMESTAMP` or a `TIMESTAMP_LTZ` with a precision from 0 to 3. A bare `TIMESTAMP` has the precision 6. For a number of milliseconds, add a computed column with `TO_TIMESTAMP_LTZ(millis, 3)`.",
    example: {
      file: "tables.sql",
      flink: "1.20",
      bad: `CREATE TABLE orders (placed TIMESTAMP, WATERMARK FOR placed AS placed) WITH (
  'connector' = 'datagen'
);
`,
      good: `CREATE TABLE orders (placed TIMESTAMP(3), WATERMARK FOR placed AS placed) WITH (
  'connector' = 'datagen'
);
`,
    },
    limits: "The types of computed columns are not known, and fields of rows are not judged.",
  },
  check: eachTable(check),
};
