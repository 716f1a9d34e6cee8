// The values at the top of a notebook's Scala cells that a function takes along. Scala's shell
// keeps them in objects that it serializes with the function, unlike the values of an `object`.
import { GIVEN_NAMES, isFrameObject } from "../../documents/notebooks/scala-frame";
import { expressionsRunBy } from "../../semantic/captures";
import { type Field, is } from "../../semantic/symbols/symbols";
import { isField } from "../../semantic/typing/typed-body";
import type { TypedFile } from "../../semantic/typing/typed-file";
import { type Expr, hasModifier } from "../../syntax/facts";

export interface CellValueUse {
  /** The value's name in the function, or the call of the cell's method that leads to it. */
  readonly at: Expr;
  readonly field: Field;
  readonly initializer: Expr;
}

/** The shell's own values are transient, and a lazy one may not be made yet. */
function sentValueOf(typed: TypedFile, field: Field): Expr | undefined {
  const { declaration, owner, name } = field;
  if (!declaration || !isFrameObject(owner.name) || GIVEN_NAMES.includes(name)) return undefined;
  const isLeftOut = is(field, "transient") || hasModifier(declaration, "lazy");
  return isLeftOut || typed.isAssigned(field) ? undefined : declaration.initializer;
}

export function cellValuesUsedBy(typed: TypedFile, fn: Expr): CellValueUse[] {
  const innermost = typed
    .classesAt(fn.start)
    .findLast(
      ({ source }) =>
        source && source.declaration.start <= fn.start && fn.end <= source.declaration.end,
    );
  if (!innermost || !isFrameObject(innermost.name)) return [];
  const uses: CellValueUse[] = [];
  const bodies = new Map<Expr, Expr | undefined>([[fn, undefined]]);
  for (const [body, through] of bodies) {
    for (const expr of expressionsRunBy(typed, body)) {
      const at = through ?? expr;
      const field = typed.references.get(expr);
      if (field && isField(field)) {
        const initializer = sentValueOf(typed, field);
        if (initializer) uses.push({ at, field, initializer });
      }
      const method = typed.calls.get(expr)?.method ?? typed.functions.get(expr)?.method;
      const called = method && isFrameObject(method.owner.name) && method.declaration?.body?.();
      if (called && !bodies.has(called)) bodies.set(called, at);
    }
  }
  return uses;
}
