import type { Expr } from "./facts";

/** Returns the expressions directly inside one. The code of a class that it declares is left out. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "select":
    case "methodRef":
      return [expr.target];
    case "call":
      return expr.target ? [expr.target, ...expr.args] : expr.args;
    case "new":
      return expr.args;
    case "array":
      return expr.sizes?.length ? expr.sizes : expr.items;
    case "block":
    case "other":
      return expr.items;
    case "lambda":
      return [expr.body];
    case "cast":
    case "local":
    case "return":
      return expr.value ? [expr.value] : [];
    case "operator":
      return expr.operands;
    case "assign":
      return [expr.target, expr.value];
    case "index":
      return [expr.target, expr.index];
    case "part":
      return [expr.source];
    case "choice":
      return [expr.test, ...expr.results];
    default:
      return [];
  }
}
