// What a declaration says apart from positions, comments and code. While that stays the same, its
// symbol does.
import { memo } from "../../base/memo";
import type { ClassDecl, Declaration, FieldDecl, FileFacts, MethodDecl } from "../../syntax/facts";

/** Tells whether two versions of a file have the same imports and classes, whatever their members. */
export function sameClasses(a: FileFacts, b: FileFacts): boolean {
  return a === b || fingerprintOf(a) === fingerprintOf(b);
}

/** Holds all that a field's or a method's symbol may read from its stub. */
export const fingerprintOfMember = memo((member: FieldDecl | MethodDecl) =>
  JSON.stringify("params" in member ? methodParts(member) : fieldParts(member), withoutPositions),
);

/** Holds all that a class's symbol may read from a stub. */
const fingerprintOf = memo(
  ({ language, packageName, openPackages, imports, classes, packagings }: FileFacts) => {
    // A selector such as `X => _` hides a name only from the wildcard of its own import.
    const grouped = imports.map((each, i) => [each, each.start === imports[i - 1]?.start]);
    const homes = packagings?.map((each) => [
      each.openPackages,
      each.imports.map((imported) => imports.indexOf(imported)),
      each.classes.map((declaration) => classes.indexOf(declaration)),
    ]);
    const parts = [language, packageName, openPackages, homes, grouped, classes.map(classParts)];
    return JSON.stringify(parts, withoutPositions);
  },
);

const POSITIONS = new Set(["start", "end", "nameSpan"]);

function withoutPositions(key: string, value: unknown): unknown {
  if (POSITIONS.has(key)) return undefined;
  return value instanceof Map ? [...value] : value;
}

function commonParts({ name, modifiers, annotations }: Declaration): unknown[] {
  return [name, modifiers, annotations];
}

function classParts(each: ClassDecl): unknown[] {
  return [
    commonParts(each),
    [each.kind, each.isObject, each.brokenHeader, each.typeParams],
    [each.superclass, each.interfaces, each.enumConstants, each.aliases],
    each.classes.map(classParts),
  ];
}

function fieldParts(field: FieldDecl): unknown[] {
  const { type, isComponent, isByName, initializer } = field;
  const isWritten = type.start < type.end;
  // A literal or a `new` gives a Scala field its type without inference.
  const literal = initializer?.kind === "literal" ? initializer.type : undefined;
  const built = initializer?.kind === "new" && !initializer.body ? initializer.type : undefined;
  const evident = isWritten ? undefined : [literal, built];
  const flags = [isWritten, isComponent, isByName, initializer !== undefined];
  return [commonParts(field), type, flags, evident];
}

function methodParts(method: MethodDecl): unknown[] {
  const { typeParams, params, lists, varargs, result, body } = method;
  return [commonParts(method), typeParams, params, lists, varargs, result, body !== undefined];
}
