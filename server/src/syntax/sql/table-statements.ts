// What the statements of Flink SQL do to tables: define, alter, drop, read and write them. Queries
// are not parsed. Only the places where one names a table are picked out.
import type { Span } from "../../base/text";
import { faultAt, type SqlFault } from "./faults";
import { type ColumnList, namesIn, readColumns } from "./table-columns";
import { type OptionList, readOptions } from "./table-options";
import { isHole, isName, SqlCursor, type SqlToken } from "./tokens";

export interface CreateTable extends Span {
  readonly kind: "create";
  /** It is empty for a `WITH` clause that stands alone, as a helper method may return one. */
  readonly path: readonly SqlToken[];
  readonly hasColumnList: boolean;
  readonly columns: ColumnList;
  readonly partitionKeys: readonly SqlToken[];
  readonly options: OptionList | undefined;
  /** `excluded` holds the words after `EXCLUDING`, such as `OPTIONS`, with `ALL` spelled out. */
  readonly like?: { readonly path: readonly SqlToken[]; readonly excluded: ReadonlySet<string> };
  /** It is filled by the query after `AS`. */
  readonly isFilled: boolean;
  /** What follows the clauses that were read: nothing, a template, or words that Flink lacks. */
  readonly rest: "none" | "hole" | "foreign";
}

export interface AlterTable {
  readonly kind: "alter";
  readonly path: readonly SqlToken[];
  readonly options?: OptionList;
  readonly resets?: readonly string[];
  readonly newPath?: readonly SqlToken[];
}

export interface TableMention {
  readonly kind: "read" | "write" | "drop";
  readonly path: readonly SqlToken[];
  /** Its OPTIONS hint. */
  readonly options?: OptionList;
  /** A template follows the name, and may hold a hint. */
  readonly isOpen?: boolean;
  readonly fault?: SqlFault;
}

export type TableStatement = CreateTable | AlterTable | TableMention;

const LIKE_PARTS = ["CONSTRAINTS", "GENERATED", "METADATA", "OPTIONS", "PARTITIONS", "WATERMARKS"];
const QUERY_STARTS = new Set([
  "SELECT",
  "INSERT",
  "WITH",
  "EXECUTE",
  "EXPLAIN",
  "COMPILE",
  "CREATE",
  "(",
]);
const NEXT_STATEMENTS = new Set(["SELECT", "SET", "DROP", "ALTER", "USE", "EXECUTE", "BEGIN"]);

/** Splits at each semicolon, and before a CREATE or an INSERT that lacks one. */
export function splitStatements(tokens: readonly SqlToken[]): SqlToken[][] {
  const statements: SqlToken[][] = [[]];
  tokens.forEach((token, i) => {
    const next = tokens[i + 1]?.code ?? "";
    const startsAnew =
      (token.code === "CREATE" && tokens[i - 1]?.code !== "SHOW") ||
      (token.code === "INSERT" && (next === "INTO" || next === "OVERWRITE"));
    if (token.code === ";" || startsAnew) statements.push([]);
    if (token.code !== ";") statements.at(-1)?.push(token);
  });
  return statements.filter(({ length }) => length > 0);
}

function readLike(cursor: SqlCursor): CreateTable["like"] {
  const path = cursor.path();
  const words = cursor.list()?.items.flatMap(({ tokens }) => tokens.map(({ code }) => code)) ?? [];
  const modeOf = (part: string): string | undefined => words[words.lastIndexOf(part) - 1];
  const excluded = LIKE_PARTS.filter((part) => (modeOf(part) ?? modeOf("ALL")) === "EXCLUDING");
  return { path: words.includes("") ? [] : path, excluded: new Set(excluded) };
}

function skipDistribution(cursor: SqlCursor): void {
  if (!cursor.take("DISTRIBUTED")) return;
  if (cursor.take("BY") && !cursor.list()) {
    cursor.next();
    cursor.list();
  }
  if (cursor.take("INTO")) cursor.at += 2;
}

function restAt(cursor: SqlCursor): CreateTable["rest"] {
  const next = cursor.peek();
  if (!next || NEXT_STATEMENTS.has(next.code)) return "none";
  return next.kind === "word" ? "foreign" : "hole";
}

/** Reads a definition from its name on. */
function readDefinition(sql: string, cursor: SqlCursor, path: SqlToken[]): CreateTable {
  const start = cursor.tokens[0]?.start ?? 0;
  const hasColumnList = cursor.sees("(");
  const columns = readColumns(cursor.list());
  if (cursor.take("COMMENT")) cursor.next();
  skipDistribution(cursor);
  const partitionKeys = cursor.take("PARTITIONED", "BY") ? namesIn(cursor.list()) : [];
  skipDistribution(cursor);
  while (isHole(cursor.peek()) && (isHole(cursor.peek(1)) || cursor.peek(1)?.code === "WITH"))
    cursor.next();
  const list = cursor.take("WITH") ? cursor.list() : undefined;
  const options = list && readOptions(sql, list);
  const like = cursor.take("LIKE") ? readLike(cursor) : undefined;
  const [end, isFilled] = [cursor.end, cursor.take("AS")];
  const rest = isFilled ? "none" : restAt(cursor);
  return {
    kind: "create",
    start,
    end,
    path,
    hasColumnList,
    columns,
    partitionKeys,
    options,
    like,
    isFilled,
    rest,
  };
}

