// The code that Flink runs for a function that an operator is given.
import type { Workspace } from "../../../project/workspace";
import { hasBrokenCode, isInBrokenMember } from "../../../semantic/damage";
import { codeIn, partsOf } from "../../../semantic/field-access";
import { possibleValuesOf, resultsOfLambda, returnedFrom } from "../../../semantic/possible-values";
import { findMethods } from "../../../semantic/symbols/members";
import type { ClassSymbol, Method } from "../../../semantic/symbols/symbols";
import { symbolOf } from "../../../semantic/symbols/types";
import type { Value } from "../../../semantic/values";

export interface FunctionCode {
  /** All of its expressions. */
  readonly code: readonly Value[];
  readonly results: readonly Value[];
}

/** Returns the project's class that an expression builds, unless its code is broken. */
export function classBuiltBy({ typed, expr }: Value): ClassSymbol | undefined {
  const symbol = expr.kind === "new" ? symbolOf(typed.typeOf(expr)) : undefined;
  return symbol?.source && !hasBrokenCode(symbol) ? symbol : undefined;
}

/** Returns the method of this name that Flink calls. Among overloads, it is not known. */
export function callbackOf(symbol: ClassSymbol, name: string): Method | undefined {
  const [only, ...others] = findMethods(symbol, name).filter(
    ({ declaration }) => declaration?.body,
  );
  return others.length === 0 ? only : undefined;
}

/** Returns the code of a lambda, of a referenced method, or of an object's methods of some names. */
export function codeOfFunction(
  workspace: Workspace,
  argument: Value,
  names: readonly string[],
): FunctionCode[] {
  const ofMethod = (method: Method | undefined): FunctionCode[] =>
    method ? [{ code: codeIn(method), results: returnedFrom(method) }] : [];
  return possibleValuesOf(workspace, argument).flatMap((value) => {
    const { typed, expr } = value;
    if (isInBrokenMember(typed.unit, expr)) return [];
    if (expr.kind === "lambda")
      return { code: partsOf(value), results: resultsOfLambda(value, expr) };
    const symbol = classBuiltBy(value);
    return symbol
      ? names.flatMap((name) => ofMethod(callbackOf(symbol, name)))
      : ofMethod(typed.functions.get(expr)?.method);
  });
}
