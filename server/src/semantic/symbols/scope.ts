// Java's rules for what a type's name means (JLS 6.4, 6.5 and 7.5).
import { memoByName } from "../../base/memo";
import { NONE } from "../../syntax/cst";
import type { Annotation, TypeParamDecl, TypeRef } from "../../syntax/facts";
import { lineageOf } from "./members";
import { type ClassPath, type ClassSymbol, is, packageOf, type Unit } from "./symbols";
import {
  type ClassType,
  classType,
  identicalType,
  type Type,
  type TypeVariable,
  UNKNOWN,
} from "./types";
import type { UnitPart } from "./unit-parts";

export interface Scope {
  readonly unit: Unit;
  /** The part of the unit whose package and imports apply. */
  readonly part: UnitPart;
  /** The class or type variable that a simple name means here. */
  find(simpleName: string): ClassType | TypeVariable | undefined;
  /** Resolves a written name and its type arguments by the rules of the file's language. */
  readonly resolveNamed: (scope: Scope, ref: NamedTypeRef) => Type;
}

export type NamedTypeRef = TypeRef & { readonly kind: "named" };

/**
 * Remembers what each name means. Finding a name can lead back to it, through the parents of an
 * imported object. Those are unknown to their own resolution, so the second search comes to an end.
 */
export function remembered<T extends Type>(
  find: (name: string) => T | undefined,
): (name: string) => T | undefined {
  return memoByName(find, { same: identicalType, onCycle: find });
}

/** Returns a scope that asks `own` first, and then the scope around it. */
export function nestedScope(parent: Scope, own: Scope["find"]): Scope {
  const { unit, part, resolveNamed } = parent;
  return { unit, part, resolveNamed, find: (name) => own(name) ?? parent.find(name) };
}

/** Declares type parameters, whose bounds may name each other. */
export function declareVariables(
  parent: Scope,
  declarations: readonly TypeParamDecl[],
): { variables: readonly TypeVariable[]; scope: Scope } {
  if (declarations.length === 0) return { variables: NONE, scope: parent };
  const variables = declarations.map(({ name, bounds: [first] }): TypeVariable => ({
    kind: "variable",
    name,
    bound: () => first && resolveType(scope, first),
  }));
  const scope = withVariables(parent, variables);
  return { variables, scope };
}

export function withVariables(parent: Scope, variables: readonly TypeVariable[]): Scope {
  return variables.length === 0
    ? parent
    : nestedScope(parent, (name) => variables.find((variable) => variable.name === name));
}

export function topLevelIn(unit: UnitPart, simpleName: string): ClassSymbol | undefined {
  return unit.classes.find((symbol) => symbol.simpleName === simpleName && !symbol.outer);
}

export function fileScope(unit: Unit): Scope {
  const { classPath, stub } = unit;
  const onDemand = (name: string): ClassSymbol | undefined => {
    for (const { path, wildcard } of stub.imports) {
      if (!wildcard) continue;
      const found =
        classPath.topLevel(path.join("."), name) ??
        qualifiedClass(classPath, path)?.memberClass(name);
      if (found && (is(found, "public") || packageOf(found.name) === stub.packageName))
        return found;
    }
    return classPath.topLevel("java.lang", name);
  };
  const find = (name: string): ClassType | undefined => {
    const own = topLevelIn(unit, name);
    if (own) return classType(own);
    const single = stub.imports.find(({ path, wildcard }) => !wildcard && path.at(-1) === name);
    if (single) {
      const imported = qualifiedType(classPath, single.path);
      // A static import may name a field or a method.
      if (imported.symbol || !single.isStatic) return imported;
    }
    const symbol = classPath.topLevel(stub.packageName, name) ?? onDemand(name);
    return symbol && classType(symbol);
  };
  return { unit, part: unit, find: remembered(find), resolveNamed: resolveJavaType };
}

/** Finds a member class that is declared or inherited. */
export function findMemberClass(
  symbol: ClassSymbol,
  name: string,
  supertypesOf: (symbol: ClassSymbol) => Iterable<ClassSymbol> = lineageOf,
): ClassSymbol | undefined {
  const own = symbol.memberClass(name);
  if (own) return own;
  for (const parent of supertypesOf(symbol)) {
    const found = parent.memberClass(name);
    if (!found || is(found, "private")) continue;
    if (
      is(found, "public") ||
      is(found, "protected") ||
      packageOf(found.name) === packageOf(symbol.name)
    )
      return found;
  }
  return undefined;
}

