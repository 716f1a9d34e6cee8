import { Cell } from "../../base/cells";
import { memo } from "../../base/memo";
import type { ClassSymbol } from "./symbols";
import {
  bindingsOf,
  type ClassType,
  identicalType,
  identicalTypes,
  isRaw,
  OBJECT,
  selfType,
  substitute,
  symbolOf,
  type Type,
  UNKNOWN,
  upperBound,
} from "./types";

export interface Parents {
  readonly superclass: Type | undefined;
  readonly interfaces: readonly Type[];
}

export const UNKNOWN_PARENTS: Parents = { superclass: UNKNOWN, interfaces: [] };

/** Holds the parents of a class in source code. They are unknown to their own resolution. */
export function parentsCell(resolve: () => Parents): Cell<Parents> {
  return new Cell(resolve, PARENTS_OPTIONS);
}

const PARENTS_OPTIONS = {
  onCycle: () => UNKNOWN_PARENTS,
  same: (a: Parents, b: Parents) =>
    identicalType(a.superclass, b.superclass) && identicalTypes(a.interfaces, b.interfaces),
};

export interface Ancestry {
  /**
   * The class and all that it extends or implements, by name, in terms of its own type parameters.
   * Classes come before interfaces.
   */
  readonly types: ReadonlyMap<string, ClassType>;
  /** The class, then each superclass as far as they are known. */
  readonly classes: readonly ClassSymbol[];
  /** The same classes, followed by the known interfaces. */
  readonly lineage: readonly ClassSymbol[];
  /** Every superclass is known, up to `Object`. */
  readonly classesKnown: boolean;
  /** Every superclass and every interface is known. */
  readonly allKnown: boolean;
}

/** Deeper hierarchies, and cyclic ones, count as unknown. */
const MAX_SUPERCLASSES = 100;

function climb(symbol: ClassSymbol): Ancestry {
  const types = new Map<string, ClassType>();
  const classes: ClassSymbol[] = [];
  const chain: ClassType[] = [];
  let next: Type | undefined = selfType(symbol);
  while (next?.kind === "class" && !types.has(next.name) && classes.length < MAX_SUPERCLASSES) {
    types.set(next.name, next);
    if (!next.symbol) break;
    chain.push(next);
    classes.push(next.symbol);
    const parent = next.symbol.superclass();
    next = parent && seenFrom(next, parent);
  }
  const classesKnown = next === undefined;
  let allKnown = classesKnown;
  for (const type of chain) {
    for (const declared of type.symbol?.interfaces() ?? []) {
      const parent = seenFrom(type, declared);
      if (!symbolOf(parent)) allKnown = false;
      if (parent.kind !== "class" || types.has(parent.name)) continue;
      types.set(parent.name, parent);
      chain.push(parent);
    }
  }
  return {
    types,
    classes,
    lineage: chain.map((type) => type.symbol).filter((each) => each !== undefined),
    classesKnown,
    allKnown,
  };
}

export const ancestryOf = memo(climb, {
  onCycle: () => ({
    types: new Map(),
    classes: [],
    lineage: [],
    classesKnown: false,
    allKnown: false,
  }),
});

/**
 * Lists a class and its known supertypes without `ancestryOf`. Use it while parents may be under
 * resolution, where that memo would keep a hierarchy with parts missing.
 */
export function supertypesSoFar(symbol: ClassSymbol): Iterable<ClassSymbol> {
  const found = new Set([symbol]);
  for (const each of found) {
    for (const type of [each.superclass(), ...each.interfaces()]) {
      const parent = symbolOf(type);
      if (parent) found.add(parent);
    }
  }
  return found;
}

/** Returns the classes on an inheritance cycle that a class's superclasses lead to. */
export function cycleAbove(symbol: ClassSymbol): readonly ClassSymbol[] {
  const { classes } = ancestryOf(symbol);
  const again = symbolOf(classes.at(-1)?.superclass());
  return again && classes.includes(again) ? classes.slice(classes.indexOf(again)) : [];
}

/** The supertypes of a raw type are raw. */
function seenFrom(type: ClassType, parent: Type): Type {
  return isRaw(type) && parent.kind === "class"
    ? { ...parent, args: [] }
    : substitute(parent, bindingsOf(type));
}

/** Returns `type` as its supertype of this name, with that supertype's type arguments. */
export function asSuper(type: Type | undefined, name: string): ClassType | undefined {
  const bound = type && upperBound(type);
  if (bound?.kind !== "class") return undefined;
  if (bound.name === name) return bound;
  const found = bound.symbol && ancestryOf(bound.symbol).types.get(name);
  return found && (seenFrom(bound, found) as ClassType);
}

export function isSubtype(type: Type | undefined, name: string): boolean {
  const bound = type && upperBound(type);
  if (bound?.kind !== "class") return false;
  return (
    name === OBJECT ||
    bound.name === name ||
    (bound.symbol !== undefined && ancestryOf(bound.symbol).types.has(name))
  );
}

/** Returns false only where `type` is known not to be a subtype. */
export function maybeSubtype(type: ClassType, name: string): boolean {
  return isSubtype(type, name) || !type.symbol || !ancestryOf(type.symbol).allKnown;
}

/** Returns the supertypes from a class up to the named one, each as it is declared. */
export function declaredPath(symbol: ClassSymbol, name: string): ClassType[] {
  const path: ClassType[] = [];
  let current: ClassSymbol | undefined = symbol;
  while (current && current.name !== name && path.length < MAX_SUPERCLASSES) {
    const step: Type | undefined = [...current.interfaces(), current.superclass()].find((parent) =>
      isSubtype(parent, name),
    );
    if (step?.kind !== "class") break;
    path.push(step);
    current = step.symbol;
  }
  return path;
}
