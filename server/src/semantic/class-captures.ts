// What the code of an anonymous, local or inner class need from the code around it.
import { isInside } from "../syntax/cst";
import type { Capture, OuterUse } from "./captures";
import { constantOf } from "./constants";
import { codeIn } from "./field-access";
import { ancestryOf } from "./symbols/hierarchy";
import { lineageOf } from "./symbols/members";
import { isStaticObject } from "./symbols/scala-class";
import { type ClassSymbol, type Field, is, isInner, type Method } from "./symbols/symbols";
import { symbolOf } from "./symbols/types";
import { isField, type Variable } from "./typing/typed-body";
import { typedFileOf } from "./typing/typed-file";
import type { Value } from "./values";

/**
 * Returns the variables and the outer object that a class keeps because its own code uses them. A
 * constructor, and in Scala an initializer, gets them as parameters and need not keep them.
 */
export function capturesOfClass(symbol: ClassSymbol): Capture[] {
  const { source, outer } = symbol;
  const { classesKnown } = ancestryOf(symbol);
  if (!source || !outer || !isInner(symbol) || !(classesKnown || isAnonymousConnectorPart(symbol)))
    return [];
  const initialized = source.unit.facts.language === "java" ? symbol.fields() : [];
  const methods = symbol.methods().filter(({ name }) => !name.startsWith("<"));
  const code = [...initialized, ...methods].flatMap(codeIn);
  const variables = new Map<Variable, Capture>();
  for (const { typed, expr } of code) {
    const variable = typed.references.get(expr);
    if (!variable || isField(variable) || variables.has(variable)) continue;
    if (!isInside(variable.nameSpan, source.declaration) && !variable.declaration?.isDef)
      variables.set(variable, { kind: "variable", variable, at: expr });
  }
  const uses = code.flatMap((value) => outerUseAt(symbol, value) ?? []);
  const ofOuter: Capture[] = uses.length > 0 ? [{ kind: "this", owner: outer, uses }] : [];
  return [...variables.values(), ...ofOuter];
}

/**
 * Tells whether an anonymous class is made from a type of Flink's that is not at hand. The connectors'
 * types that jobs implement in this way are interfaces, with no fields to hide an outer name.
 */
export function isAnonymousConnectorPart(symbol: ClassSymbol): boolean {
  const parent = symbol.simpleName === "" ? symbol.superclass() : undefined;
  return parent?.kind === "class" && parent.name.startsWith("org.apache.flink.connector.");
}

function outerUseAt(symbol: ClassSymbol, { typed, expr }: Value): OuterUse | undefined {
  const around: ClassSymbol[] = [];
  for (let each = symbol.outer; each && !isStaticObject(each); each = each.outer)
    around.push(...lineageOf(each));
  const isInOwnCode = (): boolean =>
    !typed.classesAt(expr.start).some((each) => {
      const span = each.outer === symbol ? each.source?.declaration.bodySpan : undefined;
      return span !== undefined && isInside(expr, span);
    });
  if (expr.kind === "this") {
    const named = symbolOf(typed.typeOf(expr));
    const isOuter = named !== undefined && named !== symbol && named === symbol.outer;
    return isOuter && around.includes(named) && isInOwnCode() ? { expr } : undefined;
  }
  const isBare = expr.kind === "name" || (expr.kind === "call" && !expr.target);
  const member = typed.references.get(expr) ?? typed.calls.get(expr)?.method;
  if (!isBare || !member || member.kind === "variable" || member.name === "<init>")
    return undefined;
  const isOfOuter = around.includes(member.owner) && !lineageOf(symbol).includes(member.owner);
  const needsObject = isOfOuter && !is(member, "static") && !mayBeInlined(member);
  return needsObject && isInOwnCode() ? { expr, member } : undefined;
}

/** A compiler writes the value of a constant in place of its name. */
function mayBeInlined(member: Field | Method): boolean {
  const unit = member.owner.source?.unit;
  const declaration = member.kind === "field" ? member.declaration : undefined;
  if (!unit || !declaration?.initializer) return false;
  const { initializer, modifiers } = declaration;
  if (!modifiers.some(({ word }) => word === "final")) return false;
  const typed = typedFileOf(unit);
  const runsCode = typed.expressionsIn(initializer).some((expr) => typed.calls.has(expr));
  return !runsCode || constantOf(typed, initializer) !== undefined;
}
