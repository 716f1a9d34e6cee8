// Tells Flink's table definitions from those of other engines. Only Flink's grammar wants each key
// of `WITH` in single quotes, but a few products borrow it and have options of their own.
import type { SqlToken } from "../../../syntax/sql/tokens";
import type { CreateTable, TableStatement } from "../../../syntax/sql/table-statements";

/** Confluent Cloud's and Arroyo's. */
const FOREIGN_KEY =
  /^(?:changelog\.mode$|kafka\.(?:retention|cleanup-policy|max-message|compaction|consumer\.isolation|producer\.compression)|confluent[.-]|[\w-]+\.connection$|bootstrap_servers$|connectors$)/;
const FOREIGN_VALUE = /^(?:confluent(?:-\w+)?|(?:avro|json|proto)(?:-debezium)?-registry)$/;
const CONFLUENT_SETTING =
  /^(?:sql\.(?:current-|state-ttl|tables\.|local-time-zone)|client\.statement-name)/;

/** A table of a catalog such as Paimon or Iceberg needs no connector, and has none of these. */
const CONNECTOR_KEY =
  /^(?:(?:co?n+ec?t[oe]r|conenctor|connecotr)\s*|topic|properties\.bootstrap\.servers|table-name|rows-per-second)$/i;

/** What is known of the place where some SQL stands. */
export interface SqlOrigin {
  /** It is handed to Flink, or it has Flink's settings. */
  readonly isFlink: boolean;
  readonly usesFlink: () => boolean;
}

function connectorKeyOf({ options }: CreateTable): SqlToken | undefined {
  return options?.pairs.find(({ key }) => key.text === "connector")?.key;
}

function isOfOtherProduct({ options }: CreateTable): boolean {
  return (options?.pairs ?? []).some(
    ({ key, value }) =>
      FOREIGN_KEY.test(key.text) ||
      (/^connector$|format$/.test(key.text) && FOREIGN_VALUE.test(value.text)),
  );
}

function definitionsAmong(statements: readonly TableStatement[]): CreateTable[] {
  return statements.filter((statement) => statement.kind === "create");
}

/** Tells whether some SQL is for a product that only looks like Flink. */
export function isLookalike(
  tokens: readonly SqlToken[],
  statements: readonly TableStatement[],
): boolean {
  return (
    definitionsAmong(statements).some(isOfOtherProduct) ||
    tokens.some(
      ({ text }, i) =>
        text === "$rowtime" || (tokens[i - 1]?.code === "SET" && CONFLUENT_SETTING.test(text)),
    )
  );
}

/** A definition whose `WITH` comes from a helper is known by the columns that databases lack. */
function hasStreamColumns({ columns: { columns, watermark } }: CreateTable): boolean {
  const hasString = columns.some(({ type }) => type?.name === "STRING");
  return watermark !== undefined || (hasString && columns.some(({ kind }) => kind !== "physical"));
}

/** Tells whether a definition is Flink's, whatever stands around it. */
function showsFlink(table: CreateTable, { usesFlink }: SqlOrigin): boolean {
  const kind = connectorKeyOf(table)?.kind;
  if (!table.options && table.rest === "hole") return hasStreamColumns(table) && usesFlink();
  return (
    table.rest !== "foreign" && (kind === "string" || (kind === "double-quoted" && usesFlink()))
  );
}

/** Returns the test for the definitions of one script or string. */
export function flinkTableTest(
  statements: readonly TableStatement[],
  origin: SqlOrigin,
): (table: CreateTable) => boolean {
  const isFlink =
    origin.isFlink || definitionsAmong(statements).some((each) => showsFlink(each, origin));
  return (table) => {
    if (showsFlink(table, origin)) return true;
    if (table.rest === "foreign") return false;
    const keys = table.options?.pairs.map(({ key }) => key) ?? [];
    const isQuoted = keys.length > 0 && keys.every(({ kind }) => kind === "string");
    if (isQuoted && keys.some(({ text }) => CONNECTOR_KEY.test(text))) return true;
    // A plain definition may be meant for the database that a job reads.
    const isPlain = !isQuoted && !connectorKeyOf(table) && !table.like && table.rest !== "hole";
    return isFlink && !isPlain;
  };
}

/** Tells whether a catalog, or the factories of an older kind, may give a table its connector. */
export function mayNeedNoConnector(table: CreateTable, hasCatalog: boolean): boolean {
  const inheritsOptions = table.like !== undefined && !table.like.excluded.has("OPTIONS");
  if (connectorKeyOf(table) !== undefined || inheritsOptions) return false;
  const keys = table.options?.pairs.map(({ key }) => key.text) ?? [];
  const isLegacy = keys.includes("connector.type");
  return (
    hasCatalog || isLegacy || table.path.length > 2 || !keys.some((key) => CONNECTOR_KEY.test(key))
  );
}
