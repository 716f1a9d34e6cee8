// Which of the project's methods a call runs, and which argument each parameter gets.
import { memo } from "../../base/memo";
import { type Arguments, type ParamDecl, writtenName } from "../../syntax/facts";
import { asSuper } from "../symbols/hierarchy";
import { lineageOf, methodsByName, signatureIn } from "../symbols/members";
import { type ClassSymbol, is, type Method } from "../symbols/symbols";
import { type Type, type TypeVariable, UNKNOWN } from "../symbols/types";
import { type AbstractValue, unknown } from "./abstract-values";

const LISTS = /^scala\.(?:collection\.(?:immutable\.)?)?(?:Option|Seq|List|Vector)$/;

function takes({ params, stub, access }: Method, count: number): boolean {
  const isFlexible = is({ access }, "varargs") || stub?.lists !== undefined;
  if (!isFlexible) return params.length === count;
  const written = stub?.lists?.reduce((sum, size) => sum + size, 0) ?? params.length;
  const optional = stub?.params.filter(({ hasDefault }) => hasDefault).length ?? 0;
  return is({ access }, "varargs")
    ? count >= written - optional - 1
    : count >= written - optional && count <= params.length;
}

/** Returns the project's methods of a class that a call may mean, apart from overridden ones. */
export function candidatesIn(symbol: ClassSymbol, name: string, count: number): Method[] {
  const owners = name === "<init>" ? [symbol] : lineageOf(symbol);
  const all = owners
    .flatMap((owner) => (owner.source ? (methodsByName(owner).get(name) ?? []) : []))
    .filter((method) => takes(method, count));
  if (all.length < 2) return all;
  const bySignature = new Map<string, Method>();
  for (const method of all) {
    const signature = signatureIn(symbol, method);
    const nearer = bySignature.get(signature);
    if (!nearer || is(nearer, "abstract")) bySignature.set(signature, method);
  }
  return [...bySignature.values()];
}

export function isOverridable(method: Method): boolean {
  const isFixed = is(method, "static") || is(method, "private") || is(method, "final");
  return !isFixed && method.name !== "<init>" && !is(method.owner, "final");
}

/** Returns the method that an object of exactly this class runs in place of `declared`. */
export function overrideIn(symbol: ClassSymbol, declared: Method): Method {
  if (declared.owner === symbol || !isOverridable(declared)) return declared;
  return overridesIn(symbol)(declared);
}

const overridesIn = memo((symbol: ClassSymbol) =>
  memo((declared: Method) => findOverride(symbol, declared)),
);

function findOverride(symbol: ClassSymbol, declared: Method): Method {
  const count = declared.params.length;
  const found = candidatesIn(symbol, declared.name, count).filter(
    ({ params }) => params.length === count,
  );
  const signature = signatureIn(symbol, declared);
  const same = found.find((method) => signatureIn(symbol, method) === signature);
  if (same && !is(same, "abstract")) return same;
  // Type arguments that are not known make the signatures of a method and its override differ.
  const [only, ...others] = found.filter((method) => !is(method, "abstract"));
  return only && others.length === 0 && is(declared, "abstract") ? only : declared;
}

/** Returns a parameter's default, where that is a flag, a text, null or an empty collection. */
function defaultOf(param: ParamDecl | undefined, type: Type): AbstractValue {
  const expr = param?.defaultValue;
  if (!expr) return unknown(type);
  const common = { type, origin: undefined };
  if (expr.kind === "literal") {
    if (expr.type === "null") return { kind: "null", ...common };
    const value = expr.type === "boolean" ? expr.value === "true" : expr.value;
    return { kind: "constant", value, ...common };
  }
  const name = writtenName(expr) ?? "";
  const isCollection = type.kind === "array" || (type.kind === "class" && LISTS.test(type.name));
  return isCollection && ["None", "Nil", "empty"].includes(name)
    ? { kind: "list", items: [], isExact: true, ...common }
    : unknown(type);
}

/** Returns the value of each parameter. One that is left to an implicit is unknown. */
export function parametersOf(
  method: Method,
  args: readonly AbstractValue[],
  { argNames = [], lists }: Pick<Arguments, "argNames" | "lists"> = {},
): AbstractValue[] {
  const declared = method.stub?.params ?? [];
  const sizes = (lists && method.stub?.lists) ?? [method.params.length];
  const current = declared.some(({ hasDefault }) => hasDefault) ? method.declaration : undefined;
  const values = method.params.map((type, i) => defaultOf(current?.params[i], type));
  let [firstParam, firstArg] = [0, 0];
  for (const [list, size] of sizes.entries()) {
    const count = lists && method.stub?.lists ? (lists[list] ?? 0) : args.length;
    const given = args.slice(firstArg, firstArg + count);
    const last = firstParam + size - 1;
    const repeats = is(method, "varargs") && method.params[last]?.kind === "array";
    for (const [i, value] of given.entries()) {
      const name = argNames[firstArg + i];
      const at = name ? declared.findIndex((param) => param.name === name) : firstParam + i;
      if (at >= 0 && at <= last) values[at] = value;
    }
    if (repeats) values[last] = packed(given.slice(size - 1), method);
    firstParam += size;
    firstArg += count;
  }
  return values;
}

function packed(items: AbstractValue[], { params }: Method): AbstractValue {
  const [first] = items;
  const isPacked = first?.kind === "list" || first?.type.kind === "array";
  if (first && isPacked && items.length === 1) return first;
  const isExact = items.length !== 1 || first?.kind !== "unknown";
  return { kind: "list", type: params.at(-1) ?? UNKNOWN, origin: undefined, items, isExact };
}

/** Reads a type argument off the arguments of a call that gives none, as a method reference's. */
export function typeArgumentIn(
  { params }: Method,
  args: readonly AbstractValue[],
  variable: TypeVariable,
): Type {
  const found = params.flatMap((param, i) => {
    if (param.kind !== "class") return [];
    return asSuper(args[i]?.type, param.name)?.args[param.args.indexOf(variable)] ?? [];
  });
  return found.find(({ kind }) => kind === "class") ?? variable;
}
