// What the derivations for Scala's products and for Java's beans share.
import { atLeast, type Version } from "../../../base/version";
import type { Workspace } from "../../../project/workspace";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { BOXES, type ClassType, type Type } from "../../../semantic/symbols/types";
import { encoded, type Encoding, losesAt, throwsAt, unknownEncoding } from "./verdict";

/** One run of a derivation. */
export interface EncoderContext {
  readonly workspace: Workspace;
  readonly spark: Version;
  /** Tells whether the project may register a `UserDefinedType` for a class. */
  readonly mayHaveUdt: (className: string) => boolean;
  /** Tells whether the job may switch on the data type for a time of day. */
  readonly mayEnableTime: () => boolean;
  /** How many more nodes the tree may get. The rest is unknown. */
  nodesLeft: number;
}

export const MAX_NODES = 5000;
const MAX_DEPTH = 40;

/** Counts a node, and tells whether the walk has to stop at it. */
export function isOutOfBounds(context: EncoderContext, around: readonly Type[]): boolean {
  return context.nodesLeft-- <= 0 || around.length > MAX_DEPTH;
}

const PRIMITIVES = new Map([
  ...["boolean", "byte", "short", "long", "float", "double"].map((name) => [name, name] as const),
  ["int", "integer"],
]);

const ATOMIC_CLASSES = new Map([
  ...Array.from(PRIMITIVES, ([name, atomic]) => [BOXES.get(name), atomic] as const),
  ["java.lang.String", "string"],
  ["java.math.BigDecimal", "decimal(38,18)"],
  ["java.math.BigInteger", "decimal(38,0)"],
  ["java.sql.Date", "date"],
  ["java.time.LocalDate", "date"],
  ["java.sql.Timestamp", "timestamp"],
  ["java.time.Instant", "timestamp"],
  ["java.time.Duration", "interval day to second"],
]);

export function atomic(type: Type, name: string): Encoding {
  return encoded(type, { kind: "atomic", name });
}

/** Returns the encoding of a type that both derivations store in one plain column. */
export function leafOf(type: Type, { spark, mayEnableTime }: EncoderContext): Encoding | undefined {
  if (type.kind === "array") {
    const isBytes = type.element.kind === "primitive" && type.element.name === "byte";
    return isBytes ? atomic(type, "binary") : undefined;
  }
  if (type.kind !== "primitive" && type.kind !== "class") return undefined;
  const name = (type.kind === "primitive" ? PRIMITIVES : ATOMIC_CLASSES).get(type.name);
  if (name) return atomic(type, name);
  if (type.kind === "class" && type.symbol?.kind === "enum") return atomic(type, "string");
  if (type.name === "java.time.Period") {
    const faults = [losesAt("write", { kind: "period-days" })];
    return { ...atomic(type, "interval year to month"), faults };
  }
  if (type.name === "java.time.LocalDateTime" && atLeast(spark, "3.4"))
    return atomic(type, "timestamp_ntz");
  if (type.name !== "java.time.LocalTime" || !atLeast(spark, "4.1")) return undefined;
  const faults =
    atLeast(spark, "4.2") || mayEnableTime()
      ? []
      : (["write", "bind"] as const).map((stage) => throwsAt(stage, { kind: "unsupported" }));
  return { ...atomic(type, "time(6)"), faults };
}

/** Nothing casts a value in the place of a type variable, so any collection fits there. */
export function erased(encoding: Encoding): Encoding {
  // Spark asks the companion of a Scala map for a builder, and that fails wherever the map stands.
  if (isSubtype(encoding.type, "scala.collection.Map")) return encoding;
  return {
    ...encoding,
    faults: encoding.faults.filter(({ cause }) => cause.kind !== "collection"),
  };
}

const BIG_INTEGER = /^(?:java\.math\.BigInteger|scala\.math\.BigInt)$/;

/**
 * Adds the fault of an array's element, or of a map's key or value. Spark checks the class of each
 * against a list that lacks some which it has encoders for.
 */
export function asElement(declared: Type, derived: Encoding, { spark }: EncoderContext): Encoding {
  const encoding = erased(derived);
  if (declared.kind !== "class" || !atLeast(spark, "3.4")) return encoding;
  const unlistedSet = atLeast(spark, "4.0") ? "java.util.Set" : "scala.collection.mutable.Set";
  const isOtherSet = encoding.dataType.kind === "array" && isSubtype(declared, unlistedSet);
  if (!BIG_INTEGER.test(declared.name) && !isOtherSet) return encoding;
  return { ...encoding, faults: [...encoding.faults, throwsAt("write", { kind: "element" })] };
}

const LINEAR_ALGEBRA = /^org\.apache\.spark\.ml(?:lib)?\.linalg\.(?:Dense|Sparse)?(Vector|Matrix)$/;

/**
 * Returns the encoding of a class that has, or may have, a `UserDefinedType`. Any library can
 * register one for its own classes.
 */
export function userDefined(type: ClassType, context: EncoderContext): Encoding | undefined {
  const algebra = LINEAR_ALGEBRA.exec(type.name)?.[1];
  if (algebra) return atomic(type, algebra.toLowerCase());
  const annotations = type.symbol?.source?.declaration.annotations ?? [];
  const isAnnotated = annotations.some(({ path }) => path.at(-1) === "SQLUserDefinedType");
  const isForeign = type.symbol ? type.symbol.jar !== undefined : !isOfJdk(type);
  return isAnnotated || isForeign || context.mayHaveUdt(type.name)
    ? unknownEncoding(type)
    : undefined;
}

export function isOfJdk({ name }: ClassType): boolean {
  return name.startsWith("java.");
}
