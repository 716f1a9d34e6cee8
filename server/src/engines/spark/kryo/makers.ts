// The run-time classes that the libraries' methods make.
import type { Call } from "../../../semantic/typing/typed-body";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { isClass, symbolOf, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import {
  guavaClassMadeBy,
  immutableMakerOf,
} from "../../../semantic/serialization/immutable-collections";
import type { SparkBuild } from "./builtins";
import { contentsOf, accessPathTo, recordType, targetOf } from "./access-path";
import {
  capitalized,
  converters,
  IMMUTABLE,
  LONG_VECTORS,
  type RuntimeClasses,
  rangeClasses,
  ROW,
  ROW_TYPE,
  SCHEMA_ROW,
  SPARK,
  util,
  wrappedArray,
} from "./runtime-classes";
import type { TracedOrigin } from "./trace";

const COLLECTIONS: Record<string, string | undefined> = {
  emptyList: "EmptyList",
  emptySet: "EmptySet",
  emptyMap: "EmptyMap",
  singletonList: "SingletonList",
  singleton: "SingletonSet",
  singletonMap: "SingletonMap",
};

const COLLECTORS: Record<string, string | undefined> = {
  toList: "ArrayList",
  toSet: "HashSet",
  toMap: "HashMap",
  groupingBy: "HashMap",
};

/** Guava has several classes behind each immutable type, so the type stands for them. */
function madeImmutable(origin: TracedOrigin, { name, expr }: Call): RuntimeClasses | undefined {
  const maker = immutableMakerOf(origin) ?? "";
  const collected = /\.toUnmodifiable(List|Set|Map)$/.exec(maker)?.[1];
  const className = collected
    ? `java.util.ImmutableCollections$${collected}N`
    : guavaClassMadeBy(maker);
  if (!className) return undefined;
  // An empty one is read back without adding to it.
  const isEmpty = name === "of" && expr.args.length === 0;
  return isEmpty ? { isUnnamed: true } : { sure: [className], unsupported: "immutable-collection" };
}

function madeByJava(
  { typed }: TracedOrigin,
  { name, receiver, expr }: Call,
): RuntimeClasses | undefined {
  const [first] = expr.args;
  const owner = receiver.kind === "class" ? receiver.name.replace(/^java\.util\./, "") : "";
  const isCopy = name === "copyOf" || (name === "toList" && owner === "stream.Stream");
  if (
    /^(?:List|Set|Map|stream\.Stream)$/.test(owner) &&
    (isCopy || (/^of(?:Entries)?$/.test(name) && !owner.includes(".")))
  ) {
    const kind = owner.includes(".") ? "List" : owner;
    const count = expr.args.length;
    const small =
      kind === "Map"
        ? count === 2 && name === "of" && "1"
        : !isCopy && count > 0 && count <= 2 && "12";
    // An empty one is read back without adding to it.
    const unsupported = isCopy || count > 0 ? "immutable-collection" : undefined;
    return { sure: util(`ImmutableCollections$${kind}${small || "N"}`), unsupported };
  }
  if (/^(?:Collections|Comparator)$/.test(owner) && name === "reverseOrder" && !first)
    return { sure: util("Collections$ReverseComparator") };
  const order =
    name === "<init>"
      ? expr.args.find((arg) => isSubtype(typed.typeOf(arg), "java.util.Comparator"))
      : undefined;
  if (order && /^(?:Tree(?:Map|Set)|PriorityQueue)$/.test(owner))
    return { sure: util(owner), wraps: accessPathTo(typed, order, []) };
  if (owner === "Arrays" && name === "asList") return {};
  if (owner === "Collections" && name.startsWith("unmodifiable"))
    return { wraps: accessPathTo(typed, first, []) };
  if (owner === "Collections" && COLLECTIONS[name])
    return { sure: util(`Collections$${COLLECTIONS[name]}`) };
  const collector =
    name === "collect" && owner === "stream.Stream" && first ? typed.calls.get(first) : undefined;
  const supplier = collector?.expr.args.find(
    (arg) => arg.kind === "methodRef" && arg.name === "<init>",
  );
  const supplied = supplier && typed.functions.get(supplier)?.result;
  if (supplied?.kind === "class" && contentsOf(supplied)) return { sure: [supplied.name] };
  const collected = COLLECTORS[collector?.name ?? ""];
  if (collected) return { sure: util(collected) };
  const guava = owner.startsWith("com.google.common.collect.")
    ? /^new((?:Array|Linked)List|(?:Linked)?Hash(?:Set|Map))/.exec(name)
    : undefined;
  return guava?.[1] ? { sure: util(guava[1]) } : undefined;
}

const KEEPS_KIND =
  /^(?:filter\w*|take\w*|drop\w*|slice|tail|init|sort\w+|reverse|distinct|updated|:\+|\+:|\+\+)$/;

function madeByScala(
  { typed }: TracedOrigin,
  call: Call,
  type: Type,
  build: SparkBuild,
): RuntimeClasses | undefined {
  const { name, receiver, result, expr } = call;
  const target = targetOf(call);
  if (/^as(?:Scala|Java)$/.test(name))
    return { maybe: converters(build), wraps: accessPathTo(typed, target, []) };
  if (!isSubtype(result, "scala.collection.Iterable") || call.method?.owner.source)
    return undefined;
  const [element = UNKNOWN] = asSuper(result, "scala.collection.Iterable")?.args ?? [];
  const is213 = build.scala === "2.13";
  if (receiver.kind === "array" && /^to(?:Indexed)?Seq$/.test(name) && (is213 || name === "toSeq"))
    return wrappedArray(element, build);
  if (name === "withDefaultValue") return { sure: [`${IMMUTABLE}.Map$WithDefault`] };
  if (is213 && /^(?:mapValues|filterKeys)$/.test(name))
    return {
      sure: [`scala.collection.MapView$${capitalized(name)}`],
      maybe: [call.place.owner.name],
    };
  if (/^(?:keys|keySet)$/.test(name))
    return { maybe: [`${IMMUTABLE}.HashMap$${is213 ? "HashKeySet" : "HashMapKeys"}`] };
  if (name === "values")
    return {
      maybe: is213
        ? ["scala.collection.MapOps$$anon$1"]
        : ["scala.collection.MapLike$DefaultValuesIterable", `${IMMUTABLE}.HashMap$HashMapValues`],
    };
  // `toSeq` gives a sequence back as it is, and in Scala 2.12 a mutable one too.
  if (name === "toSeq" && isSubtype(receiver, is213 ? `${IMMUTABLE}.Seq` : "scala.collection.Seq"))
    return { wraps: accessPathTo(typed, target, []) };
  if (name === "toSeq" && isClass(receiver, "scala.collection.Iterable"))
    return { wraps: accessPathTo(typed, target, []), doubtful: true };
  if (KEEPS_KIND.test(name) && /\.Seq$/.test(symbolOf(receiver)?.name ?? ""))
    return { wraps: accessPathTo(typed, target, []), doubtful: true };
  const isSmall =
    name.startsWith("empty") ||
    (name === "apply" &&
      expr.args.length <= 32 &&
      expr.args.every((arg) => arg.kind !== "operator"));
  if (isSubtype(result, `${IMMUTABLE}.IndexedSeq`) && !rangeClasses(result))
    return isSmall || !is213 ? {} : { maybe: LONG_VECTORS };
  return type.kind === "class" &&
    /\.(?:Seq|Iterable|Buffer)$/.test(result.kind === "class" ? result.name : "")
    ? {}
    : undefined;
}

/**
 * The groups of Spark's `groupByKey` keep the class tag of their values, and from the third value
 * on an array.
 */
function madeByGrouping(
  { steps }: TracedOrigin,
  call: Call,
  type: Type,
): RuntimeClasses | undefined {
  const manifest = (name: string): string[] => [`scala.reflect.ManifestFactory$${name}Manifest`];
  if (/^(?:cogroup|groupWith)$/.test(call.name) && steps.length === 3)
    return { sure: manifest("Any") };
  if (!/^groupBy(?:Key(?:AndWindow)?)?$/.test(call.name) || steps.join() !== "item,1")
    return undefined;
  if (isSubtype(type, "java.lang.Iterable")) return { sure: manifest("Object") };
  const element = contentsOf(type)?.[0]?.type ?? UNKNOWN;
  if (element.kind === "primitive") return { sure: manifest(capitalized(element.name)) };
  const some = { of: element, sure: false };
  return { maybe: ["scala.reflect.ClassTag$GenericClassTag"], array: some, tag: some };
}

/** The classes of a value of `type` from this origin, where its static type does not tell them. */
export function runtimeClassesAt(
  origin: TracedOrigin,
  type: Type,
  build: SparkBuild,
): RuntimeClasses | undefined {
  const { typed, expr, steps } = origin;
  const call = typed.calls.get(expr);
  const own = typed.typeOf(expr);
  if (own.kind === "array" && steps.length === 0 && isSubtype(type, "scala.collection.Iterable")) {
    const wrapped = wrappedArray(own.element, build);
    return isSubtype(type, `${IMMUTABLE}.Seq`) ? wrapped : { ...wrapped, sure: [] };
  }
  if (!call) return undefined;
  const { name, receiver } = call;
  if (isClass(type, ROW_TYPE)) {
    if (isSubtype(receiver, `${SPARK}.sql.Dataset`)) return { sure: [SCHEMA_ROW] };
    return steps.length === 0 &&
      /^(?:apply|<init>|create|fromSeq|fromTuple)$/.test(name) &&
      isClass(own, ROW_TYPE)
      ? { sure: [ROW] }
      : undefined;
  }
  if (steps.length > 0) return recordType(receiver) && madeByGrouping(origin, call, type);
  if (recordType(receiver) && contentsOf(own) && own.kind !== "array")
    return isSubtype(own, "java.util.Map")
      ? { sure: [`${SPARK}.api.java.JavaUtils$SerializableMapWrapper`] }
      : { maybe: isSubtype(own, "java.util.List") ? converters(build) : [] };
  return (
    madeImmutable(origin, call) ??
    madeByJava(origin, call) ??
    madeByScala(origin, call, type, build)
  );
}
