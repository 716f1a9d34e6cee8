// The tables that Flink SQL defines and uses, wherever the SQL stands.
import { locate, type Span } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { HOLE, mask } from "../../../documents/templates";
import { usesEngine } from "../../../project/engines";
import type { SourceFile } from "../../../project/workspace";
import { relocated } from "../../../syntax/sql/data-types";
import {
  type CreateTable,
  type TableStatement,
  tableStatementsIn,
} from "../../../syntax/sql/table-statements";
import { innerSpan, isTemplated, type SqlToken, sqlTokensIn } from "../../../syntax/sql/tokens";
import type { Problem } from "../../problem";
import { NOTHING, type Reading } from "../../setting";
import { flinkTableTest, isLookalike, mayNeedNoConnector } from "./dialect";
import { PlacedSql } from "./placed-sql";
import { replay } from "./replay";
import { reservedNamesIn, syntaxProblemsOf } from "./sql-problems";
import {
  type CreateStep,
  type OptionClause,
  type TablePath,
  type TableShape,
  type TableStep,
} from "./steps";

/** Some SQL of a file. */
export interface SqlText {
  readonly sql: Fragment;
  /** Where it is put together. */
  readonly span: Span;
  /** It is known to be for Flink, whatever it says. */
  readonly isFlink: boolean;
}

export interface SqlSteps {
  readonly steps: readonly TableStep[];
  readonly problems: readonly Problem[];
}

const NO_STEPS: SqlSteps = { steps: [], problems: [] };

function pathOf(parts: readonly SqlToken[]): TablePath {
  return parts.map(({ kind, text }) => (kind === "hole" || isTemplated(text) ? HOLE : text));
}

function shapeOf(placed: PlacedSql, table: CreateTable): TableShape {
  const { columns, primaryKey, watermark, isWhole, faults } = table.columns;
  const place = (span: Span): Span => placed.spanOf(span);
  const [timeStart, timeEnd] = [watermark?.path[0]?.start ?? 0, watermark?.path.at(-1)?.end ?? 0];
  const isListWhole = table.hasColumnList
    ? isWhole && faults.length === 0
    : table.like !== undefined;
  return {
    columns: columns.map(({ name, type, ...rest }) => ({
      ...rest,
      name: name.text,
      nameSpan: place(innerSpan(name)),
      type: type && relocated(type, place),
    })),
    hasAllColumns: !table.isFilled && table.rest === "none" && isListWhole,
    primaryKey: primaryKey && {
      span: place(primaryKey),
      columns: primaryKey.columns.map(({ text }) => text),
      isEnforced: primaryKey.isEnforced,
    },
    watermark: watermark && {
      span: place(watermark),
      column: watermark.path.map(({ text }) => text).join("."),
      columnSpan: place({ start: timeStart, end: timeEnd }),
    },
    partitionKeys: table.partitionKeys.map(({ text }) => text),
  };
}

function createStep(placed: PlacedSql, table: CreateTable, hasCatalog: boolean): CreateStep {
  const { path, options, like, rest } = table;
  const name = path.at(-1);
  const nameSpan = placed.spanOf(
    name ? innerSpan(name) : { start: table.start, end: table.start + "WITH".length },
  );
  const clause: OptionClause = options
    ? placed.clauseOf(options)
    : {
        span: nameSpan,
        medium: "sql",
        options: [],
        isOpen: false,
        edits: { add: () => undefined },
      };
  // A clause that stands alone may be followed by a LIKE where it is used.
  const isOpen = clause.isOpen || rest !== "none" || !name || mayNeedNoConnector(table, hasCatalog);
  return {
    kind: "create",
    path: pathOf(path),
    nameSpan,
    clause: { ...clause, isOpen },
    shape: shapeOf(placed, table),
    like: like && { path: pathOf(like.path), excluded: like.excluded },
    direction: table.isFilled ? "write" : undefined,
  };
}

function stepOf(placed: PlacedSql, statement: TableStatement, hasCatalog: boolean): TableStep {
  if (statement.kind === "create") return createStep(placed, statement, hasCatalog);
  const path = pathOf(statement.path);
  const clause = statement.options && placed.clauseOf(statement.options);
  if (statement.kind === "alter") {
    const { resets, newPath } = statement;
    return { kind: "alter", path, clause, resets, newPath: newPath && pathOf(newPath) };
  }
  const name = statement.path.at(-1);
  const span = placed.spanOf(name ? innerSpan(name) : { start: 0, end: 0 });
  return { kind: statement.kind, path, span, hint: clause, isOpen: statement.isOpen };
}

function problemsOf(placed: PlacedSql, statement: TableStatement): Problem[] {
  const inOptions = statement.options?.faults ?? [];
  if (statement.kind === "alter") return syntaxProblemsOf(placed, inOptions);
  if (statement.kind !== "create")
    return syntaxProblemsOf(placed, statement.fault ? [statement.fault] : inOptions);
  return [
    ...reservedNamesIn(placed, statement),
    ...syntaxProblemsOf(placed, [...statement.columns.faults, ...inOptions]),
  ];
}

/** `hasCatalog` tells that the code around the SQL may choose another catalog than the default. */
export function stepsInSql(file: SourceFile, text: SqlText, hasCatalog = false): SqlSteps {
  const { sql, span } = text;
  const tokens = sqlTokensIn(sql.text);
  const all = tableStatementsIn(sql.text, tokens);
  if (isLookalike(tokens, all)) return NO_STEPS;
  const usesFlink = (): boolean => usesEngine(file, "flink");
  const isFlinkTable = flinkTableTest(all, { isFlink: text.isFlink, usesFlink });
  const isFlink = text.isFlink || all.some((each) => each.kind === "create" && isFlinkTable(each));
  const namesCatalog = hasCatalog || tokens.some(({ code }) => code === "CATALOG");
  const placed = new PlacedSql(file, sql, span);
  // A definition that is not read still takes the place of an earlier one with its name.
  const own = all.map((each): TableStatement =>
    each.kind === "create" && !isFlinkTable(each) ? { kind: "drop", path: each.path } : each,
  );
  return {
    steps: own.map((each) => stepOf(placed, each, namesCatalog)),
    problems: isFlink ? own.flatMap((each) => problemsOf(placed, each)) : [],
  };
}

/** Reads a whole script, such as a file or a block of a manifest. */
export function readTablesInSql(file: SourceFile, text: SqlText): Reading {
  const { steps, problems } = stepsInSql(file, text);
  return { ...replay(file, steps), problems };
}

const MAY_HAVE_TABLES = /\bwith\s*\(\s*(?:['"]|--|\/\*)|'connector'|\/\*\+/i;
const FLINK_SCRIPT = /^\s*SET\s*'(?:execution|pipeline|table|parallelism|sql-client)\./im;

/** Returns a `.sql` file as SQL, with a hole for each character of a template's tags. */
export function scriptOf(file: SourceFile): SqlText {
  const masked = mask(file.text).text;
  const text = masked.replace(/ +/g, (blanks, at: number) =>
    file.text.slice(at, at + blanks.length).replace(/\S/g, HOLE),
  );
  const span = { start: 0, end: text.length };
  const quoting = { escape: (each: string) => each };
  const sql = new Fragment([{ kind: "plain", text, ...locate(file.path, span), quoting }]);
  return { sql, span, isFlink: FLINK_SCRIPT.test(text) };
}

export function readTablesInScript(file: SourceFile): Reading {
  const mayHaveTables = MAY_HAVE_TABLES.test(file.text) || FLINK_SCRIPT.test(file.text);
  return mayHaveTables ? readTablesInSql(file, scriptOf(file)) : NOTHING;
}
