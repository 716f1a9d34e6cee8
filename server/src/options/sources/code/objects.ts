// The objects that code puts settings into: where each comes from, and who gets it.
import { isConditional } from "../../../semantic/control-flow";
import { destinationsOf } from "../../../semantic/destinations";
import type { Field } from "../../../semantic/symbols/symbols";
import { type Call, isField, type Variable } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { kindOf } from "./setters";

/** The expression that makes or fetches an object, or else the variable or field that it is in. */
export type Origin = Expr | Variable | Field;

export function isExpr(origin: Origin): origin is Expr {
  return origin.kind !== "variable" && origin.kind !== "field";
}

/** A chain of setters goes no further back than this. */
const MAX_LINKS = 2000;

export function originOfObject(typed: TypedFile, start: Expr): Origin {
  let expr = start;
  for (let links = 0; links < MAX_LINKS; links++) {
    const value = originOf(typed, expr);
    if (value.typed !== typed) break;
    const earlier = receiverReturnedBy(typed, value.expr) ?? firstValueOf(typed, value.expr);
    expr = earlier ?? value.expr;
    if (!earlier) break;
  }
  return typed.references.get(expr) ?? expr;
}

function receiverReturnedBy(typed: TypedFile, expr: Expr): Expr | undefined {
  const call = typed.calls.get(expr);
  return call && returnsItself(call) && call.expr.kind === "call" ? call.expr.target : undefined;
}

/** A variable keeps its first object through assignments such as `builder = builder.config(..)`. */
function firstValueOf(typed: TypedFile, expr: Expr): Expr | undefined {
  const variable = typed.references.get(expr);
  if (!variable || isField(variable) || variable.declaration?.each) return undefined;
  const startsAtVariable = (value: Expr): boolean => {
    const receiver = receiverReturnedBy(typed, value);
    return receiver ? startsAtVariable(receiver) : typed.references.get(value) === variable;
  };
  return typed.assignedTo(variable).every(startsAtVariable)
    ? variable.declaration?.value
    : undefined;
}

export function returnsItself({ name, receiver, result }: Call): boolean {
  const kind = kindOf(receiver);
  if (kind === undefined || name === "clone" || name === "<init>" || name === "fromMap")
    return false;
  return kindOf(result) === kind || /^get_?[cC]onfiguration$/.test(name);
}

/** Tells whether an object starts out without other settings than those that its maker shows. */
export function isFresh(typed: TypedFile, origin: Origin): boolean {
  const call = isExpr(origin) ? typed.calls.get(origin) : undefined;
  if (!call || call.method?.owner.source) return false;
  if (call.name === "builder" || call.name === "fromMap") return true;
  return call.name === "<init>" && call.expr.args.every(({ kind }) => kind === "literal");
}

/** Returns the calls that get an object, and `undefined` for each place where it leaves our sight. */
export function receiversOf(typed: TypedFile, expr: Expr): (Call | undefined)[] {
  return destinationsOf(typed, expr, returnsItself);
}

/** Tells whether an expression may not run once the object is there. */
export function isConditionalOn(typed: TypedFile, expr: Expr, origin: Origin | undefined): boolean {
  return isConditional(typed, expr, origin && isExpr(origin) ? origin : undefined);
}

export function isEngineCall(call: Call | undefined): call is Call {
  return (
    call?.receiver.kind === "class" &&
    /^(?:org\.apache\.|py)(?:spark|flink)\./.test(call.receiver.name) &&
    !call.receiver.symbol?.source
  );
}

/** Recognizes `GraphXUtils.registerKryoClasses(conf)`, which acts on its argument. */
export function registersGraphX({ name, expr }: Call): boolean {
  const target = expr.kind === "call" && name === "registerKryoClasses" ? expr.target : undefined;
  // Scala reads the last part of `graphx.GraphXUtils` as a call.
  const isPath = target?.kind === "name" || target?.kind === "select" || target?.kind === "call";
  return isPath && target.name === "GraphXUtils";
}

/**
 * Tells whether an expression may read settings: it holds an object that has them, or runs code of
 * the project's own.
 */
export function mayReadSettings(typed: TypedFile, value: Expr): boolean {
  return typed.expressionsIn(value).some((expr) => {
    const holder = typed.references.get(expr);
    const local = holder && !isField(holder) ? holder.declaration : undefined;
    const isFunction = local?.isDef === true || local?.value?.kind === "lambda";
    const isOwnMethod = typed.calls.get(expr)?.method?.owner.source !== undefined;
    return isFunction || isOwnMethod || kindOf(typed.typeOf(expr)) !== undefined;
  });
}
