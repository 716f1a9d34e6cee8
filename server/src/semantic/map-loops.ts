// Loops over the entries of a map, in Java, Scala and Python.
import type { Expr } from "../syntax/facts";
import { enclosingOf } from "./control-flow";
import { isField, type Variable } from "./typing/typed-body";
import type { TypedFile } from "./typing/typed-file";
import { originOf, positionAmong } from "./values";

export interface MapLoop {
  readonly map: Expr;
  /** The value is that of the entry, and not one that is computed from it. */
  readonly keepsValue: boolean;
}

/** The key or the value of the entry that a loop is at. */
interface EntryPart {
  readonly map: Expr;
  readonly side: "key" | "value";
}

const ACCESSORS = new Map<string, EntryPart["side"]>([
  ["getKey", "key"],
  ["_1", "key"],
  ["getValue", "value"],
  ["_2", "value"],
]);

/** Returns the loop in which `key` stands for each key of a map, unless it may skip some. */
export function mapLoopOf(
  typed: TypedFile,
  key: Expr,
  value: Expr | undefined,
): MapLoop | undefined {
  const part = entryPartOf(typed, key);
  if (part?.side !== "key" || mayTestKey(typed, key)) return undefined;
  const plain = value && withoutConversion(value);
  const valuePart = plain && entryPartOf(typed, plain);
  const keepsValue = valuePart
    ? valuePart.side === "value" && valuePart.map === part.map
    : plain !== undefined && isLookUp(typed, plain, part.map, key);
  return { map: part.map, keepsValue };
}

function withoutConversion(value: Expr): Expr {
  if (value.kind !== "call") return value;
  if (value.name === "toString" && value.target) return value.target;
  return (/^(?:str|valueOf)$/.test(value.name) ? value.args[0] : undefined) ?? value;
}

/** Tells whether an expression is `map[key]` or `map.get(key)`. */
function isLookUp(typed: TypedFile, expr: Expr, map: Expr, key: Expr): boolean {
  const isGet = expr.kind === "call" && expr.name === "get";
  const [target, index] =
    expr.kind === "index" ? [expr.target, expr.index] : isGet ? [expr.target, expr.args[0]] : [];
  const isSame = (a: Expr | undefined, b: Expr | undefined): boolean =>
    a !== undefined &&
    b !== undefined &&
    typed.references.has(a) &&
    typed.references.get(a) === typed.references.get(b);
  return (
    isSame(index, key) &&
    (isSame(target, map) || (map.kind === "call" && isSame(target, map.target)))
  );
}

function variableIn(typed: TypedFile, expr: Expr | undefined): Variable | undefined {
  const holder = expr && typed.references.get(expr);
  return holder && !isField(holder) ? holder : undefined;
}

function entryPartOf(typed: TypedFile, written: Expr): EntryPart | undefined {
  const { typed: home, expr } = originOf(typed, written);
  if (home !== typed) return undefined;
  const [source, side] =
    expr.kind === "part"
      ? [expr.source, (["key", "value"] as const)[expr.index]]
      : expr.kind === "call"
        ? [expr.target, ACCESSORS.get(expr.name)]
        : [];
  const loop = loopVariableOf(typed, source ? originOf(typed, source).expr : expr);
  if (!loop) return undefined;
  if (source) return side && { map: loop.map, side };
  return { map: loop.map, side: loop.position === 0 ? "key" : "value" };
}

/** Recognizes the variable of a `for`, and the parameters of the function of a `forEach`. */
function loopVariableOf(typed: TypedFile, expr: Expr): { map: Expr; position: number } | undefined {
  const variable = variableIn(typed, expr);
  if (!variable || typed.isAssigned(variable)) return undefined;
  const { declaration, nameSpan } = variable;
  if (declaration)
    return declaration.each && declaration.value
      ? { map: declaration.value, position: 0 }
      : undefined;
  for (const lambda of enclosingOf(typed, expr)) {
    if (lambda.kind !== "lambda") continue;
    const position = positionAmong(lambda.params, nameSpan);
    const call = typed.parents.get(lambda);
    if (position >= 0 && call?.kind === "call" && /^for[eE]ach$/.test(call.name) && call.target)
      return { map: call.target, position };
  }
  return undefined;
}

/** A loop that looks at the key anywhere else may use it to pass over some entries. */
function mayTestKey(typed: TypedFile, key: Expr): boolean {
  const own = key.kind === "call" ? key.target : key;
  const variable = variableIn(typed, own);
  const isHarmless = (mention: Expr): boolean => {
    const parent = typed.parents.get(mention);
    if (mention === own || parent?.kind === "index") return true;
    if (parent?.kind === "operator") return parent.operator === "+";
    return (
      parent?.kind === "call" && /^(?:get|getValue|_2|print(?:ln)?|info|debug)$/.test(parent.name)
    );
  };
  return !variable || !typed.mentionsOf(variable).every(isHarmless);
}
