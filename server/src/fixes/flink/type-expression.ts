import { atLeast, type Version } from "../../base/version";
import { TUPLE, TYPE_INFORMATION, TYPES } from "../../engines/flink/names";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import type { Scope } from "../../semantic/symbols/scope";
import { isRaw, type Type } from "../../semantic/symbols/types";
import type { JavaEditor } from "../java-editor";

const CONSTANTS: ReadonlyMap<string, string> = new Map([
  ...["String", "Boolean", "Byte", "Short", "Long", "Float", "Double"].map(
    (name) => [`java.lang.${name}`, name.toUpperCase()] as const,
  ),
  ["java.lang.Integer", "INT"],
  ["java.lang.Character", "CHAR"],
  ["java.math.BigDecimal", "BIG_DEC"],
  ["java.math.BigInteger", "BIG_INT"],
  ["java.time.Instant", "INSTANT"],
  ["java.time.LocalDate", "LOCAL_DATE"],
  ["java.time.LocalTime", "LOCAL_TIME"],
  ["java.time.LocalDateTime", "LOCAL_DATE_TIME"],
  ["java.sql.Date", "SQL_DATE"],
  ["java.sql.Time", "SQL_TIME"],
  ["java.sql.Timestamp", "SQL_TIMESTAMP"],
]);

/** The version from which `Types` has all of these. */
const TYPES_SINCE = "1.9";

export interface Writing {
  readonly editor: Pick<JavaEditor, "name" | "type">;
  readonly scope: Scope | undefined;
  readonly flink: Version;
  /** Whether a plain class or an array may be left to the extractor. */
  readonly mayExtract: (type: Type) => boolean;
}

/**
 * Returns Java source that builds a type's `TypeInformation` from Flink's `Types`, if that is
 * possible.
 */
export function typeExpression(type: Type, writing: Writing): string | undefined {
  const { editor, scope, flink } = writing;
  if (!atLeast(flink, TYPES_SINCE)) return undefined;
  const types = (member: string): string => `${editor.name(TYPES, scope)}.${member}`;
  const constant = type.kind === "class" ? CONSTANTS.get(type.name) : undefined;
  if (constant) return types(constant);
  if (type.kind !== "class" || type.args.length === 0) {
    const isPlain =
      type.kind === "class"
        ? !isRaw(type)
        : type.kind === "array" && !editor.type(type, scope).includes("<");
    return isPlain && writing.mayExtract(type)
      ? `${editor.name(TYPE_INFORMATION, scope)}.of(${editor.type(type, scope)}.class)`
      : undefined;
  }
  const isTuple = isSubtype(type, TUPLE) && !type.symbol?.source && !type.symbol?.jar;
  const method = isTuple
    ? "TUPLE"
    : {
        "java.util.List": "LIST",
        "java.util.Map": "MAP",
        "java.util.Set": atLeast(flink, "2.0") ? "SET" : undefined,
      }[type.name];
  const args = method ? type.args.map((arg) => typeExpression(arg, writing)) : [undefined];
  return args.includes(undefined) ? undefined : `${types(method ?? "")}(${args.join(", ")})`;
}
