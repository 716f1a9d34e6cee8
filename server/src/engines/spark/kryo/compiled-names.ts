// The names that the compilers give to classes which source calls otherwise: local classes, and
// Scala's specialized ones.
import { normalizedSource, quotedSource } from "../../../semantic/source-text";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { bare, isObject } from "../../../semantic/symbols/scala-scope";
import { type ClassSymbol, shortName } from "../../../semantic/symbols/symbols";
import type { ClassType } from "../../../semantic/symbols/types";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { capitalized, CODES } from "./runtime-classes";

/** Tells whether a class is declared inside a method. */
export function isLocal(symbol: ClassSymbol): boolean {
  return symbol.source !== undefined && !symbol.source.unit.classes.includes(symbol);
}

/**
 * Returns a class's binary name. The compilers number the local classes of one name, so the name is
 * known only for a class that has no namesake in its file.
 */
export function binaryNameOf(symbol: ClassSymbol): string | undefined {
  const { source, outer, simpleName } = symbol;
  if (!source || !isLocal(symbol)) return symbol.name;
  if (!simpleName || !outer || isLocal(outer) || isObject(symbol)) return undefined;
  const namesakes = typedFileOf(source.unit)
    .bodiesMentioning(simpleName)
    .flatMap(({ classes }) => classes)
    .filter((each) => each.simpleName === simpleName);
  if (new Set(namesakes.map((each) => each.source?.declaration.start)).size > 1) return undefined;
  return symbol instanceof ScalaClass
    ? `${bare(outer.name)}$${simpleName}$1`
    : `${outer.name}$1${simpleName}`;
}

const PRIMITIVES = Object.keys(CODES).map(capitalized);

/** The groups of primitives in `scala.Specializable`. */
const GROUPS = new Map([
  ["Primitives", PRIMITIVES],
  ["Everything", PRIMITIVES],
  ["Bits32AndUp", ["Int", "Long", "Float", "Double"]],
  ["Integral", ["Byte", "Short", "Int", "Long", "Char"]],
  ["AllNumeric", ["Byte", "Short", "Int", "Long", "Char", "Float", "Double"]],
  ["BestOfBreed", ["Int", "Double", "Boolean"]],
]);

/** Returns the primitives that a type parameter is specialized for, such as `Int`. */
function specializationsOf(symbol: ScalaClass, parameter: string): string[] {
  const { nameSpan, bodySpan, end } = symbol.declaration;
  const span = { start: nameSpan.end, end: bodySpan.start > nameSpan.end ? bodySpan.start : end };
  const { unit } = symbol.scope;
  if (!normalizedSource(unit, span).includes("@specialized")) return [];
  const annotated = quotedSource(unit, span).matchAll(
    /@specialized ?(?:\(([\w., ]*)\))? ?[+-]? ?(\w+)/g,
  );
  const match = [...annotated].find(([, , name]) => name === parameter);
  if (!match) return [];
  const names = (match[1] ?? "Primitives").split(",").map((name) => shortName(name.trim()));
  return names.flatMap((name) => GROUPS.get(name) ?? name);
}

/**
 * Returns the subclass that Scala 2 makes in place of a class with `@specialized` type parameters,
 * such as `Box$mcI$sp` for a `Box[Int]`. Its letters follow the parameters' names alphabetically.
 */
export function specializedClass({ symbol, name, args }: ClassType): string | undefined {
  if (!(symbol instanceof ScalaClass) || symbol.kind !== "class" || isLocal(symbol))
    return undefined;
  if (!args.some(({ kind }) => kind === "primitive")) return undefined;
  const codes = symbol.typeParams
    .map((variable, i) => ({
      parameter: variable.name,
      argument: args[i],
      offered: specializationsOf(symbol, variable.name),
    }))
    .filter(({ offered }) => offered.length > 0)
    .sort((a, b) => (a.parameter < b.parameter ? -1 : 1))
    .map(({ argument, offered }) =>
      argument?.kind === "primitive" && offered.includes(capitalized(argument.name))
        ? CODES[argument.name]
        : undefined,
    );
  return codes.length > 0 && codes.every(Boolean) ? `${name}$mc${codes.join("")}$sp` : undefined;
}

/** Tells whether the compiler may put a subclass in place of a class, for some type arguments. */
export function hasSpecializations(symbol: ClassSymbol): boolean {
  return (
    symbol instanceof ScalaClass &&
    symbol.typeParams.some(({ name }) => specializationsOf(symbol, name).length > 0)
  );
}
