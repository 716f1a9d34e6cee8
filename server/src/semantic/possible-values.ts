// The expressions that may give a value, through branches, helpers and their overrides. Where only
// one may, `values.ts` finds it.
import { someCallersOf } from "./callers";
import { isTestSource } from "../project/modules";
import { declaredNames, extendersOf } from "../project/outline";
import type { Workspace } from "../project/workspace";
import type { Expr } from "../syntax/facts";
import { childrenOf } from "../syntax/walk";
import { subclassesOf } from "./classpath/classes";
import { signatureIn } from "./symbols/members";
import { type ClassSymbol, type Field, is, type Method } from "./symbols/symbols";
import { type Call, isField, type Variable } from "./typing/typed-body";
import { typedFileOf } from "./typing/typed-file";
import { argumentOf, positionOfParameter, type Value } from "./values";

/** A value, with the call through which its method was entered, if that is known. */
export interface CalledValue extends Value {
  readonly entry?: { readonly call: Call; readonly site: CalledValue } | undefined;
}

/** A search visits no more expressions than this. */
const MAX_VISITS = 200;
/** The overrides of a method are not looked for where more files than this extend its class. */
const MAX_EXTENDING_FILES = 10;

/**
 * Returns the expressions that a value may come from. One that cannot be followed, such as a
 * parameter, stands for itself. With `asksCallers`, a parameter leads to what its callers pass.
 */
export function possibleValuesOf(
  workspace: Workspace,
  start: CalledValue,
  { asksCallers = false } = {},
): CalledValue[] {
  const pending = [start];
  const seen = new Set<Expr>();
  const found: CalledValue[] = [];
  for (const value of pending) {
    const goesOn = !seen.has(value.expr) && seen.size < MAX_VISITS;
    seen.add(value.expr);
    const sources = goesOn ? sourcesOf(workspace, value, asksCallers) : [];
    if (sources.length > 0) pending.push(...sources);
    else found.push(value);
  }
  return found;
}

function sourcesOf(workspace: Workspace, value: CalledValue, asksCallers: boolean): CalledValue[] {
  const { typed, expr } = value;
  const beside = (each: Expr): CalledValue => ({ ...value, expr: each });
  if (typed.functions.has(expr)) return [];
  if (expr.kind === "cast") return [beside(expr.value)];
  if (expr.kind === "choice") return expr.results.map(beside);
  if (expr.kind === "block") return expr.items.slice(-1).map(beside);
  const holder = typed.references.get(expr);
  if (holder && isField(holder)) return valuesOfField(holder);
  if (holder?.declaration) {
    const { value: initial, each, isDef } = holder.declaration;
    const assigned = typed.assignedTo(holder);
    // Where a variable's first value is replaced, the order of the statements decides.
    if (each || isDef || (initial && assigned.length > 0)) return [];
    return (initial ? [initial] : assigned).map(beside);
  }
  if (holder) return argumentsFor(workspace, holder, value, asksCallers);
  const call = typed.calls.get(expr);
  if (!call?.method?.owner.source || call.name === "<init>") return [];
  const entry = { call, site: value };
  return implementationsOf(workspace, call.method)
    .flatMap(returnedFrom)
    .map((result) => ({ ...result, entry }));
}

/** Follows a field that only its own file can set, and that is given one value there. */
function valuesOfField(field: Field): Value[] {
  const unit = field.owner.source?.unit;
  if (!unit || !(is(field, "final") || is(field, "private"))) return [];
  const typed = typedFileOf(unit);
  const values = [field.declaration?.initializer ?? [], typed.assignedTo(field)].flat();
  return values.length === 1 ? values.map((expr) => ({ typed, expr })) : [];
}

function argumentsFor(
  workspace: Workspace,
  parameter: Variable,
  { typed, entry }: CalledValue,
  asksCallers: boolean,
): CalledValue[] {
  const { member } = parameter.place;
  if (member.kind !== "method" || !member.declaration || typed.isAssigned(parameter)) return [];
  const { params, varargs } = member.declaration;
  const position = positionOfParameter(parameter);
  if (position < 0 || (varargs && position === params.length - 1)) return [];
  const passedBy = (call: Call, site: CalledValue): CalledValue[] => {
    const expr = argumentOf(call, position, parameter.name);
    return expr ? [{ ...site, expr }] : [];
  };
  if (entry) return entry.call.name === member.name ? passedBy(entry.call, entry.site) : [];
  const callers = asksCallers ? someCallersOf(workspace, member) : [];
  return callers.flatMap(({ call, typed }) => passedBy(call, { typed, expr: call.expr }));
}

/** Tells from the index alone whether many files may extend a class, at any depth. */
function hasLargeFamily(workspace: Workspace, { simpleName }: ClassSymbol): boolean {
  const files = new Set(extendersOf(workspace, simpleName));
  for (const file of files) {
    if (files.size > MAX_EXTENDING_FILES) return true;
    for (const name of declaredNames(file))
      for (const each of extendersOf(workspace, name)) files.add(each);
  }
  return false;
}

/** Returns a method of the project and those that override it, or none if they may be too many. */
function implementationsOf(workspace: Workspace, method: Method): Method[] {
  const { owner, name } = method;
  const isFixed = is(method, "static") || is(method, "private") || is(method, "final");
  if (isFixed || owner.source?.declaration.isObject) return [method];
  if (hasLargeFamily(workspace, owner)) return [];
  const overrides = subclassesOf(workspace, owner)
    .filter(({ source }) => {
      const file = source && workspace.file(source.unit.path);
      return file !== undefined && !isTestSource(file);
    })
    .flatMap((symbol) =>
      symbol
        .methods()
        .filter((each) => each.name === name)
        .filter((each) => signatureIn(symbol, each) === signatureIn(symbol, method)),
    );
  return [method, ...overrides];
}

export function returnedFrom(method: Method): Value[] {
  const unit = method.owner.source?.unit;
  const typed = unit && typedFileOf(unit);
  return typed ? (typed.returnedBy(method) ?? []).map((expr) => ({ typed, expr })) : [];
}

/** Returns the expressions whose value a lambda gives back. */
export function resultsOfLambda({ typed }: Value, { body }: Expr<"lambda">): Value[] {
  const returnsIn = (expr: Expr): Expr[] => {
    if (expr.kind === "return") return expr.value ? [expr.value] : [];
    return expr.kind === "lambda" ? [] : childrenOf(expr).flatMap(returnsIn);
  };
  const hasStatements = body.kind === "block" && typed.unit.facts.language === "java";
  return (hasStatements ? returnsIn(body) : [body]).map((expr) => ({ typed, expr }));
}
