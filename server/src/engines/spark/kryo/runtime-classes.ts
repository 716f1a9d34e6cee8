// The classes that stand behind the libraries' interfaces at run time.
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { BOXES, type ClassType, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import type { SparkBuild } from "./builtins";
import type { RequiredRegistration } from "./required-registration";
import { type AccessPath, tupleParts } from "./access-path";

/** The classes that Kryo meets in the value of one expression. */
export interface RuntimeClasses {
  readonly sure?: readonly string[];
  /** Only some data brings these. */
  readonly maybe?: readonly string[];
  /** It keeps an array of this type. */
  readonly array?: { readonly of: Type; readonly sure: boolean };
  /** It names the class of this type, even of a trait. */
  readonly tag?: { readonly of: Type; readonly sure: boolean };
  /** This value is written too, as the collection behind a view is. */
  readonly wraps?: AccessPath;
  /** Its own class has a name that is not known. */
  readonly isUnnamed?: boolean;
  /** It may be something else altogether. */
  readonly doubtful?: boolean;
  /** The classes in `maybe` come once the data has grown. */
  readonly likely?: boolean;
  readonly unsupported?: RequiredRegistration["unsupported"];
}

export const IMMUTABLE = "scala.collection.immutable";
export const SPARK = "org.apache.spark";
export const LONG_VECTORS = [
  `${IMMUTABLE}.Vector2`,
  "[[Ljava.lang.Object;",
  `${IMMUTABLE}.Vector3`,
  "[[[Ljava.lang.Object;",
];
export const ROW = `${SPARK}.sql.catalyst.expressions.GenericRow`;
export const ROW_TYPE = `${SPARK}.sql.Row`;
export const SCHEMA_ROW = `${ROW}WithSchema`;

export const CODES: Record<string, string | undefined> = {
  int: "I",
  long: "J",
  double: "D",
  float: "F",
  short: "S",
  byte: "B",
  char: "C",
  boolean: "Z",
};

export function capitalized(name: string): string {
  return name.replace(/^./, (first) => first.toUpperCase());
}

/** The wrapper of an array of primitives. Those of Scala 2.12 are built in. */
function arraySeqOf(element: Type, { scala }: SparkBuild): string[] {
  if (scala === "2.12") return [];
  return [
    `${IMMUTABLE}.ArraySeq$of${element.kind === "primitive" ? capitalized(element.name).replace("Void", "Unit") : "Ref"}`,
  ];
}

/** An array as a Scala sequence. That of Scala 2.12 writes the class of its elements first. */
export function wrappedArray(of: Type, build: SparkBuild): RuntimeClasses {
  return {
    sure: arraySeqOf(of, build),
    array: { of, sure: true },
    tag: build.scala === "2.12" ? { of, sure: true } : undefined,
  };
}

/**
 * Scala 2.12's views of Java's collections, and Java's of Scala's, hold the object that declares
 * them.
 */
export function converters({ scala }: SparkBuild): string[] {
  return scala === "2.12" ? ["scala.collection.convert.Wrappers$"] : [];
}

/** Returns the classes that Kryo meets in a range, or undefined for any other type. */
export function rangeClasses(type: Type): string[] | undefined {
  const [element] = asSuper(type, `${IMMUTABLE}.NumericRange`)?.args ?? [];
  if (element?.kind === "primitive")
    return [`scala.math.Numeric$${capitalized(element.name)}IsIntegral$`];
  return isSubtype(type, `${IMMUTABLE}.Range`) ? [] : undefined;
}

export function specializedTuple(type: Type): string | undefined {
  const codes = (tupleParts(type) ?? [])
    .map((part) => (part.kind === "primitive" ? (CODES[part.name] ?? "") : ""))
    .join("");
  return tupleParts(type)?.length === 2 && /^[IJDCZ]{2}$/.test(codes)
    ? `scala.Tuple2$mc${codes}$sp`
    : undefined;
}

export function isPlain(type: Type): boolean {
  return (
    type.kind === "primitive" ||
    (type.kind === "class" &&
      (type.name === "java.lang.String" || [...BOXES.values()].includes(type.name)))
  );
}

export const util = (...names: string[]): string[] => names.map((name) => `java.util.${name}`);

/**
 * The classes that a library's abstract type nearly always has, so that an untraced value leaves no
 * gap.
 */
const ALWAYS: Record<string, readonly string[] | undefined> = {
  "java.time.ZoneId": ["java.time.ZoneRegion", "java.time.ZoneOffset"],
  "java.util.Calendar": util("GregorianCalendar"),
  "java.util.TimeZone": ["sun.util.calendar.ZoneInfo"],
  "java.util.EnumSet": util("RegularEnumSet"),
  "java.nio.ByteBuffer": [],
  "java.lang.CharSequence": [],
  "java.lang.Number": [],
  "scala.Option": [],
  "scala.util.Either": [],
  "scala.util.Try": ["scala.util.Success"],
  [`${IMMUTABLE}.List`]: [],
  [`${IMMUTABLE}.Map`]: [],
  [`${IMMUTABLE}.Set`]: [],
  [`${IMMUTABLE}.HashMap`]: [],
  [`${IMMUTABLE}.HashSet`]: [],
  [`${IMMUTABLE}.ListMap`]: [],
  [`${IMMUTABLE}.SortedMap`]: [],
  [`${IMMUTABLE}.SortedSet`]: [],
  "scala.collection.Map": [],
  "scala.collection.Set": [],
  "scala.collection.mutable.Map": [],
  "scala.collection.mutable.Set": [],
};

const USUAL: Record<string, readonly string[] | undefined> = {
  "java.lang.Iterable": util("ArrayList"),
  "java.util.Collection": util("ArrayList", "HashSet"),
  "java.util.List": util("ArrayList"),
  "java.util.Set": util("HashSet", "LinkedHashSet"),
  "java.util.Map": util("HashMap", "LinkedHashMap"),
  "java.util.SortedSet": util("TreeSet"),
  "java.util.NavigableSet": util("TreeSet"),
  "java.util.SortedMap": util("TreeMap"),
  "java.util.NavigableMap": util("TreeMap"),
  "java.util.Queue": util("ArrayDeque", "LinkedList"),
  "java.util.Deque": util("ArrayDeque", "LinkedList"),
  "java.util.concurrent.ConcurrentMap": util("concurrent.ConcurrentHashMap"),
  "scala.collection.mutable.Buffer": ["scala.collection.mutable.ListBuffer"],
  [ROW_TYPE]: [ROW, SCHEMA_ROW],
};

/**
 * Returns what a value of a library's abstract type may be when its origin is unknown. With
 * `exact`, it can be nothing else.
 */
export function usualClasses(
  type: ClassType,
  build: SparkBuild,
): (RuntimeClasses & { readonly exact: boolean }) | undefined {
  const always = ALWAYS[type.name] ?? rangeClasses(type);
  if (always)
    return { ...(always.length === 1 ? { sure: always } : { maybe: always }), exact: true };
  const [element = UNKNOWN] = type.args;
  const vectors = build.scala === "2.13" ? LONG_VECTORS : [];
  switch (type.name) {
    case `${IMMUTABLE}.Vector`:
      return { maybe: vectors, exact: true };
    case `${IMMUTABLE}.ArraySeq`:
      return { sure: arraySeqOf(element, build), array: { of: element, sure: false }, exact: true };
    case `${IMMUTABLE}.IndexedSeq`:
      return { maybe: [...vectors, ...arraySeqOf(element, build)], exact: false };
    case `${IMMUTABLE}.Seq`:
    case "scala.collection.Seq":
    case "scala.collection.Iterable":
      return { ...wrappedArray(element, build), doubtful: true, exact: false };
    default:
      return USUAL[type.name] && { maybe: USUAL[type.name], exact: false };
  }
}
