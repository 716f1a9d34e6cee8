// What Spark makes of a Python UDF's result, given the type that the UDF declares.
import { constantOf } from "../../../semantic/constants";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import type { SqlType } from "../ddl/sql-type";
import {
  alternativesOf,
  isNumpy,
  type PythonClassName,
  type PythonValue,
  pythonValueOf,
} from "./python-values";

export type Loss =
  "null" | "throws" | "garbled" | "wraps" | "numpy" | "wrong length" | "no series" | "cut";

/** A part of a result that does not arrive when it is pickled. */
export interface Misfit {
  readonly expr: Expr;
  readonly value: PythonClassName;
  readonly type: SqlType;
  readonly loss: Loss;
  /** It is an item of the result. */
  readonly isNested: boolean;
  /** `expr` is the list that holds the values. */
  readonly standsForItems?: boolean;
  /** Only the function's type hint tells the class. */
  readonly isHinted?: boolean;
}

const INTEGER_BITS = new Map([
  ["tinyint", 8],
  ["smallint", 16],
  ["int", 32],
]);

/** The classes that the JVM takes for each type. It gives null for any other. */
const TAKEN = new Map<string, readonly PythonClassName[]>([
  ["boolean", ["bool"]],
  ["tinyint", ["int"]],
  ["smallint", ["int"]],
  ["int", ["int"]],
  ["bigint", ["int"]],
  ["float", ["float", "quotient"]],
  ["double", ["float", "quotient"]],
  ["decimal", ["Decimal", "quotient"]],
  ["binary", ["str"]],
  ["array", ["list", "tuple"]],
  ["map", ["dict"]],
]);

/** Python converts the values of these types itself, and raises an error for any other class. */
const CONVERTED = new Map<string, readonly PythonClassName[]>([
  ["date", ["date", "datetime"]],
  ["timestamp", ["datetime"]],
  ["struct", ["tuple", "list", "dict"]],
]);

export function isIntegral(type: SqlType): boolean {
  return type.kind === "atomic" && (INTEGER_BITS.has(type.name) || type.name === "bigint");
}

export function lossOf(value: PythonClassName, type: SqlType): Loss | undefined {
  if (value === "None" || type.kind === "unknown") return undefined;
  const name = type.kind === "atomic" ? type.name : type.kind;
  // NumPy hands a `Decimal` back as it is.
  if (isNumpy(value)) return name === "decimal" ? undefined : "numpy";
  if (name === "string") return /^(?:tuple|date|datetime)$/.test(value) ? "garbled" : undefined;
  if (CONVERTED.get(name)?.includes(value) === false) return "throws";
  // For items that need converting, Python itself goes through any collection.
  if (type.kind === "array" && !isPassedAsItIs(type.element)) return undefined;
  return TAKEN.get(name)?.includes(value) === false ? "null" : undefined;
}

function isPassedAsItIs(type: SqlType): boolean {
  return type.kind === "atomic" && (TAKEN.has(type.name) || type.name === "string");
}

function partsOf(typed: TypedFile, value: PythonValue, type: SqlType): [Expr, SqlType][] {
  const { name, items = [], isWrittenOut } = value;
  if (name === "dict")
    return items.flatMap((pair): [Expr, SqlType][] => {
      const [key, item] = pair.kind === "array" ? pair.items : [];
      if (!key || !item) return [];
      if (type.kind === "map") return [[item, type.value]];
      const label = constantOf(typed, key);
      const fields = type.kind === "struct" && label !== undefined ? type.fields : [];
      return fields.filter((field) => field.name === label).map((field) => [item, field.type]);
    });
  if (type.kind === "array") return items.map((item) => [item, type.element]);
  const fields = type.kind === "struct" && isWrittenOut ? type.fields : [];
  return items.flatMap((item, i): [Expr, SqlType][] => (fields[i] ? [[item, fields[i].type]] : []));
}

function lossOfWhole(
  typed: TypedFile,
  expr: Expr,
  value: PythonValue,
  type: SqlType,
): Loss | undefined {
  const bits = type.kind === "atomic" ? INTEGER_BITS.get(type.name) : undefined;
  const constant = bits === undefined ? undefined : constantOf(typed, expr);
  if (bits && typeof constant === "bigint" && BigInt.asIntN(bits, constant) !== constant)
    return "wraps";
  return hasWrongLength(value, type) ? "wrong length" : lossOf(value.name, type);
}

/** Where a field needs converting, Python drops the items that are too many. */
function hasWrongLength({ name, items = [], isWrittenOut }: PythonValue, type: SqlType): boolean {
  if (type.kind !== "struct" || !isWrittenOut || (name !== "tuple" && name !== "list"))
    return false;
  const { fields } = type;
  const keepsAll = fields.every((field) => isPassedAsItIs(field.type));
  return items.length < fields.length || (keepsAll && items.length > fields.length);
}

export function misfitsOf(
  typed: TypedFile,
  result: Expr,
  type: SqlType,
  isNested = false,
): Misfit[] {
  return alternativesOf(result).flatMap((expr): Misfit[] => {
    const value = pythonValueOf(typed, expr) ?? bigConstant(typed, expr);
    if (!value) return [];
    const loss = lossOfWhole(typed, expr, value, type);
    // The JVM unpickles a result before it looks at the declared type.
    const item = loss === "null" ? numpyItemOf(typed, value) : undefined;
    if (item) return [{ expr, value: item, type, loss: "numpy", isNested: true }];
    if (loss) return [{ expr, value: value.name, type, loss, isNested }];
    if (value.element && type.kind === "array") {
      const inner = lossOf(value.element, type.element);
      const misfit = { expr, value: value.element, type: type.element, isNested: true };
      return inner ? [{ ...misfit, loss: inner, standsForItems: true }] : [];
    }
    return partsOf(typed, value, type).flatMap(([part, its]) => misfitsOf(typed, part, its, true));
  });
}

function numpyItemOf(typed: TypedFile, value: PythonValue): PythonClassName | undefined {
  const items = value.items?.map((item) => pythonValueOf(typed, item)?.name) ?? [];
  return [value.element, ...items].find((name) => name && isNumpy(name));
}

/** A power is an integer only for some exponents. */
function bigConstant(typed: TypedFile, expr: Expr): PythonValue | undefined {
  return typeof constantOf(typed, expr) === "bigint" ? { name: "int" } : undefined;
}

/** Tells whether a result is lost with Arrow too, which converts most. */
export function isLostWithArrow({ value, type, loss }: Misfit): boolean {
  const isCut = (value === "float" || value === "quotient") && isIntegral(type);
  const isTextAsDate = value === "str" && type.kind === "atomic" && type.name === "date";
  return isCut || isTextAsDate || loss === "wraps";
}
