// Reads `@DataTypeHint` and `@FunctionHint`, in Java and in Scala.
import { locate, type Location } from "../../../base/text";
import { findAnnotation } from "../../../semantic/symbols/scope";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { type Annotation, type Expr, writtenName } from "../../../syntax/facts";
import { RAW, type TableType, UNKNOWN_TABLE_TYPE } from "./table-type";
import { parseTypeString } from "./type-string";

const PACKAGE = "org.apache.flink.table.annotation";
export const DATA_TYPE_HINT = `${PACKAGE}.DataTypeHint`;
export const INPUT_GROUP = `${PACKAGE}.InputGroup`;

/** What a hint says of all the types below it. */
export interface ExtractionDefaults {
  readonly decimal?: readonly number[];
  readonly allowsRaw?: boolean;
  /** It has a setting that is not modelled, so nothing below it is judged. */
  readonly isOpaque?: boolean;
}

export interface HintError {
  readonly at: Location;
  readonly reason: string;
  /** What is likely meant in place of the text at `at`. */
  readonly replacement?: string | undefined;
}

export interface DataTypeHint {
  readonly at: Location;
  readonly type: TableType | undefined;
  readonly error: HintError | undefined;
  readonly takesAnyInput: boolean;
  readonly isBridged: boolean;
  readonly defaults: ExtractionDefaults;
}

export interface FunctionHint {
  /** Absent where the hint leaves the parameters to be extracted. */
  readonly input: readonly DataTypeHint[] | undefined;
  readonly accumulator: DataTypeHint | undefined;
  readonly output: DataTypeHint | undefined;
}

type Elements = Pick<Annotation, "args" | "start" | "end">;

/** Returns a string that is written as literals alone. */
function stringOf(expr: Expr): string | undefined {
  if (expr.kind === "literal") return expr.type === "string" ? expr.value : undefined;
  const isJavaSum = expr.kind === "operator" && expr.operator === "+";
  const isScalaSum = expr.kind === "call" && expr.name === "+";
  const operands = isJavaSum
    ? expr.operands
    : isScalaSum
      ? [expr.target ?? [], expr.args].flat()
      : [];
  const parts = operands.map(stringOf);
  return parts.length > 0 && !parts.includes(undefined) ? parts.join("") : undefined;
}

function typeIn(path: string, value: Expr): Pick<DataTypeHint, "type" | "error"> {
  const text = stringOf(value);
  if (text === undefined) return { type: UNKNOWN_TABLE_TYPE, error: undefined };
  if (text === "" || text === "RAW") return { type: text ? RAW : undefined, error: undefined };
  const parsed = parseTypeString(text);
  if (parsed.kind === "type") return { type: parsed.type, error: undefined };
  const { start, end, reason, replacement } = parsed.error;
  const isVerbatim = value.kind === "literal" && value.end - value.start === text.length + 2;
  const inner = { start: value.start + 1 + start, end: value.start + 1 + end };
  const error = isVerbatim
    ? { at: locate(path, inner), reason, replacement }
    : { at: locate(path, value), reason };
  return { type: UNKNOWN_TABLE_TYPE, error };
}

const MODELLED =
  /^(?:value|bridgedTo|inputGroup|allowRawGlobally|defaultDecimal(?:Precision|Scale))$/;

function defaultsIn({ args }: Elements): ExtractionDefaults {
  const numberOf = (name: string): number => {
    const value = args.get(name);
    return value?.kind === "literal" ? Number(value.value) : value ? NaN : 0;
  };
  const decimal = [numberOf("defaultDecimalPrecision"), numberOf("defaultDecimalScale")];
  const raw = args.get("allowRawGlobally");
  const isOpaque =
    decimal.some(Number.isNaN) || [...args.keys()].some((key) => !MODELLED.test(key));
  return {
    ...(args.has("defaultDecimalPrecision") && { decimal }),
    ...(raw && { allowsRaw: writtenName(raw) !== "FALSE" }),
    ...(isOpaque && { isOpaque }),
  };
}

function readHint(path: string, elements: Elements): DataTypeHint {
  const value = elements.args.get("value");
  return {
    at: locate(path, elements),
    ...(value ? typeIn(path, value) : { type: undefined, error: undefined }),
    takesAnyInput: elements.args.has("inputGroup"),
    isBridged: elements.args.has("bridgedTo"),
    defaults: defaultsIn(elements),
  };
}

function unreadHint(at: Location): DataTypeHint {
  const unset = { error: undefined, takesAnyInput: false, isBridged: true };
  return { at, type: UNKNOWN_TABLE_TYPE, defaults: { isOpaque: true }, ...unset };
}

function elementsOf(expr: Expr): Elements {
  const given = expr.kind === "new" ? expr : { args: [], argNames: [] };
  const args = new Map(given.args.map((arg, i) => [given.argNames?.[i] ?? "value", arg]));
  return { args, start: expr.start, end: expr.end };
}

/** Returns the items of Java's `{a, b}` and of Scala's `Array(a, b)`, or else the lone value. */
function itemsOf(expr: Expr): readonly Expr[] {
  if (expr.kind === "array") return expr.items;
  return expr.kind === "call" ? expr.args : [expr];
}

function nestedHint(path: string, expr: Expr): DataTypeHint {
  const isHint = expr.kind === "new" && expr.type.kind === "named";
  if (isHint && expr.type.path.at(-1) === "DataTypeHint") return readHint(path, elementsOf(expr));
  return unreadHint(locate(path, expr));
}

/** Returns the hint among the annotations of a class, or of one of its members or parameters. */
export function dataTypeHintOn(
  { source }: ClassSymbol,
  annotations: readonly Annotation[] = [],
): DataTypeHint | undefined {
  if (!source) return undefined;
  const { unit } = source;
  const found = findAnnotation(unit, annotations, DATA_TYPE_HINT);
  if (found) return readHint(unit.path, found);
  // Scala's `@(DataTypeHint @field)` has no plain name.
  const other = annotations.find(
    ({ path }) => /^$|Hint\b/.test(path.at(-1) ?? "") && !isFunctionHint(path),
  );
  return other && unreadHint(locate(unit.path, other));
}

function isFunctionHint(path: readonly string[]): boolean {
  return /^FunctionHints?$/.test(path.at(-1) ?? "");
}

export function functionHintsOn(
  { source }: ClassSymbol,
  annotations: readonly Annotation[] = [],
): FunctionHint[] {
  const path = source?.unit.path ?? "";
  const read = ({ args }: Elements): FunctionHint => {
    const first = (...names: string[]): Expr | undefined =>
      names.map((name) => args.get(name)).find(Boolean);
    const input = first("input", "argument", "arguments");
    const [accumulator, output] = [first("accumulator", "state"), first("output")];
    return {
      input: input && itemsOf(input).map((each) => nestedHint(path, each)),
      accumulator: accumulator && nestedHint(path, accumulator),
      output: output && nestedHint(path, output),
    };
  };
  return annotations
    .filter((each) => isFunctionHint(each.path))
    .flatMap((each): Elements[] => {
      const repeated = each.args.get("value");
      return repeated ? itemsOf(repeated).map(elementsOf) : [each];
    })
    .map(read);
}
