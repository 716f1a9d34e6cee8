import { NONE } from "../../syntax/cst";
import { type ClassSymbol, shortName } from "./symbols";

export interface ClassType {
  readonly kind: "class";
  /** The binary name; for a class that was not found, as much of it as the source tells. */
  readonly name: string;
  /** Absent for a class that is neither in the project nor in a known library. */
  readonly symbol: ClassSymbol | undefined;
  /** Empty for a raw type. */
  readonly args: readonly Type[];
  /**
   * Scala has inferred a type such as `Product with Serializable with Method`, of which this is
   * only one part.
   */
  readonly compound?: true;
}

/** Compared by identity. */
export interface TypeVariable {
  readonly kind: "variable";
  readonly name: string;
  /** The first bound. */
  bound(): Type | undefined;
}

export type Type =
  | ClassType
  | TypeVariable
  | { readonly kind: "primitive"; readonly name: string }
  | { readonly kind: "array"; readonly element: Type }
  | {
      readonly kind: "wildcard";
      readonly upper: Type | undefined;
      readonly lower: Type | undefined;
    }
  | { readonly kind: "unknown" };

export type Bindings = ReadonlyMap<TypeVariable, Type>;

export const UNKNOWN: Type = { kind: "unknown" };
export const VOID: Type = { kind: "primitive", name: "void" };
export const OBJECT = "java.lang.Object";
export const STRING = "java.lang.String";

export const BOXES: ReadonlyMap<string, string> = new Map(
  ["Boolean", "Byte", "Short", "Integer", "Long", "Float", "Double", "Character", "Void"].map(
    (box) => [box.toLowerCase().replace(/eger$|acter$/, ""), `java.lang.${box}`],
  ),
);

export function classType(symbol: ClassSymbol, args: readonly Type[] = NONE): ClassType {
  return { kind: "class", name: symbol.name, symbol, args };
}

/** The type of `this`. */
export function selfType(symbol: ClassSymbol): ClassType {
  return classType(symbol, symbol.typeParams);
}

export function symbolOf(type: Type | undefined): ClassSymbol | undefined {
  return type?.kind === "class" ? type.symbol : undefined;
}

export function isClass(type: Type | undefined, name: string): boolean {
  return type?.kind === "class" && type.name === name;
}

/** A generic class that is named without its type arguments. */
export function isRaw(type: Type): boolean {
  return (
    type.kind === "class" && type.args.length === 0 && (type.symbol?.typeParams.length ?? 0) > 0
  );
}

export const NO_BINDINGS: Bindings = new Map();

/** What a type says of its class's type parameters. A raw type leaves them unknown. */
export function bindingsOf({ symbol, args }: ClassType): Bindings {
  if (!symbol?.typeParams.length) return NO_BINDINGS;
  return new Map(symbol.typeParams.map((variable, i) => [variable, args[i] ?? UNKNOWN]));
}

/** Most calls bind nothing, and each is kept with its bindings. */
export function joinedBindings(first: Bindings, second: Bindings): Bindings {
  return second.size === 0 ? first : new Map([...first, ...second]);
}

export function substitute(type: Type, bindings: Bindings): Type {
  if (bindings.size === 0) return type;
  switch (type.kind) {
    case "variable":
      return bindings.get(type) ?? type;
    case "class":
      return type.args.length === 0
        ? type
        : { ...type, args: type.args.map((arg) => substitute(arg, bindings)) };
    case "array":
      return { kind: "array", element: substitute(type.element, bindings) };
    case "wildcard":
      return {
        ...type,
        upper: type.upper && substitute(type.upper, bindings),
        lower: type.lower && substitute(type.lower, bindings),
      };
    default:
      return type;
  }
}

/** Stands for `Object` where no class path is at hand. */
const BARE_OBJECT: ClassType = { kind: "class", name: OBJECT, symbol: undefined, args: [] };

/** A type variable or wildcard becomes its bound. */
export function upperBound(type: Type): Type {
  let seen: Type[] | undefined;
  while (type.kind === "variable" || type.kind === "wildcard") {
    if ((seen ??= []).includes(type)) return UNKNOWN;
    seen.push(type);
    type = (type.kind === "variable" ? type.bound() : type.upper) ?? BARE_OBJECT;
  }
  return type;
}

