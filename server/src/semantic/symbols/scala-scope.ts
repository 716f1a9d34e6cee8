// Scala's rules for what a name means (SLS 2). An object `O` is the class `O$`, so one scope serves
// types and objects.
import { Cell, entry, memo, memoBy } from "../../base/memo";
import type { TypeRef } from "../../syntax/facts";
import { findMemberClass, namedType, qualifiedType, type Scope, topLevelIn } from "./scope";
import type { ClassSymbol, Unit } from "./symbols";
import {
  BOXES,
  type ClassType,
  classType,
  OBJECT,
  STRING,
  type Type,
  type TypeVariable,
  UNKNOWN,
} from "./types";

const IMMUTABLE = "scala.collection.immutable";

/** The aliases of the package `scala` and of `Predef`, by the package that they point into. */
const ALIASES = new Map(
  Object.entries({
    [IMMUTABLE]: [
      "List",
      "Nil",
      "Seq",
      "IndexedSeq",
      "Vector",
      "Map",
      "Set",
      "Range",
      "Stream",
      "LazyList",
    ],
    "scala.collection": ["Iterable", "Iterator", "IterableOnce"],
    "scala.math": ["BigDecimal", "BigInt", "Ordering", "Ordered"],
    "scala.util": ["Either", "Left", "Right"],
    "java.io": ["Serializable"],
  }).flatMap(([home, names]) => names.map((name) => [name, home] as const)),
);

const PRIMITIVES = new Map(
  [...BOXES.keys()].map((name) => [
    `scala.${name.replace(/^./, (c) => c.toUpperCase())}`.replace("Void", "Unit"),
    name,
  ]),
);
const BUILT_IN = /^(?:Any|AnyRef|Nothing|Null|Array)$/;

export const NOTHING = "scala.Nothing";

export function bare(name: string): string {
  return name.replace(/\$$/, "");
}

export function isObject(symbol: ClassSymbol | undefined): boolean {
  return symbol?.name.endsWith("$") ?? false;
}

function placeholder(name: string, args: readonly Type[] = []): ClassType {
  return { kind: "class", name, symbol: undefined, args };
}

/** A class or object of a package, or of its package object. */
function inPackage({ classPath }: Unit, packageName: string, name: string): ClassType | undefined {
  if (packageName === "scala" && (PRIMITIVES.has(`scala.${name}`) || BUILT_IN.test(name)))
    return placeholder(`scala.${name}`);
  const symbol = classPath.topLevel(
    (packageName === "scala" && ALIASES.get(bare(name))) || packageName,
    name,
  );
  const holder = symbol ? undefined : classPath.topLevel(packageName, "package$");
  return symbol ? classType(symbol) : holder && memberType(holder, name);
}

/** A member class, a member object or a type alias. */
export function memberType(owner: ClassSymbol, name: string): ClassType | undefined {
  const symbol = findMemberClass(owner, name);
  return symbol ? classType(symbol) : owner.alias?.(name);
}

/** The members of what a name denotes before a dot: an object's, or the static ones of a class. */
function descend(
  find: (name: string) => ClassType | TypeVariable | undefined,
  path: readonly string[],
): ClassType | TypeVariable | undefined {
  const [first = "", ...rest] = path;
  if (rest.length === 0) return find(first);
  for (const holder of [find(`${first}$`), find(first)]) {
    const symbol = holder?.kind === "class" ? holder.symbol : undefined;
    const found = symbol && descend((name) => memberType(symbol, name), rest);
    if (found) return found;
  }
  return undefined;
}

/**
 * What a path that starts with a package may mean: a package can be imported, or lie in an open
 * one.
 */
function absolutePaths({ facts }: Unit, path: readonly string[]): (readonly string[])[] {
  if (path[0] === "_root_") return [path.slice(1)];
  const imported = facts.imports.find(
    (each) =>
      !each.wildcard && (each.alias ?? each.path.at(-1)) === path[0] && each.path.length > 1,
  );
  const paths = imported ? [[...imported.path, ...path.slice(1)], path] : [path];
  const around = [
    ...(facts.openPackages ?? []),
    ...facts.imports.filter(({ wildcard }) => wildcard).map((each) => each.path.join(".")),
    "scala",
  ];
  return [
    ...paths,
    ...around.flatMap((prefix) => paths.map((each) => [...prefix.split("."), ...each])),
  ];
}

/** The packages that exist of those that a dotted name may mean. */
const packagesNamed = memoBy((unit: Unit, name): string[] => {
  const candidates = absolutePaths(unit, name.split(".")).map((path) => path.join("."));
  return [...new Set(candidates)].filter((each) => unit.classPath.hasPackage(each));
});

/**
 * The package ends at the first capital, or else before an object whose name has none, such as
 * `functions`.
 */
