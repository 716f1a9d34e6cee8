// What Flink checks of a function's class and methods, apart from their types.
import { hasBrokenCode } from "../../../semantic/damage";
import { ancestryOf, asSuper, maybeSubtype } from "../../../semantic/symbols/hierarchy";
import { bindingsFor, findMethods } from "../../../semantic/symbols/members";
import { isObject } from "../../../semantic/symbols/scala-scope";
import { type ClassSymbol, is, isInner, type Method } from "../../../semantic/symbols/symbols";
import { selfType, show, substitute } from "../../../semantic/symbols/types";
import { FUNCTIONS_PACKAGE } from "./function-kinds";
import type { UserFunction } from "./functions";
import { extractsTypes, implementationsOf } from "./signatures";

export interface InvalidFunction {
  /** Absent where the class itself is at fault. */
  readonly method?: Method;
  readonly reason: string;
}

function classFault({ symbol, kind, registrations }: UserFunction): string | undefined {
  if (symbol.simpleName === "")
    return symbol.source?.unit.stub.language === "java"
      ? "an anonymous class is not public"
      : undefined;
  if (!is(symbol, "public")) return "its class is not public";
  if (is(symbol, "abstract")) return "its class is abstract";
  if (isObject(symbol) && kind.shape === "table")
    return "a TableFunction must be a class, not an object";
  if (!registrations.some((each) => each.kind === "class" || each.kind === "sql")) return undefined;
  if (isInner(symbol)) return "it is given as a class, but is an inner class that is not static";
  const isDefault = (each: Method): boolean => each.params.length === 0 && is(each, "public");
  return findMethods(symbol, "<init>").some(isDefault)
    ? undefined
    : "it is given as a class, but has no public constructor without parameters";
}

function declaredMethods(symbol: ClassSymbol, names: readonly string[]): Method[] {
  return ancestryOf(symbol).lineage.flatMap((owner) =>
    owner.methods().filter(({ name }) => names.includes(name)),
  );
}

function methodFaults({ symbol, kind }: UserFunction): InvalidFunction[] {
  const required = [[kind.method], ...(kind.required ?? [])];
  const missing = required
    .filter((names) => ancestryOf(symbol).allKnown && declaredMethods(symbol, names).length === 0)
    .map((names) => ({ reason: `it has no method named ${names.join(" or ")}` }));
  const refused = declaredMethods(symbol, [...required.flat(), ...(kind.optional ?? [])])
    .filter(({ owner }) => owner.kind !== "interface")
    .flatMap((method): InvalidFunction[] => {
      const { name } = method;
      if (!is(method, "public"))
        return [{ method, reason: `every method named ${name} must be public` }];
      const isStatic = kind.shape !== "scalar" && kind.shape !== "async" && is(method, "static");
      return isStatic ? [{ method, reason: `${name} must not be static` }] : [];
    });
  return [...missing, ...refused];
}

/** Flink finds these faults when it matches the extracted signatures with the methods. */
function signatureFaults(userFunction: UserFunction): InvalidFunction[] {
  const { symbol, kind } = userFunction;
  if (!extractsTypes(userFunction)) return [];
  const state = asSuper(selfType(symbol), `${FUNCTIONS_PACKAGE}.${kind.base}`)?.args[1];
  return implementationsOf(symbol, kind).flatMap((method): InvalidFunction[] => {
    const { result, params, name, owner } = method;
    const isVoid =
      result.kind === "unknown" || (result.kind === "primitive" && result.name === "void");
    if (kind.shape === "table" && !isVoid)
      return [{ method, reason: `${name} must return nothing, and give its rows to collect` }];
    if (kind.shape !== "aggregate") return [];
    if (!isVoid)
      return [{ method, reason: `${name} must return nothing, and change the accumulator` }];
    if (state?.kind !== "class" || is(method, "varargs")) return [];
    const first = params[0] && substitute(params[0], bindingsFor(selfType(symbol), owner));
    const isOther = first?.kind === "class" && first.symbol && !maybeSubtype(state, first.name);
    return !first || isOther
      ? [
          {
            method,
            reason: `${name} must take the accumulator, ${show(state)}, as its first parameter`,
          },
        ]
      : [];
  });
}

export function invalidPartsOf(userFunction: UserFunction): InvalidFunction[] {
  if (ancestryOf(userFunction.symbol).classes.some(hasBrokenCode)) return [];
  const reason = classFault(userFunction);
  return [
    ...(reason ? [{ reason }] : []),
    ...methodFaults(userFunction),
    ...signatureFaults(userFunction),
  ];
}
