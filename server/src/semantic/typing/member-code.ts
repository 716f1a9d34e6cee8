// The code of a member, as the typers take it. A method that an edit has only moved is typed from
// the code that it had before, so its types are kept, and copied to the new positions.
import { tracksReads } from "../../base/cells";
import { memo } from "../../base/memo";
import { NONE } from "../../syntax/cst";
import type { Expr, ParamDecl } from "../../syntax/facts";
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
  const params = member.kind === "field" ? undefined : member.declaration?.params;
  return expr && { params: params ?? NONE, expr };
}

export function isLocalClass(expr: Expr): boolean {
  return expr.kind === "localClass" || (expr.kind === "new" && expr.body !== undefined);
}

const declaresClass = memo((code: Expr): boolean => {
  const all = [code];
  for (const expr of all) for (const child of childrenOf(expr)) all.push(child);
  return all.some(isLocalClass);
});

const unmovedCodeOf = memo(
  ({ declaration }: Method): MemberCode | undefined => {
    const expr = declaration?.late?.unmoved();
    // The symbol of a local class cannot be copied.
    return expr && !declaresClass(expr) ? { params: declaration?.params ?? NONE, expr } : undefined;
  },
  { same: (old, fresh) => old?.expr === fresh?.expr },
);

/**
 * Returns a method's code in a form that stays the same while its text does, if there is one. The
 * positions in it may be out of date, so what is computed from it must not hold any.
 */
export function lastingCodeOf(member: Field | Method): MemberCode | undefined {
  return tracksReads && member.kind === "method" ? unmovedCodeOf(member) : undefined;
}

/** Returns a member's code for a question whose answer has no positions. */
export function anyCodeOf(member: Field | Method): MemberCode | undefined {
  return lastingCodeOf(member) ?? currentCodeOf(member);
}
