// The types of columns that a format or a database refuses.
import type { TableFormat } from "../../../options/flink-connectors/catalog";
import type { TableColumn } from "../../../options/table";
import type { FlinkSqlType } from "../../../syntax/sql/data-types";
import { TEXTS } from "./datagen";
import type { PlannedTable } from "./planned-table";

export interface RefusedColumn {
  readonly column: TableColumn;
  /** The column's type, or the part of it that is refused. */
  readonly type: FlinkSqlType;
  /** Who refuses it, such as "The avro format". */
  readonly by: string;
  /** What is refused, and what to do about it. */
  readonly what: string;
}

/** Returns what is refused of a type itself. `depth` counts the types around it. */
type TypeJudge = (type: FlinkSqlType, depth: number) => string | undefined;

const DEFAULT_PRECISION = 6;
const NESTING = ["ARRAY", "ROW", "MAP", "MULTISET"];
const NOT_RAW = [...NESTING, "DECIMAL", "DATE", "TIME", "TIMESTAMP", "TIMESTAMP_LTZ"];

export function precisionOf({ name, parameters }: FlinkSqlType): number {
  return parameters[0] ?? (name === "TIME" ? 0 : DEFAULT_PRECISION);
}

const stringKeysOnly: TypeJudge = ({ name, children: [key] }) => {
  const isKeyed = name === "MAP" || name === "MULTISET";
  return isKeyed && key && key.type.name !== "" && !TEXTS.includes(key.type.name)
    ? `a ${name} whose keys are ${key.type.name}; they must be strings`
    : undefined;
};

const csv: TypeJudge = ({ name }, depth) => {
  if (name === "MAP" || name === "MULTISET") return name;
  return depth > 0 && NESTING.includes(name) ? `${name} inside another ARRAY or ROW` : undefined;
};

function avro(plan: PlannedTable, { prefix }: TableFormat): TypeJudge {
  const key = `${prefix}timestamp_mapping.legacy`;
  const hasOption = plan.catalog.options.has(key);
  const isLegacy = !hasOption || plan.choice(key) === "true";
  const advice = hasOption ? ` unless ${key} is false` : "";
  return (type, depth) => {
    const { name } = type;
    const precision = precisionOf(type);
    if (name === "TIMESTAMP_LTZ" && isLegacy) return name + advice;
    if (name.startsWith("TIMESTAMP") && precision > DEFAULT_PRECISION)
      return `${name}(${precision}); the precision is too high`;
    if (name === "TIMESTAMP" && precision > 3 && isLegacy) return `${name}(${precision})${advice}`;
    return stringKeysOnly(type, depth);
  };
}

/** The dialect checks the columns' own types. Only a source also builds its converters at once. */
function postgres({ isRead }: PlannedTable): TypeJudge {
  return (type, depth) => {
    const { name } = type;
    if (depth > 0 && !isRead) return undefined;
    if (["MAP", "MULTISET", "ROW"].includes(name) || (name === "TIMESTAMP_LTZ" && isRead))
      return name;
    const precision = precisionOf(type);
    const isOutOfRange = name === "TIMESTAMP" && (precision < 1 || precision > DEFAULT_PRECISION);
    return isOutOfRange && depth === 0 ? `${name}(${precision}); it takes 1 to 6` : undefined;
  };
}

function judgeOf(plan: PlannedTable, format: TableFormat): TypeJudge | undefined {
  if (!format.factory) return undefined;
  if (format.name.endsWith("json")) return stringKeysOnly;
  // A sink of avro files derives its schema only once the job runs.
  const isDerivedLater = plan.connector === "filesystem" && !plan.isRead;
  if (format.name === "avro") return isDerivedLater ? undefined : avro(plan, format);
  if (format.name === "raw") return ({ name }) => (NOT_RAW.includes(name) ? name : undefined);
  return format.name === "csv" ? csv : undefined;
}

/** Returns the columns that are sure to go through a format. */
export function columnsThrough(plan: PlannedTable, format: TableFormat): TableColumn[] {
  const { table, physicalColumns } = plan;
  const keys =
    plan.connector === "upsert-kafka" ? table.primaryKey?.columns : plan.list("key.fields");
  if (format.key === "key.format")
    return physicalColumns.filter(({ name }) => keys?.includes(name));
  if (!plan.catalog.options.has("value.fields-include"))
    return physicalColumns.filter(({ name }) => !table.partitionKeys.includes(name));
  const hasNoKey = plan.connector === "kafka" && plan.lacks("key.fields");
  if (hasNoKey || plan.choice("value.fields-include") === "all") return physicalColumns;
  return keys ? physicalColumns.filter(({ name }) => !keys.includes(name)) : [];
}

function firstRefused(
  type: FlinkSqlType,
  judge: TypeJudge,
  depth: number,
): { type: FlinkSqlType; what: string } | undefined {
  const what = judge(type, depth);
  if (what !== undefined) return { type, what };
  return type.children.map((child) => firstRefused(child.type, judge, depth + 1)).find(Boolean);
}

function refusedAmong(
  columns: readonly TableColumn[],
  judge: TypeJudge,
  by: string,
): RefusedColumn[] {
  return columns.flatMap((column) => {
    const refused = column.type && firstRefused(column.type, judge, 0);
    return refused ? [{ column, by, ...refused }] : [];
  });
}

export function refusedTypesOf(plan: PlannedTable): RefusedColumn[] {
  if (plan.connector === "jdbc" && plan.text("url")?.startsWith("jdbc:postgresql:"))
    return refusedAmong(plan.physicalColumns, postgres(plan), "The PostgreSQL dialect");
  return plan.catalog.formats.flatMap((format) => {
    const judge = judgeOf(plan, format);
    const by = `The ${format.name} format`;
    return judge ? refusedAmong(columnsThrough(plan, format), judge, by) : [];
  });
}
