// The objects that a job hands to Flink as soon as it has made them. Such an object may be an
// instance of a subclass of the stream's type.
import { memoBy } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { callsIn } from "../../../semantic/apis/calls";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { type ClassSymbol, is } from "../../../semantic/symbols/symbols";
import { selfType, symbolOf } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";
import { parsed } from "../../../semantic/classpath/classes";
import type { SourceFile } from "../../../project/workspace";
import * as flink from "../names";
import { NameSet } from "../../../syntax/tokens";
import { isWhole } from "./extractions";

const EMITS = /^(collect|output|update|add|put|fromData|fromElements)$/;

export interface Emission {
  readonly symbol: ClassSymbol;
  readonly at: Location;
}

/** Returns a file's emissions of the classes that have a simple name. */
export const emissionsIn = memoBy((file: SourceFile, name): Emission[] => {
  const typed = typedFileOf(parsed(file));
  const calls = callsIn(typed.bodiesNaming(new NameSet([name]))).filter(
    (call) => isWhole(call) && symbolOf(call.receiver)?.simpleName === name,
  );
  return calls.flatMap((call) => emission(typed, call));
});

function emission(typed: TypedFile, { expr, receiver, place }: Call): Emission[] {
  const symbol = expr.kind === "new" && !expr.body ? symbolOf(receiver) : undefined;
  if (!symbol?.source || !symbolOf(symbol.superclass())?.source) return [];
  let value: Expr = expr;
  let parent = typed.parents.get(value);
  while (parent && (parent.kind === "choice" || parent.kind === "cast" || parent.kind === "lambda"))
    [value, parent] = [parent, typed.parents.get(parent)];
  const callee = parent && typed.calls.get(parent)?.method;
  const toFlink =
    callee?.owner.name.startsWith("org.apache.flink.") &&
    !callee.owner.source &&
    (EMITS.test(callee.name) || value.kind === "lambda");
  const fromFunction =
    parent?.kind === "return" &&
    isSubtype(selfType(place.owner), flink.FUNCTION) &&
    is(place.member, "public");
  return toFlink || fromFunction ? [{ symbol, at: locate(typed.unit.path, expr) }] : [];
}
