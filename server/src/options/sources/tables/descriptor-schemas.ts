// The columns that `Schema.newBuilder()` declares for a `TableDescriptor`.
import type { Span } from "../../../base/text";
import { constantText } from "../../../semantic/constants";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import {
  CHILD_NAMES,
  readType,
  relocated,
  type FlinkSqlType,
  TYPE_WORDS,
  unknownType,
} from "../../../syntax/sql/data-types";
import { SqlCursor, sqlTokensIn } from "../../../syntax/sql/tokens";
import type { TableColumn } from "../../table";
import { type TableShape, UNKNOWN_SHAPE } from "./steps";

const MAX_DEPTH = 20;
const MAX_LINKS = 2000;

/** Returns a method's name as Java spells it: `for_connector` is `forConnector`. */
export function javaName({ name }: Expr<"call">): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** Returns the calls of one builder's chain in this file, from its factory method to `build`. */
export function builderCalls(
  typed: TypedFile,
  written: Expr | undefined,
  factory: string,
): Expr<"call">[] | undefined {
  const origin = written && originOf(typed, written);
  const calls: Expr<"call">[] = [];
  let expr = origin?.typed === typed ? origin.expr : undefined;
  for (; expr?.kind === "call" && calls.length < MAX_LINKS; expr = expr.target) {
    calls.unshift(expr);
    if (javaName(expr) === factory) return calls;
  }
  return undefined;
}

function typeInText(text: string, span: Span): FlinkSqlType | undefined {
  const cursor = new SqlCursor(sqlTokensIn(text));
  const type = readType(cursor, []);
  // The parser of type strings knows more names than that of SQL.
  const isKnown = type && !cursor.peek() && TYPE_WORDS.has(type.name);
  return isKnown ? relocated(type, () => span) : undefined;
}

/** Reads a type that is written as a string, or with the methods of `DataTypes`. */
function typeOf(typed: TypedFile, expr: Expr | undefined, depth = 0): FlinkSqlType | undefined {
  const text = constantText(typed, expr);
  if (!expr || depth > MAX_DEPTH) return undefined;
  const span = { start: expr.start, end: expr.end };
  if (text !== undefined) return typeInText(text, span);
  if (expr.kind !== "call") return undefined;
  const method = javaName(expr);
  if (["notNull", "nullable", "bridgedTo"].includes(method)) {
    const type = typeOf(typed, expr.target, depth + 1);
    return type && method !== "bridgedTo" ? { ...type, isNotNull: method === "notNull" } : type;
  }
  const name = expr.name.replace("_WITH_LOCAL_TIME_ZONE", "_LTZ");
  if (!TYPE_WORDS.has(name) || expr.argNames?.some(Boolean)) return undefined;
  const child = (label: string, written: Expr | undefined) => ({
    name: label,
    type: typeOf(typed, written, depth + 1) ?? unknownType(span),
  });
  const base = { name, parameters: [], children: [], isNotNull: false, ...span };
  const labels = CHILD_NAMES.get(name);
  if (labels) return { ...base, children: labels.map((label, i) => child(label, expr.args[i])) };
  if (name === "ROW") {
    const children = spread(expr.args).map((field) =>
      field.kind === "call" && field.name === "FIELD"
        ? child(constantText(typed, field.args[0]) ?? "", field.args[1])
        : child("", undefined),
    );
    return children.every((each) => each.name !== "") ? { ...base, children } : undefined;
  }
  const parameters = expr.args.map((each) => Number(constantText(typed, each)));
  return parameters.some(Number.isNaN) ? undefined : { ...base, parameters };
}

function spread(args: readonly Expr[]): readonly Expr[] {
  return args.flatMap((each) => (each.kind === "array" ? each.items : each));
}

/** Returns the texts of some arguments, if all are known. */
export function constantTexts(typed: TypedFile, args: readonly Expr[]): string[] | undefined {
  const texts = spread(args).map((each) => constantText(typed, each));
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

function columnOf(typed: TypedFile, call: Expr<"call">): TableColumn | undefined {
  const [written, type, ...more] = call.args;
  const [name, flags] = [constantText(typed, written), constantTexts(typed, more)];
  if (!written || name === undefined || !flags) return undefined;
  const column = { name, nameSpan: { start: written.start, end: written.end } };
  const isFlag = (text: string): boolean => /^(?:true|false)$/i.test(text);
  switch (javaName(call)) {
    case "column":
      return { ...column, kind: "physical", type: typeOf(typed, type) };
    case "columnByExpression":
      return { ...column, kind: "computed", type: undefined };
    case "columnByMetadata": {
      const metadataKey = flags.find((flag) => !isFlag(flag)) ?? name;
      const isVirtual = flags.some((flag) => flag.toLowerCase() === "true");
      return { ...column, kind: "metadata", type: typeOf(typed, type), metadataKey, isVirtual };
    }
    default:
      return undefined;
  }
}

export function shapeOfSchema(typed: TypedFile, schema: Expr | undefined): TableShape {
  const calls = builderCalls(typed, schema, "newBuilder");
  if (!calls) return UNKNOWN_SHAPE;
  const columns: TableColumn[] = [];
  let shape: TableShape = { ...UNKNOWN_SHAPE, hasAllColumns: true };
  for (const call of calls.slice(1)) {
    const [method, span] = [javaName(call), { start: call.nameSpan.start, end: call.end }];
    const column = columnOf(typed, call);
    const keys = method === "primaryKey" ? constantTexts(typed, call.args) : undefined;
    const time = method === "watermark" ? constantText(typed, call.args[0]) : undefined;
    if (column) columns.push(column);
    else if (keys) shape = { ...shape, primaryKey: { span, columns: keys, isEnforced: false } };
    else if (time)
      shape = { ...shape, watermark: { span, column: time, columnSpan: call.args[0] ?? span } };
    else if (method !== "build" && method !== "withComment")
      shape = { ...shape, hasAllColumns: false };
  }
  // Without physical columns, Flink takes them from the query that is written to the table.
  const isDerived = !columns.some(({ kind }) => kind === "physical");
  return { ...shape, columns, hasAllColumns: shape.hasAllColumns && !isDerived };
}
