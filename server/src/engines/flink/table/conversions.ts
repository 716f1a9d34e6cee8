// Which classes stand for which SQL types.
import { words } from "../../../base/text";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { namedType } from "../../../semantic/symbols/scope";
import type { ClassPath } from "../../../semantic/symbols/symbols";
import { BOXES, OBJECT, type Type } from "../../../semantic/symbols/types";
import type { TableType } from "./table-type";

export const ROW = "org.apache.flink.types.Row";
export const BIG_DECIMAL = "java.math.BigDecimal";
export const LIST = "java.util.List";
export const MAP = "java.util.Map";
export const INTERNAL_DATA = "org.apache.flink.table.data.";
const BYTES = "byte[]";

/** The classes that have a SQL type without any hint. */
export const PREDEFINED: ReadonlyMap<string, TableType> = new Map(
  Object.entries({
    "java.lang.String": { root: "STRING" },
    "java.lang.Boolean": { root: "BOOLEAN" },
    "java.lang.Byte": { root: "TINYINT" },
    "java.lang.Short": { root: "SMALLINT" },
    "java.lang.Integer": { root: "INT" },
    "java.lang.Long": { root: "BIGINT" },
    "java.lang.Float": { root: "FLOAT" },
    "java.lang.Double": { root: "DOUBLE" },
    "java.sql.Date": { root: "DATE" },
    "java.sql.Time": { root: "TIME", sizes: [0] },
    "java.sql.Timestamp": { root: "TIMESTAMP", sizes: [9] },
    "java.time.LocalDate": { root: "DATE" },
    "java.time.LocalTime": { root: "TIME", sizes: [9] },
    "java.time.LocalDateTime": { root: "TIMESTAMP", sizes: [9] },
    "java.time.Instant": { root: "TIMESTAMP_LTZ", sizes: [9] },
    "java.time.OffsetDateTime": { root: "TIMESTAMP WITH TIME ZONE" },
    "java.time.Duration": { root: "INTERVAL SECOND", sizes: [9] },
    "java.time.Period": { root: "INTERVAL YEAR(4) TO MONTH" },
    [BYTES]: { root: "BYTES" },
  }),
);

/** The classes that each type converts to, its default first. */
const CONVERSIONS = new Map(
  Object.entries({
    "STRING CHAR VARCHAR": `java.lang.String ${BYTES}`,
    "BYTES BINARY VARBINARY": BYTES,
    BOOLEAN: "java.lang.Boolean",
    TINYINT: "java.lang.Byte",
    SMALLINT: "java.lang.Short",
    INT: "java.lang.Integer",
    BIGINT: "java.lang.Long",
    FLOAT: "java.lang.Float",
    DOUBLE: "java.lang.Double",
    DECIMAL: BIG_DECIMAL,
    DATE: "java.time.LocalDate java.sql.Date java.lang.Integer",
    TIME: "java.time.LocalTime java.sql.Time java.lang.Integer java.lang.Long",
    TIMESTAMP: "java.time.LocalDateTime java.sql.Timestamp",
    TIMESTAMP_LTZ: "java.time.Instant java.sql.Timestamp java.lang.Integer java.lang.Long",
    ARRAY: `[] ${LIST}`,
    "MAP MULTISET": MAP,
    ROW,
    RAW: OBJECT,
  }).flatMap(([roots, classes]) => words(roots).map((root) => [root, words(classes)] as const)),
);

/** Returns the name that the tables here have for a type. A primitive goes by its box. */
export function conversionName(type: Type): string | undefined {
  if (type.kind === "primitive") return BOXES.get(type.name);
  if (type.kind !== "array") return type.kind === "class" ? type.name : undefined;
  return type.element.kind === "primitive" && type.element.name === "byte" ? BYTES : "[]";
}

const NUMBERS = words("TINYINT SMALLINT INT BIGINT FLOAT DOUBLE");

/**
 * Returns the default class of a hinted type, if a method's declared type surely cannot stand for
 * it. Only a hint on the declaration itself `adapts` to the other classes that a type converts to.
 */
export function classNeededFor(
  { root, parts }: TableType,
  declared: Type,
  classPath: ClassPath,
  adapts: boolean,
): string | undefined {
  const [usual, ...others] = CONVERSIONS.get(root) ?? [];
  const name = conversionName(declared);
  if (declared.kind === "array" && usual === "[]") {
    const element = parts?.[0] && classNeededFor(parts[0].type, declared.element, classPath, true);
    return element && (element === "[]" ? element : `${element}[]`);
  }
  if (!usual || !name || name === usual || name === OBJECT) return undefined;
  if (root === "RAW" && adapts && declared.kind !== "primitive") return undefined;
  if (declared.kind === "primitive") {
    const width = NUMBERS.indexOf(PREDEFINED.get(name)?.root ?? "");
    if (NUMBERS.includes(root) && width > NUMBERS.indexOf(root)) return undefined;
  }
  if (declared.kind === "class") {
    const isKnown = declared.symbol && ancestryOf(declared.symbol).allKnown;
    if (!isKnown || name.startsWith(INTERNAL_DATA)) return undefined;
    const isSupertype = usual.endsWith("[]")
      ? /\.(?:Serializable|Cloneable)$/.test(name)
      : isSubtype(namedType(classPath, usual), name);
    if (isSupertype) return undefined;
  }
  const converts = [usual, ...others].some((each) => each === name || isSubtype(declared, each));
  return adapts && converts ? undefined : usual;
}
