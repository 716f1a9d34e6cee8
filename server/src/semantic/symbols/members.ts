import { addTo, entry, memo, memoBy, sameItems } from "../../base/memo";
import { NONE } from "../../syntax/cst";
import { ancestryOf, asSuper } from "./hierarchy";
import { type ClassSymbol, type Field, is, type Method } from "./symbols";
import {
  type Bindings,
  bindingsOf,
  erasure,
  NO_BINDINGS,
  selfType,
  show,
  substitute,
  symbolOf,
  type Type,
  upperBound,
} from "./types";

/** Returns the class and its known supertypes, nearest first. */
export function lineageOf(symbol: ClassSymbol): readonly ClassSymbol[] {
  return ancestryOf(symbol).lineage;
}

/** Returns the type arguments that `receiver` gives the class which declares a member. */
export function bindingsFor(receiver: Type, owner: ClassSymbol): Bindings {
  const type = owner.typeParams.length > 0 ? asSuper(receiver, owner.name) : undefined;
  if (!type) return NO_BINDINGS;
  return bindingsOf(type.symbol === owner ? type : { ...type, symbol: owner });
}

export const findField = memoBy((symbol: ClassSymbol, name): Field | undefined => {
  for (const owner of lineageOf(symbol)) {
    const found = owner.fields().find((field) => field.name === name);
    if (found) return found;
  }
  return undefined;
});

/** Groups the methods that a class itself declares by their names. */
export const methodsByName = memo((symbol: ClassSymbol) => {
  const table = new Map<string, Method[]>();
  for (const method of symbol.methods()) addTo(table, method.name, method);
  return table;
});

/** Returns the methods of this name that a class has or inherits, apart from overridden ones. */
export const findMethods = memoBy(
  (symbol: ClassSymbol, name): readonly Method[] => {
    if (name === "<init>") return methodsByName(symbol).get(name) ?? [];
    let all: readonly Method[] = NONE;
    for (const owner of lineageOf(symbol)) {
      const own = methodsByName(owner).get(name);
      if (own) all = all.length > 0 ? all.concat(own) : own;
    }
    if (all.every((method) => method.owner === all[0]?.owner)) return all;
    const bySignature = new Map<string, Method>();
    for (const method of all) entry(bySignature, signatureIn(symbol, method), () => method);
    return [...bySignature.values()];
  },
  { same: sameItems },
);

/**
 * Returns a method's name and erased parameters as a subclass sees them. They are equal for a
 * method and its override.
 */
export function signatureIn(symbol: ClassSymbol, method: Method): string {
  const bindings = bindingsFor(selfType(symbol), method.owner);
  return `${method.name}(${method.params.map((param) => show(erasure(substitute(param, bindings)), String)).join()})`;
}

/** An interface may repeat these without ceasing to be functional. */
const OF_OBJECT = new Set(["equals(java.lang.Object)", "hashCode()", "toString()"]);

const abstractMethodOf = memo((symbol: ClassSymbol): Method | undefined => {
  if (symbol.kind !== "interface") return undefined;
  const nearest = new Map<string, Method>();
  for (const method of lineageOf(symbol).flatMap((owner) => owner.methods()))
    entry(nearest, signatureIn(symbol, method), () => method);
  const open = [...nearest].filter(
    ([signature, method]) => is(method, "abstract") && !OF_OBJECT.has(signature),
  );
  return open.length === 1 ? open[0]?.[1] : undefined;
});

/** Returns the one abstract method of a functional interface. */
export function functionalMethod(type: Type): Method | undefined {
  const symbol = symbolOf(upperBound(type));
  return symbol && abstractMethodOf(symbol);
}

/** Returns the fields of an instance: those of its class, then of each known superclass. */
export function instanceFields(symbol: ClassSymbol): Field[] {
  return ancestryOf(symbol).classes.flatMap((owner) =>
    owner.fields().filter((field) => !is(field, "static")),
  );
}
