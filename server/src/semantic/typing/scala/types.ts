// The parts of Scala's type system that call chains need.
import { memoBy } from "../../../base/memo";
import { ancestryOf, asSuper, isSubtype } from "../../symbols/hierarchy";
import { findMethods } from "../../symbols/members";
import { ScalaClass } from "../../symbols/scala-class";
import { bare, isObject, NOTHING } from "../../symbols/scala-scope";
import { namedType } from "../../symbols/scope";
import type { ClassPath, ClassSymbol, Method } from "../../symbols/symbols";
import {
  type ClassType,
  isClass,
  OBJECT,
  sameType,
  STRING,
  symbolOf,
  type Type,
  UNKNOWN,
  upperBound,
} from "../../symbols/types";
import { hasModifier } from "../../../syntax/facts";
import { Inference } from "../inference";

const IMMUTABLE = "scala.collection.immutable";
export const SEQ = `${IMMUTABLE}.Seq`;
export const ARRAY_SEQ = `${IMMUTABLE}.ArraySeq`;
export const NEVER: Type = { kind: "class", name: NOTHING, symbol: undefined, args: [] };
const NARROWEST_FIRST = ["byte", "short", "char", "int", "long", "float", "double"];

export function applied(classPath: ClassPath, name: string, args: readonly Type[]): ClassType {
  return { ...namedType(classPath, name), args };
}

export function functionType(classPath: ClassPath, params: readonly Type[], result: Type): Type {
  return applied(classPath, `scala.Function${params.length}`, [...params, result]);
}

/** Returns the type of `$"name"`, which Spark's implicits define. */
export function columnName(classPath: ClassPath): Type {
  const type = namedType(classPath, "org.apache.spark.sql.ColumnName");
  return type.symbol ? type : UNKNOWN;
}

/** Scala wraps an array where a collection is wanted. */
export function wrapped(classPath: ClassPath, type: Type): Type {
  return type.kind === "array" ? applied(classPath, ARRAY_SEQ, [type.element]) : type;
}

/** Returns the least upper bound of two types. */
export function join(a: Type, b: Type): Type {
  return joinTo(MAX_JOIN_DEPTH, a, b);
}

/** Two classes that are each `Comparable` to themselves have an endless bound. */
const MAX_JOIN_DEPTH = 6;

function joinTo(depth: number, a: Type, b: Type): Type {
  if (isClass(a, NOTHING) || sameType(a, b)) return b;
  if (isClass(b, NOTHING)) return a;
  if (a.kind === "primitive" && b.kind === "primitive") {
    const ranks = [a, b].map(({ name }) => NARROWEST_FIRST.indexOf(name));
    return ranks.includes(-1)
      ? UNKNOWN
      : { kind: "primitive", name: NARROWEST_FIRST[Math.max(...ranks)] ?? "" };
  }
  if (a.kind !== "class" || b.kind !== "class" || depth === 0) return UNKNOWN;
  const shared = a.name === b.name ? a.name : sharedParent(a, b);
  const [left, right] =
    shared === undefined ? [] : [a, b].map((each) => asSuper(withEmptySide(each), shared));
  if (!left || !right) return UNKNOWN;
  const args = left.args.map((arg, i) => joinTo(depth - 1, arg, right.args[i] ?? UNKNOWN));
  const gainsProduct =
    isSubtype(a, "scala.Product") &&
    isSubtype(b, "scala.Product") &&
    !isSubtype(left, "scala.Product");
  return gainsProduct || a.compound || b.compound
    ? { ...left, args, compound: true }
    : { ...left, args };
}

/** `Left(a)` and `Right(b)` hold nothing on the side that their argument does not tell. */
function withEmptySide(type: ClassType): ClassType {
  const side = ["scala.util.Right", "scala.util.Left"].indexOf(type.name);
  return type.args[side]?.kind === "unknown"
    ? { ...type, args: type.args.with(side, NEVER) }
    : type;
}

function sharedParent(a: ClassType, b: ClassType): string | undefined {
  const all = [...(a.symbol ? ancestryOf(a.symbol).types.values() : [])].filter(
    ({ name }) => name !== OBJECT && isSubtype(b, name),
  );
  const nearest = all.filter(
    (type) => !all.some((other) => other !== type && isSubtype(other, type.name)),
  );
  const telling = nearest.filter(
    ({ name }) => name !== "scala.Product" && name !== "java.io.Serializable",
  );
  return telling.length === 1 ? telling[0]?.name : undefined;
}

export function scalaInference(
  classPath: ClassPath,
  method: Method,
  infersClass = false,
): Inference {
  const variables = infersClass
    ? [...method.owner.typeParams, ...method.typeParams]
    : method.typeParams;
  return new Inference(classPath, variables, join);
}

/**
 * Replaces `Lub`, `This` and `Self`. `data/library/scala.scala` uses them for types that depend on
 * the receiver or on a bound.
 */
export function concrete(classPath: ClassPath, type: Type, receiver: Type): Type {
  if (type.kind === "array")
    return { kind: "array", element: concrete(classPath, type.element, receiver) };
  if (type.kind !== "class") return type;
  const args = type.args.map((arg) => concrete(classPath, arg, receiver));
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (type.name === "prelude.Lub") return join(first, second);
  if (type.name === "prelude.This")
    return isSubtype(receiver, `${IMMUTABLE}.Range`)
      ? sameKind(classPath, receiver, { kind: "primitive", name: "int" })
      : receiver;
  return type.name === "prelude.Self"
    ? sameKind(classPath, receiver, first)
    : args.length > 0
      ? { ...type, args }
      : type;
}

