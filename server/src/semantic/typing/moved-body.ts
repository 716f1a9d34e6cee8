// The typed code of a member, copied to the place where an edit elsewhere has put it.
import type { Expr, ParamDecl } from "../../syntax/facts";
import type { Mover } from "../../syntax/mover";
import type { Field } from "../symbols/symbols";
import { Body, isField, type Variable } from "./typed-body";

/** `params` are a method's present ones. The body must declare no class. */
export function movedBody(old: Body, mover: Mover, params: readonly ParamDecl[]): Body {
  const body = new Body(old.unit);
  const moved = <E extends Expr | undefined>(expr: E): E => mover.move(expr);
  const variables = new Map<Variable, Variable>();
  // The parameters come first.
  for (const [i, each] of old.variables.entries()) {
    const nameSpan = params[i]?.nameSpan ?? mover.move(each.nameSpan);
    const name = mover.name(each.name);
    variables.set(each, { ...each, name, nameSpan, declaration: moved(each.declaration) });
  }
  const holderFor = (holder: Variable | Field): Variable | Field =>
    isField(holder) ? holder : (variables.get(holder) ?? holder);

  for (const variable of variables.values()) body.variables.push(variable);
  old.calls.forEach((call, key) =>
    body.calls.set(moved(key), { ...call, name: mover.name(call.name), expr: moved(call.expr) }),
  );
  old.types.forEach((type, expr) => body.types.set(moved(expr), type));
  old.parents.forEach((parent, expr) => body.setParent(moved(expr), moved(parent)));
  old.references.forEach((holder, expr) => body.references.set(moved(expr), holderFor(holder)));
  old.classNames.forEach((type, expr) => body.classNames.set(moved(expr), type));
  old.functions.forEach((value, expr) => body.functions.set(moved(expr), value));
  old.assignments.forEach((values, each) =>
    body.assignments.set(holderFor(each), values.map(moved)),
  );
  old.returned.forEach((values, method) => body.returned.set(method, values.map(moved)));
  return body;
}
