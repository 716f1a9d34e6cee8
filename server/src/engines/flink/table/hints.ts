// Reads `@DataTypeHint` and `@FunctionHint`, in Java and in Scala.
import { locate, type Location, type Span } from "../../../base/text";
import { findField } from "../../../semantic/symbols/members";
import { findAnnotation } from "../../../semantic/symbols/scope";
import { type ClassSymbol, type Field, is } from "../../../semantic/symbols/symbols";
import { symbolOf } from "../../../semantic/symbols/types";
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

function placeIn({ source }: ClassSymbol, span: Span): Location {
  return locate(source?.unit.path ?? "", span);
}

/** Constants that refer to each other go no deeper than this. */
const MAX_DEPTH = 5;

/** Returns the final field that a name in an annotation of `owner` stands for. */
function constantNamed(owner: ClassSymbol, expr: Expr): Field | undefined {
  if (expr.kind !== "name" && expr.kind !== "select") return undefined;
  const qualifier = expr.kind === "select" && expr.target.kind === "name" ? expr.target.name : "";
  const homes =
    expr.kind === "name" ? [owner, owner.outer] : [symbolOf(owner.source?.scope.find(qualifier))];
  const field = homes.map((home) => home && findField(home, expr.name)).find(Boolean);
  return field && is(field, "final") ? field : undefined;
}

/** Returns a string that is made of literals and constants. No typer runs on annotations. */
function stringOf(owner: ClassSymbol, expr: Expr, depth = 0): string | undefined {
  const constant = depth < MAX_DEPTH ? constantNamed(owner, expr) : undefined;
  const initializer = constant?.declaration?.initializer;
  if (initializer) return stringOf(constant.owner, initializer, depth + 1);
  if (expr.kind === "literal") return expr.type === "string" ? expr.value : undefined;
  const isJavaSum = expr.kind === "operator" && expr.operator === "+";
  const isScalaSum = expr.kind === "call" && expr.name === "+";
  const operands = isJavaSum
    ? expr.operands
    : isScalaSum
      ? [expr.target ?? [], expr.args].flat()
      : [];
  const parts = operands.map((each) => stringOf(owner, each, depth));
  return parts.length > 0 && !parts.includes(undefined) ? parts.join("") : undefined;
}

function typeIn(owner: ClassSymbol, value: Expr): Pick<DataTypeHint, "type" | "error"> {
  const text = stringOf(owner, value);
  if (text === undefined) return { type: UNKNOWN_TABLE_TYPE, error: undefined };
  if (text === "" || text === "RAW") return { type: text ? RAW : undefined, error: undefined };
  const parsed = parseTypeString(text);
  if (parsed.kind === "type") return { type: parsed.type, error: undefined };
  const { start, end, reason, replacement } = parsed.error;
  const isVerbatim = value.kind === "literal" && value.end - value.start === text.length + 2;
  const inner = { start: value.start + 1 + start, end: value.start + 1 + end };
  const error = isVerbatim
    ? { at: placeIn(owner, inner), reason, replacement }
    : { at: placeIn(owner, value), reason };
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

function readHint(owner: ClassSymbol, elements: Elements): DataTypeHint {
  const value = elements.args.get("value");
  return {
    at: placeIn(owner, elements),
    ...(value ? typeIn(owner, value) : { type: undefined, error: undefined }),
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

function nestedHint(owner: ClassSymbol, expr: Expr): DataTypeHint {
  const isHint = expr.kind === "new" && expr.type.kind === "named";
  if (isHint && expr.type.path.at(-1) === "DataTypeHint") return readHint(owner, elementsOf(expr));
  return unreadHint(placeIn(owner, expr));
}

/** Returns the hint among the annotations of a class, or of one of its members or parameters. */
export function dataTypeHintOn(
  owner: ClassSymbol,
  annotations: readonly Annotation[] = [],
): DataTypeHint | undefined {
  const unit = owner.source?.unit;
  if (!unit) return undefined;
  const found = findAnnotation(unit, annotations, DATA_TYPE_HINT);
  if (found) return readHint(owner, found);
  // Scala's `@(DataTypeHint @field)` has no plain name.
  const other = annotations.find(
    ({ path }) => /^$|Hint\b/.test(path.at(-1) ?? "") && !isFunctionHint(path),
  );
  return other && unreadHint(placeIn(owner, other));
}

function isFunctionHint(path: readonly string[]): boolean {
  return /^FunctionHints?$/.test(path.at(-1) ?? "");
}

export function functionHintsOn(
  owner: ClassSymbol,
  annotations: readonly Annotation[] = [],
): FunctionHint[] {
  const read = ({ args }: Elements): FunctionHint => {
    const first = (...names: string[]): Expr | undefined =>
      names.map((name) => args.get(name)).find(Boolean);
    const input = first("input", "argument", "arguments");
    const [accumulator, output] = [first("accumulator", "state"), first("output")];
    return {
      input: input && itemsOf(input).map((each) => nestedHint(owner, each)),
      accumulator: accumulator && nestedHint(owner, accumulator),
      output: output && nestedHint(owner, output),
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