function readAlter(sql: string, cursor: SqlCursor): AlterTable {
  cursor.take("IF", "EXISTS");
  const alter = { kind: "alter", path: cursor.path() } as const;
  if (cursor.take("RENAME", "TO")) return { ...alter, newPath: cursor.path() };
  if (cursor.take("RESET"))
    return { ...alter, resets: namesIn(cursor.list()).map(({ text }) => text) };
  const list = cursor.take("SET") ? cursor.list() : undefined;
  return { ...alter, options: list && readOptions(sql, list) };
}

function readMention(sql: string, cursor: SqlCursor, kind: "read" | "write"): TableMention {
  const path = cursor.path();
  if (!cursor.take("/*+")) return { kind, path, isOpen: isHole(cursor.peek()) };
  let mention: TableMention = { kind, path };
  for (let name = cursor.next(); name && name.code !== "*/"; name = cursor.next()) {
    const list = cursor.list();
    if (list && name.code === "OPTIONS")
      mention = { ...mention, options: readOptions(sql, list, true) };
    else if (list && name.code === "OPTION")
      mention = { ...mention, isOpen: true, fault: faultAt("hint-name", name, "OPTIONS") };
    else if (isHole(name)) mention = { ...mention, isOpen: true };
  }
  return mention;
}

/** Passes over an alias, and tells whether a comma and so another table follows. */
function takesComma(cursor: SqlCursor): boolean {
  cursor.take("AS");
  if (isName(cursor.peek()) && cursor.peek(1)?.code === ",") cursor.next();
  return cursor.take(",");
}

function mentionsIn(sql: string, cursor: SqlCursor): TableMention[] {
  const { tokens } = cursor;
  const localNames = new Set(
    tokens.flatMap(({ text }, i) =>
      tokens[i + 1]?.code === "AS" && tokens[i + 2]?.code === "(" ? text : [],
    ),
  );
  const mentions: TableMention[] = [];
  while (cursor.peek()) {
    const isOperand = cursor.peek(-1)?.code === "DISTINCT" || cursor.peek(-3)?.code === "EXTRACT";
    if (cursor.take("INSERT", "INTO") || cursor.take("INSERT", "OVERWRITE")) {
      cursor.take("TABLE");
      mentions.push(readMention(sql, cursor, "write"));
    } else if (!isOperand && (cursor.take("FROM") || cursor.take("JOIN") || cursor.take("TABLE"))) {
      do {
        if (cursor.sees("TABLE") || cursor.sees("LATERAL")) break;
        mentions.push(readMention(sql, cursor, "read"));
      } while (takesComma(cursor));
    } else cursor.next();
  }
  return mentions.filter(
    ({ kind, path: [first, second] }) =>
      first && (kind === "write" || second || !localNames.has(first.text)),
  );
}

function takesCreateTable(cursor: SqlCursor): boolean {
  return (
    cursor.take("CREATE", "TABLE") ||
    cursor.take("CREATE", "TEMPORARY", "TABLE") ||
    cursor.take("CREATE", "OR", "REPLACE", "TABLE") ||
    cursor.take("REPLACE", "TABLE")
  );
}

function readStatement(sql: string, tokens: readonly SqlToken[]): TableStatement[] {
  const cursor = new SqlCursor(tokens);
  while (isHole(cursor.peek())) cursor.next();
  if (takesCreateTable(cursor)) {
    cursor.take("IF", "NOT", "EXISTS");
    const definition = readDefinition(sql, cursor, cursor.path());
    return [definition, ...mentionsIn(sql, cursor)];
  }
  if (cursor.sees(")", "WITH", "(")) cursor.next();
  if (cursor.sees("WITH", "(")) return [readDefinition(sql, cursor, [])];
  if (cursor.take("ALTER", "TABLE")) return [readAlter(sql, cursor)];
  if (cursor.take("DROP", "TABLE") || cursor.take("DROP", "TEMPORARY", "TABLE")) {
    cursor.take("IF", "EXISTS");
    return [{ kind: "drop", path: cursor.path() }];
  }
  return QUERY_STARTS.has(cursor.peek()?.code ?? "") ? mentionsIn(sql, cursor) : [];
}

export function tableStatementsIn(sql: string, tokens: readonly SqlToken[]): TableStatement[] {
  return splitStatements(tokens).flatMap((statement) => readStatement(sql, statement));
}
