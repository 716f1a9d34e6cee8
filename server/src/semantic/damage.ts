// How far a syntax error reaches. A half-typed statement may have lost the very call that makes the
// code right, so a rule asks here before it reports that something is absent.
import type { Span } from "../base/text";
import type { ClassDecl, Declaration, MethodDecl } from "../syntax/facts";
import type { ClassSymbol, Unit } from "./symbols/symbols";

export interface Enclosing {
  readonly kind: "class" | "field" | "method";
  readonly declaration: Declaration;
}

function holds({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}

/**
 * Returns the member of a named class that holds an offset, or else that class. The statements in
 * the body of a Scala class are one member, whose span takes in all the others.
 */
export function declarationAround({ facts }: Unit, offset: number): Enclosing | undefined {
  let shortest: Enclosing | undefined;
  const lengthOf = ({ start, end }: Span): number => end - start;
  const consider = (kind: Enclosing["kind"], declaration: Declaration): void => {
    const isShorter = !shortest || lengthOf(declaration) < lengthOf(shortest.declaration);
    if (isShorter && holds(declaration, offset)) shortest = { kind, declaration };
  };
  const search = (owner: ClassDecl): void => {
    if (!holds(owner, offset)) return;
    consider("class", owner);
    for (const field of owner.fields) consider("field", field);
    for (const method of owner.methods) consider("method", method);
    owner.classes.forEach(search);
  };
  facts.classes.forEach(search);
  return shortest;
}

/** Tells whether the member around some code has a syntax error. */
export function isInBrokenMember(unit: Unit, { start }: Span): boolean {
  const { damage } = unit.facts;
  if (!damage.isLocal) return true;
  const member = declarationAround(unit, start)?.declaration;
  if (!member) return false;
  return damage
    .losses(member)
    .some((loss) => declarationAround(unit, loss.start)?.declaration === member);
}

/** Tells whether a member that a class seems to lack may only be hidden by a syntax error. */
export function mayHideMembers({ source }: ClassSymbol): boolean {
  if (!source) return false;
  const { declaration, unit } = source;
  const { isLocal, early } = unit.facts.damage;
  const isMethod = ({ name }: MethodDecl): boolean => name !== "<block>";
  const parts = [...declaration.methods.filter(isMethod), ...declaration.classes];
  const isInPart = (offset: number): boolean => parts.some((part) => holds(part, offset));
  return !isLocal || early.some(({ start }) => holds(declaration, start) && !isInPart(start));
}

/** Tells whether there is a syntax error anywhere in a class, the code of its methods included. */
export function hasBrokenCode({ source }: ClassSymbol): boolean {
  if (!source) return false;
  const { damage } = source.unit.facts;
  return !damage.isLocal || damage.losses(source.declaration).length > 0;
}
