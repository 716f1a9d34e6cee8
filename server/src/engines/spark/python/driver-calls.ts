// The calls in a worker's code that work only on the driver.
import { enclosingOf } from "../../../semantic/control-flow";
import { isClass } from "../../../semantic/symbols/types";
import { variableCalledBy } from "../../../semantic/typing/python/dotted-names";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { isInside } from "../../../syntax/cst";
import type { Expr } from "../../../syntax/facts";
import {
  callsColumnFunction,
  decoratorsOf,
  expressionsUnder,
  functionOfMethod,
  type PythonFunction,
} from "./code";
import { isUdf } from "./udfs";

export interface DriverCall {
  readonly kind: "column function" | "udf" | "session";
  readonly typed: TypedFile;
  readonly expr: Expr<"call">;
}

/** A function is followed through no more helpers than this. */
const MAX_HELPERS = 3;

function kindOf(typed: TypedFile, expr: Expr<"call">): DriverCall["kind"] | undefined {
  if (callsColumnFunction(typed, expr)) return "column function";
  const variable = variableCalledBy(typed, expr);
  const value = variable && !typed.isAssigned(variable) ? variable.declaration?.value : undefined;
  if (value && isUdf(typed, value)) return "udf";
  const { name, receiver } = typed.calls.get(expr) ?? {};
  const starters = [PYTHON_CLASSES.Builder, PYTHON_CLASSES.SparkContext];
  const starts = name === "getOrCreate" && starters.some((each) => isClass(receiver, each));
  return starts ? "session" : undefined;
}

/** Tells whether a `try` may catch the failure. */
function isTried(typed: TypedFile, expr: Expr, body: Expr): boolean {
  return enclosingOf(typed, expr).some((each) => {
    const [tried, handler] = each.kind === "choice" && isInside(each, body) ? each.results : [];
    return tried && handler?.kind === "block" && handler.catches && isInside(expr, tried);
  });
}

function isInBranch(typed: TypedFile, expr: Expr): boolean {
  return enclosingOf(typed, expr).some(({ kind }) => kind === "choice");
}

/** A helper may serve the driver too, so only what it always runs counts. */
export function driverCallIn({ typed, body }: PythonFunction, depth = 0): DriverCall | undefined {
  const calls = expressionsUnder(body, (expr) => expr.kind !== "lambda")
    .filter((expr) => expr.kind === "call")
    .filter((expr) => !isTried(typed, expr, body) && (depth === 0 || !isInBranch(typed, expr)));
  for (const expr of calls) {
    const kind = kindOf(typed, expr);
    if (kind) return { kind, typed, expr };
  }
  const methods = depth < MAX_HELPERS ? calls.map((expr) => typed.calls.get(expr)?.method) : [];
  for (const method of new Set(methods)) {
    const helper = decoratorsOf(method).length === 0 ? functionOfMethod(method) : undefined;
    const found = helper && driverCallIn(helper, depth + 1);
    if (found) return found;
  }
  return undefined;
}
