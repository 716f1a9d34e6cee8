// The objects that Java and Scala code puts settings into, each followed back to where it comes
// from.
import { type Call, isField, type Variable } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { type Field, is } from "../../../semantic/symbols/symbols";
import type { Type } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";

const CLASSES = {
  SparkConf: "org.apache.spark.SparkConf",
  Builder: "org.apache.spark.sql.SparkSession$Builder",
  RuntimeConfig: "org.apache.spark.sql.RuntimeConfig",
  SQLContext: "org.apache.spark.sql.SQLContext",
  TableConfig: "org.apache.flink.table.api.TableConfig",
  Configuration: "org.apache.flink.configuration.WritableConfig",
  Hadoop: "org.apache.hadoop.conf.Configuration",
} as const;

export type Kind = keyof typeof CLASSES;

export function kindOf(type: Type): Kind | undefined {
  return (Object.keys(CLASSES) as Kind[]).find((kind) => isSubtype(type, CLASSES[kind]));
}

/**
 * The expression that makes or fetches an object, or else the variable or field that it arrives in.
 */
export type Origin = Expr | Variable | Field;

export function isExpr(origin: Origin): origin is Expr {
  return "kind" in origin;
}

/** A chain of setters goes no further back than this. */
const MAX_LINKS = 2000;

export function originOfObject(typed: TypedFile, start: Expr): Origin {
  let expr = start;
  for (let links = 0; links < MAX_LINKS; links++) {
    const value = originOf(typed, expr);
    if (value.typed !== typed) break;
    const call = typed.calls.get(value.expr);
    const target =
      call && returnsItself(call) && call.expr.kind === "call" ? call.expr.target : undefined;
    expr = target ?? value.expr;
    if (!target) break;
  }
  return typed.references.get(expr) ?? expr;
}

export function returnsItself({ name, receiver, result }: Call): boolean {
  return (
    kindOf(receiver) !== undefined &&
    (kindOf(result) === kindOf(receiver) || name === "getConfiguration") &&
    name !== "clone"
  );
}

/** Whether an object starts out without settings of the program's own. */
export function isFresh(typed: TypedFile, origin: Origin): boolean {
  const call = isExpr(origin) ? typed.calls.get(origin) : undefined;
  if (!call || call.method?.owner.source) return false;
  return (
    call.name === "builder" ||
    (call.name === "<init>" && call.expr.args.every(({ kind }) => kind === "literal"))
  );
}

/**
 * The calls that an object is an argument of, and `undefined` for each place where it goes out of
 * sight.
 */
export function receiversOf(
  typed: TypedFile,
  expr: Expr,
  seen = new Set<unknown>(),
): (Call | undefined)[] {
  const next = typed.chainedOn(expr);
  if (next) return returnsItself(next) ? receiversOf(typed, next.expr, seen) : [];
  const holder = typed.holderOf(expr);
  if (holder) {
    if (seen.has(holder)) return [];
    const isShared =
      isField(holder) && (typed.unit.facts.language === "java" ? !is(holder, "private") : false);
    return [
      ...(isShared ? [undefined] : []),
      ...typed.mentionsOf(holder).flatMap((each) => receiversOf(typed, each, seen.add(holder))),
    ];
  }
  const parent = typed.parents.get(expr);
  if (parent?.kind === "assign" && parent.target === expr) return [];
  if (parent?.kind === "block")
    return typed.unit.facts.language === "scala" && parent.items.at(-1) === expr
      ? receiversOf(typed, parent, seen)
      : [];
  if (parent?.kind === "choice") return receiversOf(typed, parent, seen);
  if (parent) return [typed.calls.get(parent)];
  const method = typed.returnerOf(expr);
  return method?.result.kind === "primitive" ? [] : [undefined];
}

/**
 * The branch, loop or function that holds an expression, or else its member. Code that shares one
 * runs equally often.
 */
export function scopeOf(typed: TypedFile, expr: Expr): unknown {
  let inner = expr;
  for (let each = typed.parents.get(expr); each; [inner, each] = [each, typed.parents.get(each)]) {
    // The bodies of an `if` without braces, and the operands of `&&`, have no node of their own.
    const isBranching =
      each.kind === "choice" || each.kind === "lambda" || each.kind === "operator";
    if (isBranching || (each.kind === "block" && each.conditional)) return inner;
  }
  return typed.calls.get(expr)?.place.member;
}

/** Whether a `return` or a `throw` between two expressions may keep the second from running. */
export function mayLeaveBetween(typed: TypedFile, first: Expr, second: Expr): boolean {
  const leaves = (expr: Expr): boolean => {
    if (expr.end <= first.end || expr.start >= second.start) return false;
    if (expr.kind === "return") return true;
    if (expr.kind === "choice") return expr.results.some(leaves);
    if (expr.kind === "other" && (expr.throws ?? typed.unit.text.startsWith("throw", expr.start)))
      return true;
    return (expr.kind === "block" || expr.kind === "other") && expr.items.some(leaves);
  };
  let common = second;
  for (
    let each: Expr | undefined = second;
    each && common.start > first.start;
    each = typed.parents.get(each)
  )
    common = each;
  return leaves(common);
}

/**
 * Whether an expression may read settings: it holds an object that has them, or runs code of the
 * project's own.
 */
export function mayReadSettings(typed: TypedFile, value: Expr): boolean {
  return typed.expressionsIn(value).some((expr) => {
    const holder = typed.references.get(expr);
    const isFunction =
      holder !== undefined && !isField(holder) && holder.declaration?.value?.kind === "lambda";
    const isLocalDef =
      holder !== undefined && !isField(holder) && holder.declaration?.isDef === true;
    return (
      kindOf(typed.typeOf(expr)) !== undefined ||
      isFunction ||
      isLocalDef ||
      typed.calls.get(expr)?.method?.owner.source
    );
  });
}

/** Whether an expression may not run when `origin` has. */
export function isConditional(typed: TypedFile, expr: Expr, origin: Origin): boolean {
  const at = isExpr(origin) ? origin.start : -1;
  let each: Expr | undefined = expr;
  for (; each && !(each.start <= at && at < each.end); each = typed.parents.get(each)) {
    if (
      each.kind === "choice" ||
      each.kind === "lambda" ||
      (each.kind === "block" && each.conditional)
    )
      return true;
  }
  return false;
}
