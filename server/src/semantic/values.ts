// Where a value comes from, in Java, Scala and Python. `destinations.ts` tells where it goes.
import { type Span } from "../base/text";
import { type Expr, type ParamDecl } from "../syntax/facts";
import { type Field, is } from "./symbols/symbols";
import type { Type } from "./symbols/types";
import { importedHolder } from "./typing/python/imports";
import { type Call, isField, type Variable } from "./typing/typed-body";
import { type TypedFile, typedFileOf } from "./typing/typed-file";

/** An expression, and the typed file that it stands in. */
export interface Value {
  readonly typed: TypedFile;
  readonly expr: Expr;
}

/** Constants that refer to each other go no deeper than this. */
const MAX_STEPS = 50;
/** A trail passes no more helpers and late assignments than this. */
const MAX_DETOURS = 20;

/** Returns a value, and each cast and each variable or field of one value that lies behind it. */
export function aliasesOf(typed: TypedFile, expr: Expr): Value[] {
  const aliases: Value[] = [];
  let value: Value | undefined = { typed, expr };
  while (value && aliases.length <= MAX_STEPS) {
    aliases.push(value);
    value =
      value.expr.kind === "cast"
        ? { typed: value.typed, expr: value.expr.value }
        : onlyValue(value);
  }
  return aliases;
}

/** Looks through casts, and through variables and fields that are given only one value. */
export function originOf(typed: TypedFile, expr: Expr): Value {
  return aliasesOf(typed, expr).at(-1) ?? { typed, expr };
}

/** Returns the variable or field that an expression reads, also through a Python import. */
export function holderNamedBy(typed: TypedFile, expr: Expr): Variable | Field | undefined {
  const imported = typed.unit.facts.language === "python" ? typed.classNames.get(expr) : undefined;
  return imported ? importedHolder(typed.unit, imported.name) : typed.references.get(expr);
}

function homeOf(typed: TypedFile, { isGlobal, place }: Variable): TypedFile {
  const unit = isGlobal ? place.owner.source?.unit : undefined;
  return unit ? typedFileOf(unit) : typed;
}

function onlyValue({ typed, expr }: Value): Value | undefined {
  const holder = holderNamedBy(typed, expr);
  if (!holder) return undefined;
  if (!isField(holder)) return onlyValueOfVariable(homeOf(typed, holder), holder);
  const unit = holder.owner.source?.unit;
  const initializer = holder.declaration?.initializer;
  if (!unit || !initializer || !staysInItsFile(holder)) return undefined;
  const home = typedFileOf(unit);
  return home.isAssigned(holder) ? undefined : { typed: home, expr: initializer };
}

function onlyValueOfVariable(typed: TypedFile, variable: Variable): Value | undefined {
  const { value, each } = variable.declaration ?? {};
  return value && !each && !typed.isAssigned(variable) ? { typed, expr: value } : undefined;
}

/** Tells whether no other file can assign to a field. */
function staysInItsFile(field: Field): boolean {
  const isJava = field.owner.source?.unit.facts.language === "java";
  return is(field, "final") || (isJava && is(field, "private"));
}

/**
 * Returns the expressions that a value passes through, its maker last. Beyond `originOf`, it
 * follows late assignments and helpers.
 */
export function trailOf(typed: TypedFile, expr: Expr): Value[] {
  const trail: Value[] = [];
  let value: Value | undefined = { typed, expr };
  for (let step = 0; value && step < MAX_DETOURS; step++) {
    const origin = originOf(value.typed, value.expr);
    trail.push(value, origin);
    value = assignedOnce(origin) ?? returnedByHelper(origin);
  }
  return trail;
}

export function makerOf(typed: TypedFile, expr: Expr): Value {
  return trailOf(typed, expr).at(-1) ?? { typed, expr };
}

/** Follows a field that its own file gives one value, as in a constructor or in `open`. */
function assignedOnce({ typed, expr }: Value): Value | undefined {
  const holder = typed.references.get(expr);
  const unit = holder && isField(holder) ? holder.owner.source?.unit : undefined;
  if (!holder || !isField(holder) || !unit) return undefined;
  const home = typedFileOf(unit);
  const values = [holder.declaration?.initializer ?? [], home.assignedTo(holder)].flat();
  const [only, ...others] = values.filter(
    (value) => value.kind !== "literal" || value.type !== "null",
  );
  return only && others.length === 0 && (home === typed || !typed.isAssigned(holder))
    ? { typed: home, expr: only }
    : undefined;
}

/** Follows a method of the project that returns one value, and that no subclass can replace. */
function returnedByHelper({ typed, expr }: Value): Value | undefined {
  const method = typed.calls.get(expr)?.method;
  const source = method?.owner.source;
  if (!source) return undefined;
  const isFixed = is(method, "static") || is(method, "private") || is(method, "final");
  if (!isFixed && !source.declaration.isObject) return undefined;
  const home = typedFileOf(source.unit);
  const [only, ...others] = home.returnedBy(method) ?? [];
  return only && others.length === 0 ? { typed: home, expr: only } : undefined;
}

/** Returns the class that a `Class` argument is known to hold. */
export function classArgument(typed: TypedFile, expr: Expr | undefined): Type | undefined {
  const origin = expr && originOf(typed, expr);
  const type = origin?.expr.kind === "classLiteral" ? origin.typed.typeOf(origin.expr) : undefined;
  return type?.kind === "class" ? type.args[0] : undefined;
}

/** Returns the argument for a parameter, which Scala and Python may pass by its name. */
export function argumentOf({ expr }: Call, position: number, name: string): Expr | undefined {
  const named = expr.argNames?.indexOf(name) ?? -1;
  if (named >= 0) return expr.args[named];
  return expr.argNames?.[position] === undefined ? expr.args[position] : undefined;
}

/** Returns the position of a variable among its method's parameters, or -1 if it is not one. */
export function positionOfParameter({ place: { member }, nameSpan }: Variable): number {
  const params = member.kind === "method" ? member.declaration?.params : undefined;
  return positionAmong(params ?? [], nameSpan);
}

/** Returns the position of the parameter whose name stands at `nameSpan`, or -1. */
export function positionAmong(params: readonly ParamDecl[], nameSpan: Span | undefined): number {
  return params.findIndex((param) => param.nameSpan.start === nameSpan?.start);
}
