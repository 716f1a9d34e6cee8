import { tokensOf } from "../../../project/identifiers";
import type { Workspace } from "../../../project/workspace";
import type { Value } from "../../../semantic/values";
import { type Expr, writtenName } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";

const CLASS_TESTS = new NameSet([
  "instanceof",
  "isInstanceOf",
  "isInstance",
  "getClass",
  "match",
  "case",
]);

/** Tells whether an expression is a `filter` that may keep only the values of some classes. */
export function filtersByClass(workspace: Workspace, { typed, expr }: Value): boolean {
  const [predicate] = expr.kind === "call" && expr.name.startsWith("filter") ? expr.args : [];
  const file = predicate && workspace.file(typed.unit.path);
  if (!file) return false;
  const tokens = tokensOf(file);
  // In `{ case (key, value) => ... }`, the pattern only takes a pair apart.
  const unpacksTuple = (at: number): boolean =>
    tokens.nameAt(at) === "case" &&
    tokens.startOf(at - 1) < predicate.start &&
    tokens.gapAfter(at).trimStart().startsWith("(");
  return (
    ![...tokens.find(CLASS_TESTS, predicate)].every(unpacksTuple) ||
    typed.expressionsIn(predicate).some(comparesWithConstant)
  );
}

/** Tells whether an expression is like `shape != Empty`, where the constant may be an object. */
function comparesWithConstant(expr: Expr): boolean {
  if (expr.kind === "call") return isEquality(expr.name) && expr.args.some(isConstant);
  return expr.kind === "operator" && isEquality(expr.operator) && expr.operands.some(isConstant);
}

function isEquality(operator: string): boolean {
  return operator === "==" || operator === "!=";
}

function isConstant(expr: Expr): boolean {
  if (/^\p{Lu}/u.test(writtenName(expr) ?? "")) return true;
  return expr.kind === "call" && expr.target !== undefined && isConstant(expr.target);
}
