// The Flink tables of a Java, Scala or Python file: in strings of SQL, and in descriptors.
import { addTo } from "../../../base/memo";
import { isCode, mentionsRareName, tokensOf } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { fragmentOf } from "../../../semantic/strings";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import type { Problem } from "../../problem";
import { NOTHING, type Reading } from "../../setting";
import { DESCRIPTOR_FACTORIES, descriptorsIn, usesByNameIn } from "./descriptors";
import { type SqlText, stepsInSql } from "./in-sql";
import { replay } from "./replay";
import { sqlStringsIn } from "./sql-strings";
import type { TableStep } from "./steps";

const RUNNERS = [
  "executeSql",
  "execute_sql",
  "sqlQuery",
  "sql_query",
  "explainSql",
  "explain_sql",
  "addInsertSql",
  "add_insert_sql",
];
const ENTRIES = new NameSet([...RUNNERS, ...DESCRIPTOR_FACTORIES]);
const DESCRIPTORS = new NameSet(DESCRIPTOR_FACTORIES);
const ENVIRONMENTS = new NameSet(["TableEnvironment", "StreamTableEnvironment"]);
const CATALOG_CALLS = new NameSet(["useCatalog", "use_catalog", "withBuiltInCatalogName"]);
const CONFLUENT = new NameSet(["ConfluentSettings", "ConfluentTableDescriptor", "ConfluentTools"]);
const CONNECTOR_OPTION = /'connector\\?'\s*=/;
const TABLE_OR_SET =
  /(?:create|replace)\s+(?:temporary\s+)?table|["']\s*(?:re)?set\s+\\?['\w]|with\s*\(/i;

/** A file is parsed only if one of its strings may define a table, or if it has a descriptor. */
export function mayDefineTables(file: SourceFile): boolean {
  const spells = (words: RegExp): boolean =>
    words.test(file.text) &&
    tokensOf(file)
      .strings()
      .some(({ start, end }) => words.test(file.text.slice(start, end)));
  // Java and Scala are lexed for the index anyway, and Python is not.
  const mentions = (names: NameSet): boolean =>
    isCode(file) ? tokensOf(file).mentions(names) : mentionsRareName(file, names);
  const hasTables = mentions(ENTRIES)
    ? mentions(DESCRIPTORS) || spells(TABLE_OR_SET)
    : file.text.includes("'connector") && spells(CONNECTOR_OPTION);
  return hasTables && !mentions(CONFLUENT);
}

/** Returns the arguments that a table environment gets as SQL. */
function statementsRunIn(file: SourceFile, typed: TypedFile): Expr[] {
  if (!tokensOf(file).mentions(ENVIRONMENTS)) return [];
  return RUNNERS.flatMap((name) => typed.callsNamed(name)).flatMap(({ expr, method, receiver }) => {
    const isOthers =
      receiver.kind === "class" &&
      !/TableEnvironment|StatementSet/.test(receiver.name) &&
      receiver.symbol;
    const hasReceiver = expr.kind === "call" && expr.target;
    return hasReceiver && !method?.owner.source && !isOthers ? (expr.args[0] ?? []) : [];
  });
}

/** SET is a command of the SQL client, which a table environment refuses. */
function setStatementIn(file: SourceFile, typed: TypedFile, statement: Expr): Problem[] {
  const sql = fragmentOf(typed, statement);
  const match = /^(\s*)((?:re)?set)\s+['\w-]+\./i.exec(sql.text);
  const [start, verb = ""] = [match?.[1]?.length ?? 0, match?.[2]];
  const span = match ? sql.locate({ start, end: start + verb.length }) : undefined;
  const subject = verb.toUpperCase();
  return span?.file === file.path
    ? [{ kind: "sql-syntax", span, cause: "client-command", subject }]
    : [];
}

/** Code need not run in the order of its text, so a name that is defined once is known all along. */
function inRunningOrder(placed: readonly { at: number; step: TableStep }[]): TableStep[] {
  const steps = placed.toSorted((a, b) => a.at - b.at).map(({ step }) => step);
  const definitions = new Map<string | undefined, TableStep[]>();
  for (const step of steps) if (step.kind === "create") addTo(definitions, step.path.at(-1), step);
  const isOnly = (step: TableStep): boolean => definitions.get(step.path.at(-1))?.length === 1;
  const isEarly = (step: TableStep): boolean =>
    step.kind === "create" && !step.like && isOnly(step);
  const isLate = (step: TableStep): boolean => step.kind === "drop" && isOnly(step);
  return [...steps.filter(isEarly), ...steps.filter((step) => !isEarly(step) && !isLate(step))];
}

export function sqlTextsIn(file: SourceFile): SqlText[] {
  const typed = typedFileOf(parsed(file));
  const run = new Set(statementsRunIn(file, typed).map((each) => originOf(typed, each).expr));
  return sqlStringsIn(typed).map(({ expr, sql }) => ({
    sql,
    span: { start: expr.start, end: expr.end },
    isFlink: run.has(expr),
  }));
}

/** Reads a file's descriptors, together with some texts of SQL. */
export function readTablesWith(file: SourceFile, texts: readonly SqlText[]): Reading {
  const typed = typedFileOf(parsed(file));
  const hasCatalog =
    tokensOf(file).mentions(CATALOG_CALLS) ||
    tokensOf(file)
      .strings()
      .some(({ start, end }) => /\buse\s+catalog\b/i.test(file.text.slice(start, end)));
  const inSql = texts.map((text) => ({
    at: text.span.start,
    ...stepsInSql(file, text, hasCatalog),
  }));
  const defining = [
    ...inSql.flatMap(({ at, steps }) => steps.map((step) => ({ at, step }))),
    ...descriptorsIn(typed).map((step) => ({ at: step.nameSpan.start, step })),
  ];
  const hasTables = defining.some(({ step }) => step.kind === "create");
  const using = hasTables ? usesByNameIn(typed).map((step) => ({ at: step.span.start, step })) : [];
  const commands = statementsRunIn(file, typed).flatMap((each) =>
    setStatementIn(file, typed, each),
  );
  return {
    ...replay(file, inRunningOrder([...defining, ...using])),
    problems: [...inSql.flatMap(({ problems }) => problems), ...commands],
  };
}

export function readTablesInCode(file: SourceFile): Reading {
  return mayDefineTables(file) ? readTablesWith(file, sqlTextsIn(file)) : NOTHING;
}
