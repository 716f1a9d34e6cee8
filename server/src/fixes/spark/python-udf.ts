// Makes a Python UDF's results and its declared type agree.
import { locate } from "../../base/text";
import { type SqlType, sqlTypeName } from "../../engines/spark/ddl/sql-type";
import { resultsOf } from "../../engines/spark/python/code";
import type { Misfit } from "../../engines/spark/python/conversion";
import { alternativesOf, pythonValueOf } from "../../engines/spark/python/python-values";
import type { LostResult } from "../../engines/spark/python/udf-results";
import { udfsIn } from "../../engines/spark/python/udfs";
import type { SourceFile } from "../../project/workspace";
import { globalNameAt } from "../../semantic/typing/python/dotted-names";
import type { TypedFile } from "../../semantic/typing/typed-file";
import type { Expr } from "../../syntax/facts";
import { type Edit, type Fix, fixBy } from "../fix";

const TYPES_OF_CLASSES = new Map([
  ["bool", "boolean"],
  ["int", "long"],
  ["float", "double"],
  ["str", "string"],
  ["date", "date"],
  ["datetime", "timestamp"],
]);

function wrapped({ unit }: TypedFile, { start, end }: Expr, before: string, after: string): Edit[] {
  return [
    { ...locate(unit.path, { start, end: start }), text: before },
    { ...locate(unit.path, { start: end, end }), text: after },
  ].filter(({ text }) => text !== "");
}

function hasBuiltInFloat(typed: TypedFile, at: Expr): boolean {
  const variables = typed.bodiesAt(0).flatMap((body) => body.variables);
  const isHidden = variables.some(({ name }) => name === "float");
  return !isHidden && globalNameAt(typed, "float", at) === "builtins.float";
}

function conversionOf(typed: TypedFile, misfit: Misfit): Edit[] | undefined {
  const { expr, value, type, isHinted, standsForItems } = misfit;
  if (standsForItems || misfit.loss === "no series") return undefined;
  // `float` would raise an error for a `None` that the hint does not show.
  if (isHinted) return undefined;
  if (!hasBuiltInFloat(typed, expr)) return undefined;
  // A list of another class would turn the failure into nulls, so the items are converted too.
  if (type.kind === "array" && value === "numpy array" && isFloating(type.element)) {
    const [open, close] = expr.kind === "operator" ? ["(", ")"] : ["", ""];
    return wrapped(typed, expr, open, `${close}.astype(float).tolist()`);
  }
  const isNumber = /^(?:int|Decimal|numpy scalar|numpy value)$/.test(value);
  return isNumber && isFloating(type) ? wrapped(typed, expr, "float(", ")") : undefined;
}

function isFloating(type: SqlType): boolean {
  return /^(?:float|double)$/.test(sqlTypeName(type));
}

/** Converts results to the declared type, unless another UDF shares the function. */
export function convertResults({ fn, udf }: LostResult, misfits: readonly Misfit[]): Fix[] {
  const { typed, body } = fn;
  const users = udfsIn(typed).filter((each) => each.fn?.body === body);
  const edits = misfits.map((misfit) => conversionOf(typed, misfit));
  const isOnlyUser = users.length === 1 && users[0] === udf;
  if (!isOnlyUser || edits.includes(undefined) || typed.unit.facts.damaged) return [];
  const title = "Convert the result to the declared type (the function returns another class)";
  return fixBy(
    title,
    false,
    edits.flatMap((each) => each ?? []),
  );
}

/** Declares the type of the results, where they all have one class. */
export function declareResultType(file: SourceFile, { udf, fn }: LostResult): Fix[] {
  const { returnType } = udf;
  const classes = resultsOf(fn)
    .flatMap(alternativesOf)
    .map((result) => pythonValueOf(fn.typed, result)?.name)
    .filter((name) => name !== "None")
    .map((name) => (name === "quotient" ? "float" : name));
  const name = new Set(classes).size === 1 ? TYPES_OF_CLASSES.get(classes[0] ?? "") : undefined;
  // A longer expression may hold a comment.
  const isSimple =
    returnType?.kind === "literal" || (returnType?.kind === "call" && returnType.args.length === 0);
  if (!name || !isSimple || fn.typed.unit.facts.damaged) return [];
  return fixBy(`Declare the result as ${name} (the column's type changes)`, false, [
    { ...locate(file.path, returnType), text: `"${name}"` },
  ]);
}
