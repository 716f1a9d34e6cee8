// The user-defined functions of a Python file, in each way of writing one.
import { memo } from "../../../base/memo";
import type { Span } from "../../../base/text";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import { isClass } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf, originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import {
  decoratorsOf,
  functionOf,
  functionOfMethod,
  type PythonFunction,
  sqlClassOf,
  sqlFunctionOf,
} from "./code";

export interface PythonUdf {
  /** `udf`, `pandas_udf`, `arrow_udf` or `register`. */
  readonly maker: string;
  readonly at: Span;
  /** Absent for a decorator. */
  readonly argument: Expr | undefined;
  readonly fn: PythonFunction | undefined;
  /** Absent where the default, a string, applies. */
  readonly returnType: Expr | undefined;
  /** The call that takes the return type, which a bare decorator lacks. */
  readonly call: Call | undefined;
}

export function udfMakerOf(typed: TypedFile, expr: Expr): string | undefined {
  const name = sqlFunctionOf(typed, expr);
  return name && /^(?:pandas_|arrow_)?udf$/.test(name) ? name : undefined;
}

/** Tells whether a value is a UDF, as a function with such a decorator is. */
export function isUdf(start: TypedFile, written: Expr): boolean {
  const { typed, expr } = originOf(start, written);
  if (expr.kind === "call") return udfMakerOf(typed, expr) !== undefined;
  const [outermost] = decoratorsOf(typed.functions.get(expr)?.method);
  return outermost !== undefined && udfMakerOf(typed, outermost) !== undefined;
}

function decoratedIn(typed: TypedFile): PythonUdf[] {
  const methods = typed.bodiesAt(0).flatMap(({ returned }) => [...returned.keys()]);
  return methods.flatMap((method) => {
    // A decorator between the function and `udf` may return any other function.
    const decorator = decoratorsOf(method).at(-1);
    const maker = decorator && udfMakerOf(typed, decorator);
    if (!maker) return [];
    const call = typed.calls.get(decorator);
    const returnType = call && argumentOf(call, 0, "returnType");
    const fn = functionOfMethod(method);
    return { maker, at: decorator, argument: undefined, fn, returnType, call };
  });
}

function isRegistration(typed: TypedFile, { name, receiver, expr }: Call): boolean {
  if (name !== "register" || expr.kind !== "call") return false;
  if (isClass(receiver, PYTHON_CLASSES.UDFRegistration)) return true;
  const owner = expr.target && originOf(typed, expr.target).expr;
  return receiver.kind === "unknown" && owner?.kind === "select" && owner.name === "udf";
}

function isType(start: TypedFile, written: Expr): boolean {
  const { typed, expr } = originOf(start, written);
  return expr.kind === "literal" || (sqlClassOf(typed, expr)?.endsWith("Type") ?? false);
}

function madeBy(typed: TypedFile, call: Call, decorators: ReadonlySet<Span>): PythonUdf[] {
  const { expr } = call;
  if (expr.kind !== "call" || decorators.has(expr)) return [];
  const maker = isRegistration(typed, call) ? "register" : udfMakerOf(typed, expr);
  if (!maker) return [];
  const first = maker === "register" ? 1 : 0;
  const given = argumentOf(call, first, "f");
  // In `udf("int")(f)`, the function comes in a second call.
  const isCurried = !given || isType(typed, given);
  const applied = typed.chainedOn(expr);
  const later = applied?.name === "__call__" ? applied.expr.args[0] : undefined;
  const argument = isCurried ? later : given;
  const returnType = argumentOf(call, isCurried ? first : first + 1, "returnType");
  const found = argument && functionOf({ typed, expr: argument });
  const fn = decoratorsOf(found?.method).length === 0 ? found : undefined;
  return [{ maker, at: expr.nameSpan, argument, fn, returnType, call }];
}

export const udfsIn = memo((typed: TypedFile): PythonUdf[] => {
  const decorated = decoratedIn(typed);
  const decorators = new Set(decorated.map(({ at }) => at));
  return [...decorated, ...typed.callsAt(0).flatMap((call) => madeBy(typed, call, decorators))];
});
