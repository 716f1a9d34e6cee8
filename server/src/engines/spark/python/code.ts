// Small questions about PySpark code that the other files of this folder share.
import type { Expr } from "../../../syntax/facts";
import { childrenOf } from "../../../syntax/walk";
import type { Field, Method } from "../../../semantic/symbols/symbols";
import { dottedNameOf, memberOf } from "../../../semantic/typing/python/dotted-names";
import { isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { argumentOf, originOf, type Value } from "../../../semantic/values";

/** Returns the name of the member of `pyspark.sql.functions` that an expression names or calls. */
export function sqlFunctionOf(typed: TypedFile, expr: Expr): string | undefined {
  return memberOf("pyspark.sql.functions", dottedNameOf(typed, expr));
}

/** Returns the name of the class of `pyspark.sql.types` that an expression names or calls. */
export function sqlClassOf(typed: TypedFile, expr: Expr): string | undefined {
  const dotted = dottedNameOf(typed, expr);
  return memberOf("pyspark.sql.types", dotted) ?? memberOf("pyspark.sql.functions", dotted);
}

/** Tells whether a call makes a `Column`, which needs the driver's JVM. */
export function callsColumnFunction(typed: TypedFile, expr: Expr): boolean {
  const name = expr.kind === "call" ? sqlFunctionOf(typed, expr) : undefined;
  return name !== undefined && /^[a-z]/.test(name) && !/ud[tf]+$/.test(name);
}

/** Returns an expression and all that it holds. `enters` may keep the walk out of a part. */
export function expressionsUnder(root: Expr, enters: (expr: Expr) => boolean = () => true): Expr[] {
  const all = [root];
  for (const expr of all) for (const child of childrenOf(expr)) if (enters(child)) all.push(child);
  return all.sort((a, b) => a.start - b.start);
}

/** Returns the file that declares a variable or an attribute. */
export function fileDeclaring(holder: Variable | Field): TypedFile | undefined {
  const unit = (isField(holder) ? holder.owner : holder.place.owner).source?.unit;
  return unit && typedFileOf(unit);
}

/** Returns every value that a variable or an attribute is given. A parameter has none of its own. */
export function valuesGivenTo(typed: TypedFile, holder: Variable | Field): Expr[] {
  const first = isField(holder) ? holder.declaration?.initializer : holder.declaration?.value;
  return [...(first ? [first] : []), ...typed.assignedTo(holder)];
}

/** Returns what the calls in a function's own file pass for a parameter, or else its default. */
export function argumentsFor(typed: TypedFile, { place, nameSpan, name }: Variable): Expr[] {
  const { member } = place;
  const params = member.kind === "method" ? (member.declaration?.params ?? []) : [];
  const index = params.findIndex((param) => param.nameSpan.start === nameSpan.start);
  if (index < 0) return [];
  const position = /^(?:self|cls)$/.test(params[0]?.name ?? "") ? index - 1 : index;
  const calls = typed.callsNamed(member.name).filter(({ method }) => method === member);
  return calls.flatMap(
    (call) => argumentOf(call, position, name) ?? params[index]?.defaultValue ?? [],
  );
}

/** The code of a `lambda`, a `def` or a method. */
export interface PythonFunction {
  readonly typed: TypedFile;
  readonly body: Expr;
  /** Absent for a `lambda`. */
  readonly method: Method | undefined;
}

export function resultsOf({ typed, body, method }: PythonFunction): Expr[] {
  return method ? (typed.returnedBy(method) ?? []) : [body];
}

export function functionOfMethod(method: Method | undefined): PythonFunction | undefined {
  const [unit, body] = [method?.owner.source?.unit, method?.declaration?.body?.()];
  return unit && body && { typed: typedFileOf(unit), body, method };
}

/** Returns the function that a value is known to be, also through variables and `self`. */
export function functionOf(value: Value): PythonFunction | undefined {
  const { typed, expr } = originOf(value.typed, value.expr);
  if (expr.kind === "lambda")
    return { typed, body: expr.body, method: typed.functions.get(expr)?.method };
  if (expr.kind !== "select") return undefined;
  const owner = typed.classNames.get(expr.target) ?? typed.typeOf(expr.target);
  const methods = owner.kind === "class" ? owner.symbol?.methods() : undefined;
  return functionOfMethod(methods?.find(({ name }) => name === expr.name));
}

/** Returns the decorators of a function that may replace it. */
export function decoratorsOf(method: Method | undefined): Expr[] {
  return (method?.declaration?.annotations ?? []).flatMap(({ path, decorator }) =>
    /^(?:static|class)method$/.test(path.join(".")) ? [] : (decorator ?? []),
  );
}