function sameKind(classPath: ClassPath, receiver: Type, element: Type): Type {
  if (receiver.kind === "array") return { kind: "array", element };
  if (receiver.kind !== "class" || isClass(receiver, STRING) || receiver.symbol?.source)
    return UNKNOWN;
  if (isObject(receiver.symbol)) {
    const { symbol, name } = namedType(classPath, bare(receiver.name));
    return symbol
      ? sameKind(classPath, applied(classPath, name, symbol.typeParams), element)
      : UNKNOWN;
  }
  if (receiver.name.endsWith("Range"))
    return applied(classPath, `${IMMUTABLE}.IndexedSeq`, [element]);
  if (receiver.args.length === 1) return { ...receiver, args: [element] };
  if (receiver.args.length !== 2 || element.kind === "unknown") return UNKNOWN;
  const pair = asSuper(element, "scala.Tuple2");
  return pair
    ? { ...receiver, args: pair.args }
    : applied(classPath, "scala.collection.Iterable", [element]);
}

function fits(formal: Type, actual: Type): boolean {
  if (formal.kind === "variable") return true;
  if (formal.kind !== "class")
    return formal.kind === "array" ? actual.kind === "array" : sameType(formal, actual);
  const seen = asSuper(actual, formal.name);
  return (
    seen !== undefined &&
    formal.args.every(
      (arg, i) => seen.args[i]?.kind === "unknown" || fits(arg, seen.args[i] ?? UNKNOWN),
    )
  );
}

/** Returns the implicit classes in an object that have a method of this name. */
const viewsWith = memoBy((holder: ClassSymbol, name) =>
  (holder instanceof ScalaClass ? holder.nested : []).filter(
    (view) => hasModifier(view.stub, "implicit") && findMethods(view, name).length > 0,
  ),
);

/** Applies the library's implicit conversion that gives a value a method of this name. */
export function viewOf(classPath: ClassPath, receiver: Type, name: string): Type | undefined {
  const holders = [
    classPath.topLevel("scala", "Predef$"),
    classPath.topLevel("org.apache.spark.prelude", "Conversions$"),
  ];
  const actual = upperBound(wrapped(classPath, receiver));
  const wrapper = receiver.kind === "array" ? symbolOf(actual) : undefined;
  if (wrapper && findMethods(wrapper, name).length > 0) return actual;
  for (const view of holders.flatMap((holder) => (holder ? viewsWith(holder, name) : []))) {
    const [constructor] = view.methods();
    const formal = constructor?.params[0];
    if (!constructor || !formal || !fits(formal, actual)) continue;
    const inference = scalaInference(classPath, constructor, true);
    inference.accept(formal, formal.kind === "variable" ? receiver : actual);
    return applied(
      classPath,
      view.name,
      view.typeParams.map((each) => inference.apply(each)),
    );
  }
  return undefined;
}

const COMPARISONS = new Set([
  "==",
  "!=",
  "<",
  ">",
  "<=",
  ">=",
  "&&",
  "||",
  "eq",
  "ne",
  "isInstanceOf",
]);
const ARITHMETIC = /^(?:[-+*/%&|^]|max|min)$/;

/** Types the operations of `Any`, numbers and strings, which no class declares. */
export function builtIn(
  name: string,
  receiver: Type,
  argument: Type | undefined,
): Type | undefined {
  if (COMPARISONS.has(name) && (receiver.kind === "primitive" || !/^[<>&|]/.test(name)))
    return { kind: "primitive", name: "boolean" };
  if (name === "+" && isClass(receiver, STRING)) return receiver;
  if (receiver.kind !== "primitive") return undefined;
  if (name === "+" && isClass(argument, STRING)) return argument;
  if (/^(?:<<|>>>?|abs)$/.test(name)) return receiver;
  if (!ARITHMETIC.test(name) || !argument) return undefined;
  return receiver.name === "boolean"
    ? receiver
    : join(join(receiver, { kind: "primitive", name: "int" }), argument);
}

/** Returns the type that a pattern such as `Some(x)` or `Array(a, b)` binds at one position. */
export function partOf(classPath: ClassPath, value: Type, extractor: Type, index: number): Type {
  const whole = wrapped(classPath, value);
  const symbol = symbolOf(extractor);
  const [constructor] = symbol instanceof ScalaClass && symbol.isCase ? symbol.methods() : [];
  if (symbol && constructor) {
    const inference = scalaInference(classPath, constructor, true);
    inference.expect({ kind: "class", name: symbol.name, symbol, args: symbol.typeParams }, whole);
    return constructor.stub?.varargs
      ? UNKNOWN
      : inference.apply(constructor.params[index] ?? UNKNOWN);
  }
  if (extractor.kind === "array" || isSubtype(extractor, "scala.collection.Seq"))
    return asSuper(whole, "scala.collection.Iterable")?.args[0] ?? UNKNOWN;
  return UNKNOWN;
}
