// Which of a name's methods a call means (JLS 15.12.2, on erased types).
import { isSubtype, maybeSubtype } from "../symbols/hierarchy";
import { functionalMethod } from "../symbols/members";
import { type ClassPath, is, type Method } from "../symbols/symbols";
import { erasure, isClass, OBJECT, sameType, type Type, UNKNOWN } from "../symbols/types";
import { boxed } from "./inference";

/**
 * An argument's type, or for a lambda or method reference the number of its parameters, if that is
 * known.
 */
export type Argument = Type | { readonly kind: "function"; readonly arity: number | undefined };

export interface Candidate {
  readonly method: Method;
  /** The parameter type for each argument, with varargs spread. */
  readonly params: readonly Type[];
}

const WIDENING = ["byte", "short", "char", "int", "long", "float", "double"];

/**
 * Returns the methods that a call may mean. Several are left only where the type of an argument is
 * unknown.
 */
export function applicable(
  classPath: ClassPath,
  methods: readonly Method[],
  args: readonly Argument[],
): Candidate[] {
  const fits = (params: readonly Type[]): boolean =>
    params.length === args.length &&
    args.every((arg, i) => accepts(classPath, erasure(params[i] ?? UNKNOWN), arg));
  const plain = methods
    .map((method) => ({ method, params: method.params }))
    .filter(({ params }) => fits(params));
  const spread = methods
    .filter((method) => is(method, "varargs") && !plain.some((each) => each.method === method))
    .map((method) => ({ method, params: spreadParams(method, args.length) }))
    .filter(({ params }) => fits(params));
  if (args.some(({ kind }) => kind === "unknown")) return [...plain, ...spread];
  const found = plain.length > 0 ? plain : spread;
  const exact = found.filter(({ params }) =>
    args.every((arg, i) => (arg.kind === "primitive") === (params[i]?.kind === "primitive")),
  );
  const best = exact.length > 0 ? exact : found;
  const specific = best.find((a) =>
    best.every((b) =>
      a.params.every((param, i) => isNarrower(classPath, param, b.params[i] ?? UNKNOWN)),
    ),
  );
  return specific ? [specific] : best;
}

/**
 * Returns the class that all of some overloads give, without the type arguments on which they
 * differ. So a chain of calls keeps its class where the overload cannot be told.
 */
export function sharedResult(results: readonly Type[]): Type {
  const [first] = results;
  if (first?.kind !== "class" || first.name === OBJECT) return UNKNOWN;
  if (!results.every((each) => isClass(each, first.name))) return UNKNOWN;
  const isAgreed = (arg: Type, i: number): boolean =>
    results.every((each) => each.kind === "class" && sameType(arg, each.args[i]));
  return { ...first, args: first.args.map((arg, i) => (isAgreed(arg, i) ? arg : UNKNOWN)) };
}

function spreadParams({ params }: Method, count: number): Type[] {
  const last = params.at(-1);
  if (last?.kind !== "array" || count < params.length - 1) return [...params, UNKNOWN];
  return [...params.slice(0, -1), ...Array<Type>(count - params.length + 1).fill(last.element)];
}

function isNarrower(classPath: ClassPath, a: Type, b: Type): boolean {
  const [narrow, wide] = [erasure(a), erasure(b)];
  return narrow.kind === "class" && wide.kind === "class"
    ? isSubtype(narrow, wide.name)
    : accepts(classPath, wide, narrow);
}

function accepts(classPath: ClassPath, param: Type, arg: Argument): boolean {
  if (param.kind === "unknown" || arg.kind === "unknown") return true;
  if (arg.kind === "function") {
    if (param.kind !== "class" || param.name === OBJECT) return false;
    if (param.symbol?.kind !== "interface") return !param.symbol;
    const arity = functionalMethod(param)?.params.length;
    return arity === undefined || arg.arity === undefined || arity === arg.arity;
  }
  const actual = erasure(arg);
  switch (param.kind) {
    case "primitive":
      if (actual.kind === "class")
        return [param.name, ...narrowerThan(param.name)].some((name) =>
          sameType(boxed(classPath, { kind: "primitive", name }), actual),
        );
      return (
        actual.kind === "primitive" &&
        (actual.name === param.name || narrowerThan(param.name).includes(actual.name))
      );
    case "array":
      if (actual.kind !== "array") return false;
      if (actual.element.kind === "primitive" || param.element.kind === "primitive")
        return sameType(actual.element, param.element);
      return accepts(classPath, param.element, actual.element);
    case "class": {
      const value = boxed(classPath, actual);
      return value.kind === "class"
        ? maybeSubtype(value, param.name)
        : param.name === OBJECT || param.name === "java.io.Serializable";
    }
    default:
      return true;
  }
}

function narrowerThan(primitive: string): string[] {
  return WIDENING.slice(0, Math.max(WIDENING.indexOf(primitive), 0));
}
