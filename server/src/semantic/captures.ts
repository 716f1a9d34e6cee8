// What a function takes along from the code around it, in Java, Scala and Python.
import type { Span } from "../base/text";
import { isInside } from "../syntax/cst";
import { type Expr, hasModifier } from "../syntax/facts";
import { targetOf } from "./field-access";
import { quotedSource } from "./source-text";
import { lineageOf } from "./symbols/members";
import { isStaticObject } from "./symbols/scala-class";
import { type ClassSymbol, type Field, is, type Method } from "./symbols/symbols";
import { symbolOf, type Type } from "./symbols/types";
import { isField, type Variable } from "./typing/typed-body";
import type { TypedFile } from "./typing/typed-file";
import type { Value } from "./values";

/** A place where a function needs the object that it stands in. */
export interface OuterUse {
  readonly expr: Expr;
  /**
   * Absent for `this` itself, and for an anonymous class, which holds the object whether it uses it
   * or not.
   */
  readonly member?: Field | Method;
}

export type Capture =
  | { readonly kind: "variable"; readonly variable: Variable; readonly at: Span }
  | { readonly kind: "this"; readonly owner: ClassSymbol; readonly uses: readonly OuterUse[] }
  /** The function object itself, or the receiver of a method reference. */
  | { readonly kind: "value"; readonly at: Span };

/**
 * The member of a class in whose code an expression stands, apart from any class inside `expr`
 * itself.
 */
function placeOf(
  typed: TypedFile,
  expr: Expr,
): { owner: ClassSymbol; isStatic: boolean } | undefined {
  const holds = (member: Field | Method): boolean =>
    member.declaration !== undefined && isInside(expr, member.declaration);
  const owner = typed
    .classesAt(expr.start)
    .findLast(({ source }) => source && isInside(expr, source.declaration.bodySpan));
  const member = owner && [...owner.fields(), ...owner.methods()].find(holds);
  return (
    owner && {
      owner,
      isStatic: isStaticObject(owner) || (member !== undefined && is(member, "static")),
    }
  );
}

/**
 * Returns the expressions that run when a function is called. Where Scala makes a function of a
 * method, as in `parse(frame.schema) _`, it works out the calls among the arguments beforehand.
 */
export function expressionsRunBy(typed: TypedFile, fn: Expr): Expr[] {
  const isPartial = fn.kind === "call" && typed.functions.has(fn);
  const early = (isPartial ? fn.args : []).filter(
    (arg) => typed.calls.has(arg) && !typed.functions.has(arg),
  );
  return typed.expressionsIn(fn).filter((expr) => !early.some((arg) => isInside(expr, arg)));
}

/** Returns the variables from outside that a function uses, and the object around it. */
export function capturesOf(typed: TypedFile, fn: Expr): Capture[] {
  const variables = new Map<Variable, Span>();
  const uses: OuterUse[] = [];
  // Python reaches its object through `self`, which is a variable like any other.
  const place = typed.unit.facts.language === "python" ? undefined : placeOf(typed, fn);
  // A function takes along what the local methods that it calls need.
  const bodies = new Set<Expr>([fn]);
  for (const body of bodies) {
    for (const expr of expressionsRunBy(typed, body)) {
      const holder = typed.references.get(expr);
      if (!holder || isField(holder) || isInside(holder.nameSpan, body)) continue;
      if (holder.declaration?.isDef) bodies.add(holder.declaration);
      else if (!variables.has(holder)) variables.set(holder, expr);
    }
    if (place && !place.isStatic) uses.push(...outerUses(typed, body, place.owner));
  }
  if (place && !place.isStatic && fn.kind === "new" && typed.unit.facts.language === "java")
    uses.push({ expr: fn });
  return [
    ...Array.from(variables, ([variable, at]): Capture => ({ kind: "variable", variable, at })),
    ...(place && uses.length > 0
      ? [
          {
            kind: "this",
            owner: place.owner,
            uses: uses.sort((a, b) => a.expr.start - b.expr.start),
          } as const,
        ]
      : []),
  ];
}

function isLazy({ unit }: TypedFile, { start, nameSpan }: Expr<"local">): boolean {
  return /\blazy\b/.test(quotedSource(unit, { start, end: nameSpan.start }));
}

/** Returns what a captured variable holds, or undefined where that may change or come later. */
export function valueOfVariable(
  typed: TypedFile,
  variable: Variable,
): { readonly type: Type; readonly value: Value | undefined } | undefined {
  const { declaration, type } = variable;
  const comesLater = variable.isByName ?? (declaration && isLazy(typed, declaration));
  if (comesLater || typed.isAssigned(variable)) return undefined;
  const isInitialized = declaration?.value !== undefined && !declaration.each;
  return { type, value: isInitialized ? { typed, expr: declaration.value } : undefined };
}

/**
 * scalac writes the value of such a field in place of its name. So does javac, but its lambda still
 * takes the object.
 */
function isInlined({ declaration, owner }: Field): boolean {
  if (declaration?.initializer?.kind !== "literal" || !hasModifier(declaration, "final"))
    return false;
  return (
    owner.source?.unit.facts.language === "scala" && declaration.type.start === declaration.type.end
  );
}

function outerUses(typed: TypedFile, body: Expr, owner: ClassSymbol): OuterUse[] {
  const inner = typed
    .classesAt(body.start)
    .filter(({ source }) => source && isInside(source.declaration, body));
  const around: ClassSymbol[] = [];
  for (let each: ClassSymbol | undefined = owner; each && !isStaticObject(each); each = each.outer)
    around.push(...lineageOf(each));
  const isOuter = (member: Field | Method, expr: Expr): boolean =>
    !is(member, "static") &&
    around.includes(member.owner) &&
    !inner.some(
      (each) =>
        each.source &&
        isInside(expr, each.source.declaration) &&
        lineageOf(each).includes(member.owner),
    );
  const isBare = (expr: Expr): boolean =>
    expr.kind === "name" || (expr.kind === "call" && !expr.target);
  const uses: OuterUse[] = [];
  for (const expr of expressionsRunBy(typed, body)) {
    const [holder, call] = [typed.references.get(expr), typed.calls.get(expr)];
    if (holder && isField(holder) && isBare(expr) && isOuter(holder, expr) && !isInlined(holder))
      uses.push({ expr, member: holder });
    if (call?.method && call.name !== "<init>" && isBare(call.expr) && isOuter(call.method, expr))
      uses.push({ expr, member: call.method });
    if (expr.kind !== "this" || symbolOf(typed.typeOf(expr)) !== owner) continue;
    const parent = typed.parents.get(expr);
    // In Scala's `this.rates(i)`, the field has an expression of its own inside the call.
    const selection =
      parent &&
      typed
        .expressionsIn(parent)
        .find((each) => targetOf(each) === expr && typed.references.has(each));
    const field = selection && typed.references.get(selection);
    uses.push(selection && field && isField(field) ? { expr: selection, member: field } : { expr });
  }
  return uses;
}
