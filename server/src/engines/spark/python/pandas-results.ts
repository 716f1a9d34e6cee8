// The results of a `pandas_udf` that takes and gives a `Series`, where the code tells their fate.
import { dottedNameOf } from "../../../semantic/typing/python/dotted-names";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf, originOf } from "../../../semantic/values";
import type { Expr, TypeRef } from "../../../syntax/facts";
import type { SqlType } from "../ddl/sql-type";
import { functionOf, type PythonFunction, resultsOf } from "./code";
import { isIntegral, type Misfit } from "./conversion";
import { alternativesOf, type PythonClassName, pythonValueOf } from "./python-values";
import type { PythonUdf } from "./udfs";

const MAKES_ARRAY = /^numpy\.(?:array|asarray|where|select|zeros|ones)$/;

function isSeries(hint: TypeRef | undefined): boolean {
  return hint?.kind === "named" && hint.path.at(-1) === "Series";
}

/** Other hints, and a `functionType`, make a UDF that aggregates, iterates or takes groups. */
function mapsSeries(
  { call, argument, returnType }: PythonUdf,
  { method }: PythonFunction,
): boolean {
  const hasFunctionType = call?.expr.args.some((arg) => arg !== argument && arg !== returnType);
  const { params = [], result } = method?.declaration ?? {};
  const hasHints = [result, ...params.map(({ type }) => type)].some(
    (hint) => hint && hint.start < hint.end,
  );
  return !hasFunctionType && (!hasHints || isSeries(result));
}

/** Returns the class of a collection that is surely no `Series`. */
function plainCollection(start: TypedFile, written: Expr): PythonClassName | undefined {
  const { typed, expr } = originOf(start, written);
  if (expr.kind !== "call") {
    const isWritten =
      expr.kind === "array" || (expr.kind === "operator" && expr.operator === "for");
    return isWritten ? pythonValueOf(typed, expr)?.name : undefined;
  }
  if (typed.calls.get(expr)?.method) return undefined;
  if (expr.name === "tolist") return "list";
  const isArray = expr.name === "to_numpy" || MAKES_ARRAY.test(dottedNameOf(typed, expr) ?? "");
  return isArray ? "numpy array" : undefined;
}

/** Looks through a variable of the same file that has one value and is not used otherwise. */
function valueOf(typed: TypedFile, result: Expr): Expr {
  const holder = typed.references.get(result);
  const origin = originOf(typed, result);
  const isUntouched = holder && typed.mentionsOf(holder).length === 1;
  return isUntouched && origin.typed === typed ? origin.expr : result;
}

/** Returns expressions that have the class of a `Series`' items, as `s / 2` does. */
function itemsOf(typed: TypedFile, series: Expr): readonly Expr[] {
  const call = typed.calls.get(series);
  const [only, ...more] = call?.expr.args ?? [];
  if (!call || call.method || !only || more.length > 0) return [series];
  if (dottedNameOf(typed, series) === "pandas.Series") {
    const data = argumentOf(call, 0, "data");
    return (data && pythonValueOf(typed, data)?.items) ?? [];
  }
  const mapper = /^(?:apply|map)$/.test(call.name) ? functionOf({ typed, expr: only }) : undefined;
  return mapper?.typed === typed ? resultsOf(mapper) : [series];
}

export function pandasMisfitsOf(udf: PythonUdf, fn: PythonFunction, type: SqlType): Misfit[] {
  if (!mapsSeries(udf, fn)) return [];
  const { typed } = fn;
  return resultsOf(fn)
    .flatMap(alternativesOf)
    .flatMap((result): Misfit[] => {
      const whole = plainCollection(typed, result);
      if (whole) return [{ expr: result, value: whole, type, loss: "no series", isNested: false }];
      // Pandas keeps whole numbers with gaps as floats, so only a division tells of fractions.
      const divides = (expr: Expr): boolean => expr.kind === "operator" && expr.operator === "/";
      const items = isIntegral(type)
        ? itemsOf(typed, valueOf(typed, result)).flatMap(alternativesOf)
        : [];
      return items
        .filter(divides)
        .map((expr) => ({ expr, value: "quotient", type, loss: "cut", isNested: false }));
    });
}
