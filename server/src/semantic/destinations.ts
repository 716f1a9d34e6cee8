// Where a value goes, in Java, Scala and Python. `values.ts` tells where it comes from.
import type { Expr } from "../syntax/facts";
import { type Field, is } from "./symbols/symbols";
import { type Call, isField, type Variable } from "./typing/typed-body";
import type { TypedFile } from "./typing/typed-file";

/**
 * Returns the calls that a value is an argument of, and `undefined` for each place where it goes
 * out of sight. It is followed through variables, fields and the calls that return their receiver.
 */
export function destinationsOf(
  typed: TypedFile,
  start: Expr,
  returnsReceiver: (call: Call) => boolean,
): (Call | undefined)[] {
  const { language } = typed.unit.facts;
  const destinations: (Call | undefined)[] = [];
  const holders = new Set<Variable | Field>();
  const places = new Set([start]);
  for (const expr of places) {
    const next = typed.chainedOn(expr);
    const holder = next ? undefined : typed.holderOf(expr);
    const parent = typed.parents.get(expr);
    if (next) {
      if (returnsReceiver(next)) places.add(next.expr);
    } else if (holder) {
      if (holders.has(holder)) continue;
      holders.add(holder);
      if (isField(holder) && language !== "scala" && !is(holder, "private"))
        destinations.push(undefined);
      for (const mention of typed.mentionsOf(holder)) places.add(mention);
    } else if (parent?.kind === "block") {
      if (language === "scala" && parent.items.at(-1) === expr) places.add(parent);
    } else if (parent?.kind === "choice") {
      places.add(parent);
    } else if (parent) {
      const isOverwritten = parent.kind === "assign" && parent.target === expr;
      if (!isOverwritten) destinations.push(typed.calls.get(parent));
    } else if (typed.returnerOf(expr)?.result.kind !== "primitive") {
      destinations.push(undefined);
    }
  }
  return destinations;
}
