// Whether one piece of code runs when another does.
import type { Expr } from "../syntax/facts";
import type { Call } from "./typing/typed-body";
import type { TypedFile } from "./typing/typed-file";

/** Returns an expression and those around it, innermost first, up to the body of its member. */
export function enclosingOf(typed: TypedFile, expr: Expr): Expr[] {
  const around: Expr[] = [];
  for (let each: Expr | undefined = expr; each; each = typed.parents.get(each)) around.push(each);
  return around;
}

function isBranching(expr: Expr): boolean {
  return (
    expr.kind === "choice" || expr.kind === "lambda" || (expr.kind === "block" && expr.conditional)
  );
}

/** Tells whether an expression may not run when `base` has, or without one, when its member does. */
export function isConditional(typed: TypedFile, expr: Expr, base: Expr | undefined): boolean {
  const at = base?.start ?? -1;
  for (let each: Expr | undefined = expr; each; each = typed.parents.get(each)) {
    if (each.start <= at && at < each.end) return false;
    if (isBranching(each)) return true;
  }
  return false;
}

/**
 * Returns the branch, loop or function that holds a call, or else its member. Code that shares one
 * runs equally often.
 */
export function branchOf(typed: TypedFile, call: Call): unknown {
  const around = enclosingOf(typed, call.expr);
  // The bodies of an `if` without braces, and the operands of `&&`, have no node of their own.
  const first = around.findIndex(
    (each, i) => i > 0 && (isBranching(each) || each.kind === "operator"),
  );
  const branch = around[first];
  if (!branch) return call.place.member;
  // In Python, the statements of a branch have no second block around them.
  const isOwnBlock = branch.kind === "block" && typed.unit.facts.language === "python";
  return isOwnBlock ? branch : around[first - 1];
}

/** Tells whether a `return` or a `throw` between two expressions may keep the second from running. */
export function mayLeaveBetween(typed: TypedFile, first: Expr, second: Expr): boolean {
  const leaves = (expr: Expr): boolean => {
    if (expr.end <= first.end || expr.start >= second.start) return false;
    if (expr.kind === "return" || (expr.kind === "other" && expr.throws)) return true;
    if (expr.kind === "choice") return expr.results.some(leaves);
    return (expr.kind === "block" || expr.kind === "other") && expr.items.some(leaves);
  };
  const around = enclosingOf(typed, second);
  return leaves(around.find(({ start }) => start <= first.start) ?? around.at(-1) ?? second);
}
