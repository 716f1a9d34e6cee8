// Which Python expressions are a `Column`. pandas, Arrow and Polars have methods of the same names.
import { isClass } from "../../../semantic/symbols/types";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { callsColumnFunction } from "./code";

const MAX_STEPS = 50;

/** Tells whether a value is a DataFrame, and was never replaced by something unknown. */
function isDataFrame(typed: TypedFile, expr: Expr): boolean {
  const holder = typed.references.get(expr);
  const values = [expr, ...(holder ? typed.assignedTo(holder) : [])];
  return values.every((each) => isClass(typed.typeOf(each), PYTHON_CLASSES.DataFrame));
}

function startsAtColumn(start: TypedFile, written: Expr): boolean {
  const pending = [{ typed: start, expr: written }];
  for (const [step, value] of pending.entries()) {
    const { typed, expr } = originOf(value.typed, value.expr);
    if (step > MAX_STEPS) return false;
    if (callsColumnFunction(typed, expr)) return true;
    if (expr.kind === "operator")
      pending.push(...expr.operands.map((each) => ({ typed, expr: each })));
    if (expr.kind !== "call" && expr.kind !== "select" && expr.kind !== "index") continue;
    if (!expr.target) continue;
    if (!isDataFrame(typed, expr.target)) pending.push({ typed, expr: expr.target });
    else if (expr.kind !== "call" && typed.typeOf(expr).kind === "unknown") return true;
  }
  return false;
}

/** Tells whether an expression is an argument of a method that takes only columns. */
function isTakenAsColumn(typed: TypedFile, expr: Expr): boolean {
  const aliased = typed.chainedOn(expr);
  const whole = aliased?.name === "alias" ? aliased.expr : expr;
  const parent = typed.parents.get(whole);
  if (parent?.kind !== "call" || !parent.args.includes(whole)) return false;
  const isOfFrame = isClass(typed.calls.get(parent)?.receiver, PYTHON_CLASSES.DataFrame);
  return parent.name === "withColumn" || (parent.name === "select" && isOfFrame);
}

export function isColumn(typed: TypedFile, expr: Expr): boolean {
  return startsAtColumn(typed, expr) || isTakenAsColumn(typed, expr);
}
