// The list of columns, keys and watermarks in Flink's CREATE TABLE.
import type { Span } from "../../base/text";
import { readType, type FlinkSqlType, TYPE_WORDS } from "./data-types";
import { faultAt, missingComma, type SqlFault, trailingCommaIn } from "./faults";
import { isHole, isName, isTemplated, SqlCursor, type SqlList, type SqlToken } from "./tokens";

export interface ColumnSyntax {
  readonly kind: "physical" | "metadata" | "computed";
  readonly name: SqlToken;
  readonly type: FlinkSqlType | undefined;
  readonly metadataKey?: string;
  readonly isVirtual?: boolean;
}

export interface ColumnList {
  readonly columns: ColumnSyntax[];
  primaryKey?: Span & { readonly columns: readonly SqlToken[]; readonly isEnforced: boolean };
  watermark?: Span & { readonly path: readonly SqlToken[] };
  /** Every item was understood. */
  isWhole: boolean;
  /** The names of the columns, and of the fields in their rows. */
  readonly declared: SqlToken[];
  /** The tokens that may name a column: in a key, a watermark or a computed column. */
  readonly mentioned: SqlToken[];
  readonly faults: SqlFault[];
}

/** Other databases take these after a column's type. */
const FOREIGN_CLAUSES = new Set(["DEFAULT", "UNSIGNED", "AUTO_INCREMENT", "REFERENCES"]);
const INTERVAL_UNIT = /^(?:SECOND|MINUTE|HOUR|DAY|MONTH)S?$/;

export function namesIn(list: SqlList | undefined): SqlToken[] {
  return list?.items.flatMap(({ tokens }) => tokens[0] ?? []) ?? [];
}

/** Without a precision, an interval holds two digits. */
function intervalFaults(tokens: readonly SqlToken[]): SqlFault[] {
  return tokens.flatMap(({ code, start }, i) => {
    const [amount, unit] = [tokens[i + 1], tokens[i + 2]];
    if (code !== "INTERVAL" || amount?.kind !== "string" || !unit) return [];
    const digits = /^0*([1-9]\d{2,8})$/.exec(amount.text)?.[1]?.length;
    const isBare = !["(", "TO"].includes(tokens[i + 3]?.code ?? "") && !isHole(tokens[i + 3]);
    if (!digits || !isBare || !INTERVAL_UNIT.test(unit.code)) return [];
    const { repair } = faultAt(
      "interval-precision",
      unit,
      `${unit.text.replace(/s$/i, "")}(${digits})`,
    );
    const subject = `INTERVAL '${amount.text}' ${unit.code}`;
    return { cause: "interval-precision", subject, start, end: unit.end, repair } as const;
  });
}

function readExpression(cursor: SqlCursor, into: ColumnList): void {
  const tokens = cursor.tokens.slice(cursor.at);
  const isOperand = (i: number): boolean =>
    tokens[i + 1]?.code !== "(" && tokens[i + 1]?.kind !== "string" && tokens[i - 1]?.code !== "AS";
  into.mentioned.push(...tokens.filter((_, i) => isOperand(i)));
  into.faults.push(...intervalFaults(tokens));
  // A key or a watermark in there has lost its comma.
  const lost = tokens.findIndex(({ code }, i) =>
    ["PRIMARY KEY", "WATERMARK FOR"].includes(`${code} ${tokens[i + 1]?.code ?? ""}`),
  );
  cursor.at += lost < 0 ? tokens.length : lost;
}

function readPrimaryKey(cursor: SqlCursor, into: ColumnList, column?: SqlToken): boolean {
  if (cursor.sees("CONSTRAINT") && cursor.peek(2)?.code === "PRIMARY") cursor.at += 2;
  const start = cursor.peek()?.start ?? 0;
  if (!cursor.take("PRIMARY", "KEY")) return false;
  const columns = column && !cursor.sees("(") ? [column] : namesIn(cursor.list());
  const isEnforced = !cursor.take("NOT", "ENFORCED");
  cursor.take("ENFORCED");
  const isUnclear = cursor.peek() !== undefined && (isHole(cursor.peek()) || cursor.sees("NOT"));
  if (isUnclear || columns.some(({ text }) => isTemplated(text))) into.isWhole = false;
  else into.primaryKey = { start, end: cursor.end, columns, isEnforced };
  if (!column) into.mentioned.push(...columns);
  return true;
}