function qualified(unit: Unit, path: readonly string[]): ClassType | TypeVariable | undefined {
  const capital = path.findIndex((part) => /^\p{Lu}/u.test(part));
  const ends = [capital < 0 ? path.length - 1 : capital, path.length - 2].filter((end) => end > 0);
  return first(ends, (end) =>
    first(packagesNamed(unit, path.slice(0, end).join(".")), (home) =>
      descend((name) => inPackage(unit, home, name), path.slice(end)),
    ),
  );
}

/** The class or, where the last part ends in `$`, the object that a path denotes. */
export function findPath(
  scope: Scope,
  path: readonly string[],
): ClassType | TypeVariable | undefined {
  return (
    descend((name) => scope.find(name), path) ??
    (path.length > 1 ? qualified(scope.unit, path) : undefined)
  );
}

/** The names of a file's own package, and of those that are open in it. */
const packageScope = memo((unit: Unit): Scope => {
  const packages = unit.facts.openPackages?.length ? unit.facts.openPackages : [""];
  const find = (name: string): ClassType | undefined => {
    const own = topLevelIn(unit, name);
    const holder = topLevelIn(unit, "package$");
    return own
      ? classType(own)
      : ((holder && memberType(holder, name)) ??
          first(packages, (each) => inPackage(unit, each, name)));
  };
  return { unit, find };
});

function first<T, R>(items: readonly T[], find: (item: T) => R | undefined): R | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/** What an import's path denotes. Its head may have been imported before. */
export function findImported(
  unit: Unit,
  path: readonly string[],
): ClassType | TypeVariable | undefined {
  return findPath(packageScope(unit), path);
}

export function scalaFileScope(unit: Unit): Scope {
  const { imports } = unit.facts;
  const find = (name: string): ClassType | TypeVariable | undefined => {
    const own = topLevelIn(unit, name);
    if (own) return classType(own);
    const mark = name.slice(bare(name).length);
    const single = imports.find(
      (each) => !each.wildcard && (each.alias ?? each.path.at(-1)) === bare(name),
    );
    if (single) {
      const found = findImported(unit, [
        ...single.path.slice(0, -1),
        `${single.path.at(-1) ?? ""}${mark}`,
      ]);
      return (
        found ??
        (mark || !/^\p{Lu}/u.test(name) ? undefined : qualifiedType(unit.classPath, single.path))
      );
    }
    const visible = imports.filter(
      ({ wildcard, start }) =>
        wildcard &&
        !imports.some(
          (each) => each.start === start && each.alias && each.path.at(-1) === bare(name),
        ),
    );
    return (
      first(visible.toReversed(), ({ path }) => findImported(unit, [...path, name])) ??
      packageScope(unit).find(name) ??
      inPackage(unit, "scala", name) ??
      inPackage(unit, "java.lang", name)
    );
  };
  const found = new Map<string, Cell<ClassType | TypeVariable | undefined>>();
  return {
    unit,
    find: (name) =>
      entry(found, name, () => new Cell(() => find(name), { onCycle: () => undefined })).get(),
  };
}

/** `Int` and its kin are primitives even as type arguments, and `Array[T]` is an array. */
export function resolveScalaType(
  scope: Scope,
  ref: TypeRef,
  resolve: (ref: TypeRef) => Type,
): Type {
  if (ref.kind !== "named") return resolve(ref);
  const found =
    findPath(scope, ref.path) ??
    qualifiedType(scope.unit.classPath, absolutePaths(scope.unit, ref.path)[0] ?? ref.path);
  if (found.kind === "variable") return ref.args.length > 0 ? UNKNOWN : found;
  const args = ref.args.length > 0 ? ref.args.map(resolve) : found.args;
  if (found.symbol && args.length > 0 && args.length !== found.symbol.typeParams.length)
    return UNKNOWN;
  const primitive = PRIMITIVES.get(found.name);
  if (primitive) return { kind: "primitive", name: primitive };
  if (found.name === "scala.Array") return { kind: "array", element: args[0] ?? UNKNOWN };
  if (found.name === "scala.Any" || found.name === "scala.AnyRef")
    return namedType(scope.unit.classPath, OBJECT);
  return found.name === "" ? UNKNOWN : { ...found, args };
}

/** The inverse of `resolveScalaType`, for a scope to hand out what an alias stands for. */
export function asFound(type: Type): ClassType {
  if (type.kind === "array") return placeholder("scala.Array", [type.element]);
  if (type.kind === "class") return type;
  return placeholder(
    type.kind === "primitive"
      ? ([...PRIMITIVES].find(([, name]) => name === type.name)?.[0] ?? "")
      : "",
  );
}

export function literalType({ classPath }: Unit, type: string): Type {
  if (type === "null") return placeholder(NOTHING);
  return type === "string" ? namedType(classPath, STRING) : { kind: "primitive", name: type };
}
