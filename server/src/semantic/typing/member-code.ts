// The code of a member, as the typers take it. A member that an edit has only moved is typed from
// the code that it had before, so its types are kept, and copied to the new positions.
import { tracksReads } from "../../base/cells";
import { memo } from "../../base/memo";
import { NONE } from "../../syntax/cst";
import type { Expr, ParamDecl } from "../../syntax/facts";
import type { LateBody } from "../../syntax/late-body";
import { Mover } from "../../syntax/mover";
import { childrenOf } from "../../syntax/walk";
import type { Field, Method } from "../symbols/symbols";

export interface MemberCode {
  readonly params: readonly ParamDecl[];
  /** A method's body, or a field's initializer. */
  readonly expr: Expr;
}

export function currentCodeOf(member: Field | Method): MemberCode | undefined {
  const expr =
    member.kind === "field" ? member.declaration?.initializer : member.declaration?.body?.();
  return expr && { params: paramsOf(member), expr };
}

function paramsOf(member: Field | Method): readonly ParamDecl[] {
  return (member.kind === "method" ? member.declaration?.params : undefined) ?? NONE;
}

export function isLocalClass(expr: Expr): boolean {
  return expr.kind === "localClass" || (expr.kind === "new" && expr.body !== undefined);
}

const declaresClass = memo((code: Expr): boolean => {
  const all = [code];
  for (const expr of all) for (const child of childrenOf(expr)) all.push(child);
  return all.some(isLocalClass);
});

/** Code without one, such as a field's initializer, is read anew with each version of its file. */
function lateBodyOf(member: Field | Method): LateBody | undefined {
  return member.kind === "method" ? member.declaration?.late : undefined;
}

function isSameCode(old: Expr | undefined, fresh: Expr | undefined): boolean {
  return old === fresh || (!!old && !!fresh && Mover.between(old, fresh) !== undefined);
}

const unmovedCodeOf = memo(
  (member: Field | Method): MemberCode | undefined => {
    const expr = lateBodyOf(member)?.unmoved() ?? currentCodeOf(member)?.expr;
    // The symbol of a local class cannot be copied.
    return expr && !declaresClass(expr) ? { params: paramsOf(member), expr } : undefined;
  },
  { same: (old, fresh) => isSameCode(old?.expr, fresh?.expr) },
);

/**
 * Returns a member's code in a form that stays the same while its text does, if there is one. The
 * positions in it may be out of date, so what is computed from it must not hold any.
 */
export function lastingCodeOf(member: Field | Method): MemberCode | undefined {
  return tracksReads ? unmovedCodeOf(member) : undefined;
}

/** Returns what turns the parts of a member's lasting code into those of its current code. */
export function moverOf(member: Field | Method, lasting: Expr, current: Expr): Mover | undefined {
  const late = lateBodyOf(member);
  return late?.unmoved() === lasting ? late.mover : Mover.between(lasting, current);
}

/** Returns a member's code for a question whose answer has no positions. */
export function anyCodeOf(member: Field | Method): MemberCode | undefined {
  return lastingCodeOf(member) ?? currentCodeOf(member);
}