function qualifiedClass(classPath: ClassPath, path: readonly string[]): ClassSymbol | undefined {
  // Nearly always the package ends at the first capital, so that is tried first.
  const likely = path.findIndex((part) => /^\p{Lu}/u.test(part));
  for (let attempt = 0; attempt < path.length; attempt++) {
    const i = attempt === 0 ? likely : attempt;
    const top = i < 1 ? undefined : classPath.topLevel(path.slice(0, i).join("."), path[i] ?? "");
    if (top) return descend(top, path.slice(i + 1));
  }
  return undefined;
}

function descend(from: ClassSymbol, path: readonly string[]): ClassSymbol | undefined {
  return path.reduce<ClassSymbol | undefined>(
    (outer, name) => outer && findMemberClass(outer, name),
    from,
  );
}

/**
 * Finds a class by its full name. If it is not found, its package is taken to end at the first
 * capital letter.
 */
export function qualifiedType(classPath: ClassPath, path: readonly string[]): ClassType {
  const symbol = qualifiedClass(classPath, path);
  if (symbol) return classType(symbol);
  const [first = "", ...rest] = path;
  const name = rest.reduce(
    (prefix, part) => prefix + (/(^|\.)\p{Lu}[^.]*$/u.test(prefix) ? "$" : ".") + part,
    first,
  );
  return { kind: "class", name, symbol: undefined, args: [] };
}

/** Finds a class by its binary name. */
export function namedType(classPath: ClassPath, name: string): ClassType {
  const [top = "", ...nested] = name.slice(name.lastIndexOf(".") + 1).split(/\$(?=[^$])/);
  const outermost =
    classPath.topLevel(packageOf(name), top) ??
    (nested.length > 0 ? classPath.topLevel(packageOf(name), `${top}$`) : undefined);
  const symbol = outermost && descend(outermost, nested);
  return symbol ? classType(symbol) : { kind: "class", name, symbol, args: [] };
}

export function resolvePath(scope: Scope, path: readonly string[]): ClassType | TypeVariable {
  const [first = "", ...rest] = path;
  const head = scope.find(first);
  if (!head) return qualifiedType(scope.unit.classPath, path.length > 0 ? path : [""]);
  if (rest.length === 0 || head.kind === "variable") return head;
  const symbol = head.symbol && descend(head.symbol, rest);
  return symbol
    ? classType(symbol)
    : { kind: "class", name: [head.name, ...rest].join("$"), symbol: undefined, args: [] };
}

function resolveJavaType(scope: Scope, ref: NamedTypeRef): Type {
  const found = resolvePath(scope, ref.path);
  if (found.kind === "variable") return found;
  const { name, symbol } = found;
  if (symbol && ref.args.length > 0 && ref.args.length !== symbol.typeParams.length) return UNKNOWN;
  const args = ref.args.length > 0 ? ref.args.map((arg) => resolveType(scope, arg)) : NONE;
  return { kind: "class", name, symbol, args };
}

/** Each call makes new objects, so the identity of a class type tells where it was written. */
export function resolveType(scope: Scope, ref: TypeRef): Type {
  switch (ref.kind) {
    case "named":
      return scope.resolveNamed(scope, ref);
    case "primitive":
      return { kind: "primitive", name: ref.name };
    case "array":
      return { kind: "array", element: resolveType(scope, ref.element) };
    case "wildcard":
      return {
        kind: "wildcard",
        upper: ref.upper && resolveType(scope, ref.upper),
        lower: ref.lower && resolveType(scope, ref.lower),
      };
    case "unknown":
      return UNKNOWN;
  }
}

/** Finds the annotation with this qualified name. Its class need not be known. */
export function findAnnotation(
  unit: Unit,
  annotations: readonly Annotation[],
  name: string,
): Annotation | undefined {
  const simple = name.slice(name.lastIndexOf(".") + 1);
  return annotations.find(({ path }) => {
    if (path.at(-1) !== simple) return false;
    if (path.length > 1) return path.join(".") === name;
    const single = unit.stub.imports.find((each) => !each.wildcard && each.path.at(-1) === simple);
    if (single) return single.path.join(".") === name;
    return unit.stub.imports.some(
      (each) => each.wildcard && each.path.join(".") === packageOf(name),
    );
  });
}