function readWatermark(cursor: SqlCursor, into: ColumnList): boolean {
  const start = cursor.peek()?.start ?? 0;
  if (!cursor.take("WATERMARK", "FOR")) return false;
  const path = cursor.path();
  const isWhole = cursor.take("AS") && !path.some(({ text }) => isTemplated(text));
  into.mentioned.push(...path);
  readExpression(cursor, into);
  if (isWhole) into.watermark = { start, end: cursor.end, path };
  else into.isWhole = false;
  return true;
}

function readColumn(cursor: SqlCursor, into: ColumnList): boolean {
  const name = cursor.next();
  if (name?.kind === "double-quoted" && !name.isUnclosed)
    into.faults.push(faultAt("double-quoted-name", name, `\`${name.text}\``));
  else if (!isName(name) || isTemplated(name.text)) return false;
  if (cursor.take("AS")) {
    into.columns.push({ kind: "computed", name, type: undefined });
    into.declared.push(name);
    readExpression(cursor, into);
    return true;
  }
  const written = readType(cursor, into.declared);
  const type = isHole(cursor.peek()) || written?.name === "" ? undefined : written;
  if (!written && !isHole(cursor.peek())) return false;
  if (TYPE_WORDS.has(written?.name ?? "")) into.declared.push(name);
  if (cursor.take("METADATA")) {
    const key = cursor.take("FROM") ? cursor.next()?.text : name.text;
    const metadataKey = key === undefined || isTemplated(key) ? undefined : key;
    into.columns.push({
      kind: "metadata",
      name,
      type,
      metadataKey,
      isVirtual: cursor.take("VIRTUAL"),
    });
  } else into.columns.push({ kind: "physical", name, type });
  if (cursor.peek(2)?.code !== "(") readPrimaryKey(cursor, into, name);
  if (cursor.take("COMMENT")) cursor.next();
  return true;
}

/** Names what is left of an item that should have ended, where that is a known slip. */
function faultInRest(cursor: SqlCursor): SqlFault[] {
  const [last, next, after] = [cursor.peek(-1), cursor.peek(), cursor.peek(1)];
  if (!last || !next) return [];
  if (FOREIGN_CLAUSES.has(next.code)) return [faultAt("foreign-clause", next)];
  const startsItem =
    cursor.sees("WATERMARK", "FOR") ||
    cursor.sees("PRIMARY", "KEY", "(") ||
    (isName(next) && (TYPE_WORDS.has(after?.code ?? "") || after?.code === "AS"));
  const isPartOfType = ["WITH", "WITHOUT", "LOCAL", "TO", "GENERATED"].includes(next.code);
  return startsItem && !isPartOfType ? [missingComma(last, next)] : [];
}

export function readColumns(list: SqlList | undefined): ColumnList {
  const isWhole = list?.isClosed ?? false;
  const into: ColumnList = { columns: [], isWhole, declared: [], mentioned: [], faults: [] };
  for (const { tokens } of list?.items ?? []) {
    if (tokens.length === 0) continue;
    const cursor = new SqlCursor(tokens);
    const isRead =
      readPrimaryKey(cursor, into) || readWatermark(cursor, into) || readColumn(cursor, into);
    if (isRead && !cursor.peek()) continue;
    into.isWhole = false;
    if (isRead && !tokens.some(isHole)) into.faults.push(...faultInRest(cursor));
  }
  if (list && into.isWhole) into.faults.push(...trailingCommaIn(list));
  return into;
}
