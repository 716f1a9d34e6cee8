// The types of Flink SQL's columns.
import type { Span } from "../../base/text";
import { isName, SqlCursor, type SqlToken } from "./tokens";

export interface FlinkSqlType extends Span {
  /**
   * In upper case, under one name for all its spellings: `INT` for `INTEGER`, `DECIMAL` for
   * `NUMERIC`, `TIMESTAMP_LTZ` for `TIMESTAMP WITH LOCAL TIME ZONE`, `ARRAY` for `INT ARRAY`. A name
   * that Flink does not know, such as `TEXT`, is kept. It is empty where the type is not known.
   */
  readonly name: string;
  /** The length, or the precision and the scale, as far as they are written. */
  readonly parameters: readonly number[];
  /** A row's fields, a collection's `element`, or a map's `key` and `value`, under those names. */
  readonly children: readonly { readonly name: string; readonly type: FlinkSqlType }[];
  readonly isNotNull: boolean;
}

const MAX_DEPTH = 50;

const SYNONYMS = new Map(
  Object.entries({ INTEGER: "INT", NUMERIC: "DECIMAL", DEC: "DECIMAL", CHARACTER: "CHAR" }),
);

/** The first words of the types that every version has. */
export const TYPE_WORDS: ReadonlySet<string> = new Set(
  `CHAR CHARACTER VARCHAR STRING BOOLEAN BINARY VARBINARY BYTES DECIMAL DEC NUMERIC TINYINT SMALLINT
  INT INTEGER BIGINT FLOAT DOUBLE DATE TIME TIMESTAMP TIMESTAMP_LTZ ARRAY MAP MULTISET ROW`.split(
    /\s+/,
  ),
);

export const CHILD_NAMES: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({ ARRAY: ["element"], MULTISET: ["element"], MAP: ["key", "value"] }),
);

export function unknownType({ start, end }: Span): FlinkSqlType {
  return { name: "", parameters: [], children: [], isNotNull: false, start, end };
}

/** Returns a type with other spans, at every depth. */
export function relocated(type: FlinkSqlType, place: (span: Span) => Span): FlinkSqlType {
  const { start, end } = place(type);
  const children = type.children.map((each) => ({ ...each, type: relocated(each.type, place) }));
  return { ...type, start, end, children };
}

function takeNotNull(cursor: SqlCursor): boolean {
  return !cursor.take("NULL") && cursor.take("NOT", "NULL");
}

function nameOf(cursor: SqlCursor, { code }: SqlToken): string {
  const name = SYNONYMS.get(code) ?? code;
  if (name === "DOUBLE") cursor.take("PRECISION");
  return (name === "CHAR" || name === "BINARY") && cursor.take("VARYING") ? `VAR${name}` : name;
}

/** Reads a type, if one comes next. The names of its rows' fields are added to `fields`. */
export function readType(
  cursor: SqlCursor,
  fields: SqlToken[],
  depth = 0,
): FlinkSqlType | undefined {
  const first = cursor.peek();
  if (first?.kind !== "word" || depth > MAX_DEPTH) return undefined;
  cursor.next();
  let name = nameOf(cursor, first);
  const list = cursor.list("<") ?? cursor.list();
  const items = (list?.items ?? []).map(({ tokens }) => new SqlCursor(tokens));
  const hasChildren = name === "ROW" || CHILD_NAMES.has(name);
  const children = (hasChildren ? items : []).map((item, i) => {
    const field = name === "ROW" && isName(item.peek()) ? item.next() : undefined;
    const type = readType(item, fields, depth + 1);
    if (field && type) fields.push(field);
    return {
      name: field?.text ?? CHILD_NAMES.get(name)?.[i] ?? "",
      type: type ?? unknownType(first),
    };
  });
  const parameters = hasChildren ? [] : items.map((item) => Number(item.peek()?.code || NaN));
  if (cursor.take("WITH", "LOCAL", "TIME", "ZONE")) name = `${name}_LTZ`;
  else cursor.take("WITHOUT", "TIME", "ZONE");
  const { start } = first;
  const isKnown =
    !cursor.sees(".") &&
    !(TYPE_WORDS.has(first.code) && parameters.some(Number.isNaN)) &&
    children.every((child) => child.name !== "");
  let type: FlinkSqlType = isKnown
    ? {
        name,
        parameters: parameters.filter(Number.isFinite),
        children,
        start,
        end: cursor.end,
        isNotNull: takeNotNull(cursor),
      }
    : { ...unknownType({ start, end: cursor.end }), isNotNull: takeNotNull(cursor) };
  for (let i = depth; i < MAX_DEPTH && (cursor.sees("ARRAY") || cursor.sees("MULTISET")); i++) {
    const [collection = "", element] = [cursor.next()?.code, { name: "element", type }];
    const span = { start, end: cursor.end };
    type = {
      name: collection,
      parameters: [],
      children: [element],
      ...span,
      isNotNull: takeNotNull(cursor),
    };
  }
  return type;
}
