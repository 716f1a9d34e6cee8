// What Kryo makes of one class, whatever its values are.
import { memo } from "../../../base/memo";
import { hasJarSerializer } from "../../../semantic/symbols/binary-class";
import { ancestryOf, asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { isObject, NOTHING } from "../../../semantic/symbols/scala-scope";
import { type ClassSymbol, is, type Unit } from "../../../semantic/symbols/symbols";
import {
  type ClassType,
  classType,
  selfType,
  symbolOf,
  type Type,
  UNKNOWN,
} from "../../../semantic/symbols/types";
import { isGuavaImmutable } from "../../../semantic/serialization/immutable-collections";
import type { RequiredRegistration } from "./required-registration";
import type { SparkBuild } from "./builtins";
import { contentsOf } from "./access-path";
import { binaryNameOf, isLocal } from "./compiled-names";
import { CODES } from "./runtime-classes";

/** The column types of a schema that a row takes along. */
export const SCHEMA_CLASSES = [
  "StructType",
  "StructField",
  "Metadata",
  "StringType$",
  "IntegerType$",
  "LongType$",
  "DoubleType$",
  "BooleanType$",
  "TimestampType$",
  "DateType$",
]
  .map((name) => `org.apache.spark.sql.types.${name}`)
  .concat("[Lorg.apache.spark.sql.types.StructField;");

/** Kryo has a serializer for these and their subclasses that writes no other class. */
const SELF_CONTAINED = [
  ...[
    "lang.Enum",
    "lang.StringBuilder",
    "lang.StringBuffer",
    "math.BigDecimal",
    "math.BigInteger",
    "net.URL",
    "nio.charset.Charset",
  ],
  ...["util.Date", "util.Calendar", "util.TimeZone", "util.Currency", "util.Locale"],
].map((name) => `java.${name}`);

/**
 * These hold a class loader or a lock of the JDK, which Kryo follows field by field until it meets
 * a package that Spark's launcher does not open.
 */
const HOLDS_JDK_INTERNALS = new Set([
  "org.apache.hadoop.conf.Configuration",
  "org.apache.hadoop.mapred.JobConf",
  "org.apache.log4j.Logger",
  "org.apache.logging.log4j.Logger",
  "java.util.logging.Logger",
  "java.lang.Thread",
]);

/** Tells why Kryo cannot handle any ordinary value of a library's type. */
export function faultOfType(className: string): RequiredRegistration["unsupported"] {
  if (HOLDS_JDK_INTERNALS.has(className)) return "jdk-internals";
  return isGuavaImmutable(className) ? "immutable-collection" : undefined;
}

/** Returns what Kryo's default serializer writes of an instance. */
export function writingOf(symbol: ClassSymbol): "nothing" | "items" | "fields" {
  const type = classType(symbol);
  if (symbol.kind === "enum" || isObject(symbol) || /^java\.time\.\w+$/.test(symbol.name))
    return "nothing";
  if (SELF_CONTAINED.some((name) => isSubtype(type, name))) return "nothing";
  if (!symbol.source) return contentsOf(type) ? "items" : "fields";
  return isSubtype(type, "java.util.Collection") || isSubtype(type, "java.util.Map")
    ? "items"
    : "fields";
}

/** Tells whether a class's own code decides which of its fields are written. */
export function writesItself(symbol: ClassSymbol): boolean {
  return (
    ancestryOf(symbol).types.has("com.esotericsoftware.kryo.KryoSerializable") ||
    hasJarSerializer(symbol) ||
    (symbol.source?.declaration.annotations.some(
      ({ path }) => path.at(-1) === "DefaultSerializer",
    ) ??
      false)
  );
}

export function isConcrete(type: Type): boolean {
  const symbol = symbolOf(type);
  return (
    symbol !== undefined &&
    symbol.kind !== "interface" &&
    (symbol.kind === "enum" || !is(symbol, "abstract"))
  );
}

export const isJob = memo(({ classes }: Unit): boolean =>
  classes.some(
    (each) =>
      each.methods().some(({ name }) => name === "main") || isSubtype(classType(each), "scala.App"),
  ),
);

export function innermost(type: Type): Type {
  return type.kind === "array" ? innermost(type.element) : type;
}

/**
 * The binary name of a type as Scala's class tag or Java's class literal has it. Undefined where it
 * is not known.
 */
export function erasedName(type: Type, scala: SparkBuild["scala"]): string | undefined {
  if (type.kind === "array") {
    const { element } = type;
    if (element.kind === "primitive")
      return `[${CODES[element.name] ?? "Lscala.runtime.BoxedUnit;"}`;
    const name = erasedName(element, scala);
    return name && (element.kind === "array" ? `[${name}` : `[L${name};`);
  }
  if (type.kind !== "class" || type.name === NOTHING) return undefined;
  if (type.symbol && isLocal(type.symbol)) return binaryNameOf(type.symbol);
  if (!type.symbol && !type.name.includes(".")) return undefined;
  return scala === "2.12"
    ? type.name.replace(/^(scala\.collection)\.immutable(\.(?:Indexed)?Seq)$/, "$1$2")
    : type.name;
}

/** A subclass, with the type arguments that its supertype tells. */
export function subtypeOf(parent: ClassType, symbol: ClassSymbol): ClassType {
  const seen = asSuper(selfType(symbol), parent.name)?.args ?? [];
  return classType(
    symbol,
    symbol.typeParams.map((variable) => parent.args[seen.indexOf(variable)] ?? UNKNOWN),
  );
}