export function erasure(type: Type): Type {
  const bound = upperBound(type);
  if (bound.kind === "array")
    return {
      kind: "array",
      element:
        bound.element.kind === "array" ? erasure(bound.element) : raw(upperBound(bound.element)),
    };
  return raw(bound);
}

function raw(type: Type): Type {
  return type.kind === "class" && type.args.length > 0 ? { ...type, args: [] } : type;
}

/** The type and every type that is written inside it. */
export function partsOf(type: Type): Type[] {
  switch (type.kind) {
    case "class":
      return [type, ...type.args.flatMap(partsOf)];
    case "array":
      return [type, ...partsOf(type.element)];
    case "wildcard":
      return [type, ...[type.upper, type.lower].flatMap((bound) => (bound ? partsOf(bound) : []))];
    default:
      return [type];
  }
}

/** Each step of `x => (x, x)` doubles a type. */
const MAX_PARTS = 1000;

/** A type that is written with too many parts counts as unknown. */
export function bounded(type: Type): Type {
  return partsLeft(type, MAX_PARTS) < 0 ? UNKNOWN : type;
}

function partsLeft(type: Type | undefined, left: number): number {
  if (!type || --left < 0) return left;
  if (type.kind === "array") return partsLeft(type.element, left);
  if (type.kind === "wildcard") return partsLeft(type.upper ?? type.lower, left);
  if (type.kind === "class") for (const arg of type.args) left = partsLeft(arg, left);
  return left;
}

export function isKnown(type: Type): boolean {
  switch (type.kind) {
    case "class":
      return type.args.every(isKnown);
    case "array":
      return isKnown(type.element);
    case "wildcard":
      return [type.upper, type.lower].every((bound) => !bound || isKnown(bound));
    default:
      return type.kind !== "unknown";
  }
}

/** Equality as `java.lang.reflect.Type` has it. An unknown type equals nothing. */
export function sameType(a: Type | undefined, b: Type | undefined): boolean {
  if (!a || !b) return a === b;
  switch (a.kind) {
    case "class":
      return (
        b.kind === "class" &&
        a.name === b.name &&
        a.args.length === b.args.length &&
        a.args.every((arg, i) => sameType(arg, b.args[i]))
      );
    case "primitive":
      return b.kind === "primitive" && a.name === b.name;
    case "array":
      return b.kind === "array" && sameType(a.element, b.element);
    case "wildcard":
      return (
        b.kind === "wildcard" &&
        sameType(a.upper ?? BARE_OBJECT, b.upper ?? BARE_OBJECT) &&
        sameType(a.lower, b.lower)
      );
    case "variable":
      return a === b;
    case "unknown":
      return false;
  }
}

/**
 * Tells whether one type can stand for another everywhere: unlike `sameType`, it compares symbols
 * and takes two unknown types for equal. A memo uses it to keep its old result.
 */
export function identicalType(a: Type | undefined, b: Type | undefined): boolean {
  if (a === b) return true;
  switch (a?.kind) {
    case "class":
      return (
        b?.kind === "class" &&
        a.name === b.name &&
        a.symbol === b.symbol &&
        a.compound === b.compound &&
        identicalTypes(a.args, b.args)
      );
    case "primitive":
      return b?.kind === "primitive" && a.name === b.name;
    case "array":
      return b?.kind === "array" && identicalType(a.element, b.element);
    case "wildcard":
      return (
        b?.kind === "wildcard" && identicalType(a.upper, b.upper) && identicalType(a.lower, b.lower)
      );
    case "unknown":
      return b?.kind === "unknown";
    default:
      return false;
  }
}

export function identicalTypes(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length === b.length && a.every((type, i) => identicalType(type, b[i]));
}

/** The type in Java's syntax. `spell` names a class. */
export function show(type: Type, spell: (className: string) => string = shortName): string {
  switch (type.kind) {
    case "class":
      return (
        spell(type.name) +
        (type.args.length > 0 ? `<${type.args.map((arg) => show(arg, spell)).join(", ")}>` : "")
      );
    case "array":
      return `${show(type.element, spell)}[]`;
    case "wildcard":
      if (type.upper) return `? extends ${show(type.upper, spell)}`;
      return type.lower ? `? super ${show(type.lower, spell)}` : "?";
    case "unknown":
      return "?";
    default:
      return type.name;
  }
}
