// Spark's `ScalaReflection.encoderFor`: the encoders of case classes, tuples and Scala's collections.
import { atLeast } from "../../../base/version";
import { mayHideMembers } from "../../../semantic/damage";
import { ancestryOf, asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { isMember, visibility } from "../../../semantic/symbols/scala-accessors";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { isObject, NOTHING } from "../../../semantic/symbols/scala-scope";
import { Access, type Field, is, isInner } from "../../../semantic/symbols/symbols";
import {
  bindingsOf,
  type ClassType,
  sameType,
  substitute,
  symbolOf,
  type Type,
  UNKNOWN,
} from "../../../semantic/symbols/types";
import {
  asElement,
  atomic,
  type EncoderContext,
  erased,
  isOutOfBounds,
  leafOf,
  userDefined,
} from "./derivation";
import {
  encoded,
  type EncoderFault,
  type Encoding,
  losesAt,
  refused,
  type StructColumn,
  throwsAt,
  unknownEncoding,
} from "./verdict";

const ATOMIC_CLASSES = new Map([
  ["scala.math.BigDecimal", "decimal(38,18)"],
  ["scala.math.BigInt", "decimal(38,0)"],
  ["scala.Enumeration$Value", "string"],
  ["org.apache.spark.sql.types.Decimal", "decimal(38,18)"],
]);

const ROW = "org.apache.spark.sql.Row";

const JAVA_KEYWORDS = new Set(
  `abstract assert boolean break byte case catch char class const continue default do double else
  enum extends false final finally float for goto if implements import instanceof int interface long
  native new null package private protected public return short static strictfp super switch
  synchronized this throw throws transient true try void volatile while`.split(/\s+/),
);

/** `around` holds the products that are being derived. */
export function productEncoding(
  type: Type,
  context: EncoderContext,
  around: readonly Type[] = [],
): Encoding {
  if (isOutOfBounds(context, around)) return unknownEncoding(type);
  const leaf = leafOf(type, context);
  if (leaf) return leaf;
  if (type.kind === "primitive") return refused(type, { kind: "no-encoder" });
  const derive = (part: Type = UNKNOWN): Encoding =>
    asElement(part, productEncoding(part, context, around), context);
  if (type.kind === "array") return encoded(type, { kind: "array", element: derive(type.element) });
  if (type.kind !== "class" || type.compound || type.name === NOTHING) return unknownEncoding(type);
  const name = ATOMIC_CLASSES.get(type.name);
  if (name) return atomic(type, name);
  if (type.name === ROW) return rowEncoding(type, context);
  if (type.name === "scala.Option" || type.name === "scala.Some")
    return { ...erased(productEncoding(type.args[0] ?? UNKNOWN, context, around)), nullable: true };
  const known = userDefined(type, context) ?? containerOf(type, context, derive);
  if (known) return known;
  const { symbol } = type;
  if (symbol instanceof ScalaClass && isSubtype(type, "scala.Product"))
    return structOf(type, symbol, context, around);
  return mayHaveEncoder(type) ? unknownEncoding(type) : refused(type, { kind: "no-encoder" });
}

function rowEncoding(type: ClassType, { spark }: EncoderContext): Encoding {
  if (!atLeast(spark, "4.0")) return refused(type, { kind: "no-encoder" });
  return encoded(type, { kind: "struct", columns: [] }, throwsAt("write", { kind: "unsupported" }));
}

/** An unknown parent may be a `Product` or a collection, and Spark knows more of its own classes. */
function mayHaveEncoder(type: ClassType): boolean {
  const { name, symbol } = type;
  if (/^(?:org\.apache\.spark|prelude)\./.test(name) && !symbol?.source) return true;
  if (isSubtype(type, "scala.Enumeration$Value") || isSubtype(type, "scala.Product")) return true;
  if (!symbol?.source) return false;
  const { allKnown, types } = ancestryOf(symbol);
  return !allKnown || [...types.keys()].some((parent) => /^java\.(?:sql|math)\./.test(parent));
}

function isSorted(type: Type | undefined): boolean {
  return type?.kind === "class" && /^scala\..*\.(?:Sorted|Tree)(?:Set|Map)$/.test(type.name);
}

function containerOf(
  type: ClassType,
  { spark }: EncoderContext,
  derive: (part?: Type) => Encoding,
): Encoding | undefined {
  const [first, second] = type.args;
  if (isSubtype(type, "scala.Option")) return unknownEncoding(type);
  const isMap = isSubtype(type, "scala.collection.Map");
  if (!isMap && !asSuper(type, "scala.collection.Seq") && !asSuper(type, "scala.collection.Set"))
    return undefined;
  if (type.name === "scala.collection.immutable.Range")
    return refused(type, { kind: "no-encoder" });
  if (type.symbol?.source || isObject(type.symbol)) return unknownEncoding(type);
  // For a sorted element, Spark falls back on an interpreter that builds no list and no buffer.
  const isSpecific = /^scala\.collection\.(?:immutable\.List|mutable\.\w*Buffer)$/.test(type.name);
  const isUnbuildable = isSorted(type) || (isSpecific && isSorted(first) && atLeast(spark, "4.0"));
  const faults = isUnbuildable ? [throwsAt("read", { kind: "collection" })] : [];
  return isMap
    ? encoded(type, { kind: "map", key: derive(first), value: derive(second) }, ...faults)
    : encoded(type, { kind: "array", element: derive(first) }, ...faults);
}

function parametersOf(symbol: ScalaClass): Field[] {
  return symbol.values().filter(({ stub }) => stub?.isComponent);
}

function structOf(
  type: ClassType,
  symbol: ScalaClass,
  context: EncoderContext,
  around: readonly Type[],
): Encoding {
  if (symbol.stub.brokenHeader || mayHideMembers(symbol)) return unknownEncoding(type);
  if (isObject(symbol)) return refused(type, { kind: "no-encoder" });
  if (symbol.kind === "interface") return refused(type, { kind: "interface" });
  if (around.some((each) => sameType(each, type))) return refused(type, { kind: "cycle" });
  const bindings = bindingsOf(type);
  const parameters = parametersOf(symbol);
  const columns = parameters.map((field): StructColumn => {
    const stored = substitute(unwrapped(field.type), bindings);
    const derived = productEncoding(stored, context, [...around, type]);
    const encoding = field.type.kind === "variable" ? erased(derived) : derived;
    return { name: field.name, encoding, member: field };
  });
  const faults = [
    ...classFaults(symbol),
    ...parameters.flatMap((field) => parameterFaults(field, parameters)),
  ];
  return encoded(type, { kind: "struct", columns }, ...faults);
}

/** A parameter that is declared as a value class holds the bare value. */
function unwrapped(type: Type): Type {
  const symbol = symbolOf(type);
  if (!(symbol instanceof ScalaClass) || !symbol.isValueClass) return type;
  return symbol.typeParams.length > 0 ? UNKNOWN : (parametersOf(symbol)[0]?.type ?? UNKNOWN);
}

function classFaults(symbol: ScalaClass): EncoderFault[] {
  if (is(symbol, "abstract")) {
    const cause = { kind: "abstract-class", symbol } as const;
    return [losesAt("write", cause), throwsAt("read", cause)];
  }
  // Only an instance of a class or a trait can be missing. Spark finds an object by itself.
  const needsOuter = isInner(symbol) && !isObject(symbol.outer);
  return needsOuter ? [throwsAt("bind", { kind: "inner-class", symbol })] : [];
}

function parameterFaults(field: Field, all: readonly Field[]): EncoderFault[] {
  const { name, stub } = field;
  if (JAVA_KEYWORDS.has(name)) return [throwsAt("make", { kind: "keyword-name", field })];
  if (stub && field.owner.source && (!isMember(stub) || visibility(stub) === Access.private))
    return [throwsAt("write", { kind: "private-parameter", field })];
  const namesake = all.find((other) => other.name.toLowerCase() === name.toLowerCase());
  return namesake === field ? [] : [throwsAt("bind", { kind: "ambiguous-name", field })];
}
