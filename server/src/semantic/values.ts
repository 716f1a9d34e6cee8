// Following an expression to what it stands for.
import { is } from "./symbols/symbols";
import { isClass, STRING, type Type } from "./symbols/types";
import type { Expr } from "../syntax/facts";
import { isField } from "./typing/typed-body";
import { type TypedFile, typedFileOf } from "./typing/typed-file";

/** An expression, and the flow of the file that it stands in. */
export interface Value {
  readonly typed: TypedFile;
  readonly expr: Expr;
}

/** Constants that refer to each other go no deeper than this. */
const MAX_STEPS = 50;

/** Looks through casts, and through variables and fields that are given only one value. */
export function originOf(typed: TypedFile, expr: Expr): Value {
  let value = { typed, expr };
  for (let step = 0; step < MAX_STEPS; step++) {
    const next =
      value.expr.kind === "cast"
        ? { typed: value.typed, expr: value.expr.value }
        : onlyValue(value);
    if (!next) break;
    value = next;
  }
  return value;
}

function onlyValue({ typed, expr }: Value): Value | undefined {
  const holder = typed.references.get(expr);
  if (!holder) return undefined;
  if (!isField(holder)) {
    const { value, each } = holder.declaration ?? {};
    return value && !each && !typed.isAssigned(holder) ? { typed, expr: value } : undefined;
  }
  const unit = holder.owner.source?.unit;
  const initializer = holder.declaration?.initializer;
  if (
    !unit ||
    !initializer ||
    !(is(holder, "final") || (is(holder, "private") && unit.facts.language === "java"))
  )
    return undefined;
  const home = typedFileOf(unit);
  return home.isAssigned(holder) ? undefined : { typed: home, expr: initializer };
}

/** The class that a `Class` argument is known to hold. */
export function classArgument(typed: TypedFile, expr: Expr | undefined): Type | undefined {
  const origin = expr && originOf(typed, expr);
  const type = origin?.expr.kind === "classLiteral" ? origin.typed.typeOf(origin.expr) : undefined;
  return type?.kind === "class" ? type.args[0] : undefined;
}

/** The text of a constant: literals, `+` on strings, and the names of classes. */
export function constantText(
  typed: TypedFile,
  expr: Expr | undefined,
  budget = { left: 1000 },
): string | undefined {
  if (!expr || budget.left-- < 0) return undefined;
  const { typed: home, expr: origin } = originOf(typed, expr);
  switch (origin.kind) {
    case "literal":
      return origin.type === "null" ? undefined : origin.value;
    case "operator": {
      const type = home.typeOf(origin);
      if (origin.operator !== "+" || type.kind !== "class") return undefined;
      const parts = origin.operands.map((operand) => constantText(home, operand, budget));
      return parts.includes(undefined) ? undefined : parts.join("");
    }
    case "block":
      return origin.items.length === 1 && !origin.conditional
        ? constantText(home, origin.items[0], budget)
        : undefined;
    case "call": {
      if (origin.name === "+" && isClass(home.typeOf(origin), STRING)) {
        const parts = [origin.target, ...origin.args].map((operand) =>
          constantText(home, operand, budget),
        );
        return parts.includes(undefined) ? undefined : parts.join("");
      }
      const named = origin.name === "getName" ? classArgument(home, origin.target) : undefined;
      return named?.kind === "class" && named.symbol ? named.name : undefined;
    }
    default:
      return undefined;
  }
}
