// Scala's rules for what a name means (SLS 2). An object `O` is the class `O$`, so one scope serves
// types and objects.
import { Cell } from "../../base/cells";
import { memo, memoBy, sameItems } from "../../base/memo";
import type { Import } from "../../syntax/facts";
import { supertypesSoFar } from "./hierarchy";
import {
  findMemberClass,
  type NamedTypeRef,
  namedType,
  qualifiedType,
  remembered,
  resolveType,
  type Scope,
  topLevelIn,
} from "./scope";
import type { ClassSymbol, Unit } from "./symbols";
import {
  BOXES,
  type ClassType,
  classType,
  OBJECT,
  STRING,
  symbolOf,
  type Type,
  type TypeVariable,
  UNKNOWN,
} from "./types";
import { type UnitPart, unitParts } from "./unit-parts";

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
  return name.endsWith("$") ? name.slice(0, -1) : name;
}

export function isObject(symbol: ClassSymbol | undefined): boolean {
  return symbol?.name.endsWith("$") ?? false;
}

function placeholder(name: string, args: readonly Type[] = []): ClassType {
  return { kind: "class", name, symbol: undefined, args };
}

type Found = ClassType | TypeVariable;

/** What can stand before a dot: a class or an object, or the name of a package. */
type Container = ClassSymbol | string;

const packageObjectOf = memoBy((unit: UnitPart, packageName) =>
  unit.classPath.topLevel(packageName, "package$"),
);

/** Finds a class or object of a package, or of its package object. */
function inPackage(unit: UnitPart, packageName: string, name: string): ClassType | undefined {
  if (packageName === "scala" && (PRIMITIVES.has(`scala.${name}`) || BUILT_IN.test(name)))
    return placeholder(`scala.${name}`);
  const home = (packageName === "scala" && ALIASES.get(bare(name))) || packageName;
  const symbol = unit.classPath.topLevel(home, name);
  if (symbol) return classType(symbol);
  const packageObject = packageObjectOf(unit, packageName);
  return packageObject && inContainer(unit, packageObject, name);
}

/** Finds a member class, a member object or a type alias. */
export function memberType(owner: ClassSymbol, name: string): ClassType | undefined {
  const symbol = findMemberClass(owner, name);
  return symbol ? classType(symbol) : owner.alias?.(name);
}

/**
 * Like `memberType`, and shared by all files that import from the owner. The owner's own parents
 * often come from such a file, so they may still be under resolution.
 */
const memberTypesOf = memo((owner: ClassSymbol) =>
  remembered((name) => {
    const symbol = findMemberClass(owner, name, supertypesSoFar);
    return symbol ? classType(symbol) : owner.alias?.(name);
  }),
);

function inContainer(unit: UnitPart, container: Container, name: string): ClassType | undefined {
  return typeof container === "string"
    ? inPackage(unit, container, name)
    : memberTypesOf(container)(name);
}

/** Returns the objects and classes that a path denotes before a dot. An object comes first. */
function holdersAt(
  unit: UnitPart,
  find: (name: string) => Found | undefined,
  [head = "", ...rest]: readonly string[],
): ClassSymbol[] {
  const holders = [find(`${head}$`), find(head)].map(symbolOf).filter((each) => each !== undefined);
  if (rest.length === 0) return holders;
  return holders.flatMap((each) => holdersAt(unit, (name) => inContainer(unit, each, name), rest));
}

/** Returns the full path that a relative one means if its first part is imported, or else itself. */
function expanded({ stub }: UnitPart, path: readonly string[]): readonly string[] {
  if (path[0] === "_root_") return path.slice(1);
  const imported = stub.imports.find(
    (each) =>
      !each.wildcard && (each.alias ?? each.path.at(-1)) === path[0] && each.path.length > 1,
  );
  return imported ? [...imported.path, ...path.slice(1)] : path;
}

/** Returns the start of each full name that a relative one may mean. */
const prefixesIn = memo(({ stub }: UnitPart): string[] => {
  const opened = stub.imports.filter(({ wildcard }) => wildcard).map(({ path }) => path.join("."));
  return ["", ...[...(stub.openPackages ?? []), ...opened, "scala"].map((name) => `${name}.`)];
});

/**
 * Returns the existing packages that a dotted name may mean. Its first package may be imported, or
 * lie in an open package.
 */
const packagesNamed = memoBy(
  (unit: UnitPart, name): string[] => {
    const path = name.split(".");
    const full = expanded(unit, path).join(".");
    const isRooted = path[0] === "_root_";
    const names = isRooted || full === name ? [full] : [full, name];
    const found = new Set<string>();
    for (const prefix of isRooted ? [""] : prefixesIn(unit)) {
      for (const each of names)
        if (unit.classPath.hasPackage(prefix + each)) found.add(prefix + each);
    }
    return [...found];
  },
  { same: sameItems },
);

/**
 * Returns what a prefix that starts with a package may denote. The package ends at the first
 * capital, or else before an object whose name has none, such as `functions`.
 */
function* qualifiedContainers(unit: UnitPart, prefix: readonly string[]): Generator<Container> {
  const capital = prefix.findIndex((part) => /^\p{Lu}/u.test(part));
  for (const end of new Set([capital < 0 ? prefix.length : capital, prefix.length - 1])) {
    for (const home of end > 0 ? packagesNamed(unit, prefix.slice(0, end).join(".")) : []) {
      if (end === prefix.length) yield home;
      else yield* holdersAt(unit, (name) => inPackage(unit, home, name), prefix.slice(end));
    }
  }
}

/** Finds the class that a path denotes or, where its last part ends in `$`, the object. */
export function findPath(scope: Scope, path: readonly string[]): Found | undefined {
  const unit = scope.part;
  const name = path.at(-1) ?? "";
  if (path.length <= 1) return scope.find(name);
  const prefix = path.slice(0, -1);
  const findIn = (container: Container): Found | undefined => inContainer(unit, container, name);
  return (
    first(
      holdersAt(unit, (head) => scope.find(head), prefix),
      findIn,
    ) ?? first(qualifiedContainers(unit, prefix), findIn)
  );
}

/** Finds the names of a file's own package, and of the packages that are open in it. */
const packageMembersOf = memo((unit: UnitPart) => {
  const packages = unit.stub.openPackages?.length ? unit.stub.openPackages : [""];
  return remembered((name) => {
    const own = topLevelIn(unit, name);
    if (own) return classType(own);
    const packageObject = topLevelIn(unit, "package$");
    return (
      (packageObject && inContainer(unit, packageObject, name)) ??
      first(packages, (each) => inPackage(unit, each, name))
    );
  });
});

function first<T, R>(items: Iterable<T>, find: (item: T) => R | undefined): R | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/** Returns all that an import's path denotes before its last part, or before its wildcard. */
function* importedContainers(unit: UnitPart, prefix: readonly string[]): Generator<Container> {
  yield* holdersAt(unit, packageMembersOf(unit), prefix);
  yield* qualifiedContainers(unit, prefix);
}

/** Finds what an import's path denotes. Its head may have been imported before. */
export function findImported(unit: UnitPart, path: readonly string[]): Found | undefined {
  const name = path.at(-1) ?? "";
  if (path.length <= 1) return packageMembersOf(unit)(name);
  return first(importedContainers(unit, path.slice(0, -1)), (each) =>
    inContainer(unit, each, name),
  );
}

/** An import with a wildcard. Its path is resolved once, for all the names of its file. */
class WildcardImport {
  private readonly containers: Cell<readonly Container[]>;
  /** The names that other selectors of the import rename or hide. */
  private readonly hidden: readonly (string | undefined)[];

  constructor(
    private readonly unit: UnitPart,
    { path, start }: Import,
  ) {
    const resolve = (): readonly Container[] => [...importedContainers(unit, path)];
    this.containers = new Cell(resolve, { same: sameItems, onCycle: resolve });
    this.hidden = unit.stub.imports
      .filter((each) => each.start === start && each.alias)
      .map((each) => each.path.at(-1));
  }

  find(name: string): Found | undefined {
    if (this.hidden.includes(bare(name))) return undefined;
    return first(this.containers.get(), (each) => inContainer(this.unit, each, name));
  }
}

/** Finds what an import without a wildcard gives for a class's or an object's name. */
function findSingleImport(unit: UnitPart, { path }: Import, name: string): Found | undefined {
  const suffix = name.slice(bare(name).length);
  const found = findImported(unit, [...path.slice(0, -1), `${path.at(-1) ?? ""}${suffix}`]);
  const isClassName = suffix === "" && /^\p{Lu}/u.test(name);
  return found ?? (isClassName ? qualifiedType(unit.classPath, path) : undefined);
}

/** Returns the scope outside any class, by default that of the outermost part. */
export function scalaFileScope(whole: Unit, unit = unitParts(whole)[0] ?? whole): Scope {
  const { imports } = unit.stub;
  const wildcards = imports
    .filter(({ wildcard }) => wildcard)
    .map((each) => new WildcardImport(unit, each))
    .reverse();
  const find = (name: string): Found | undefined => {
    const own = topLevelIn(unit, name);
    if (own) return classType(own);
    const written = bare(name);
    const single = imports.find(
      ({ wildcard, alias, path }) => !wildcard && (alias ?? path.at(-1)) === written,
    );
    if (single) return findSingleImport(unit, single, name);
    return (
      first(wildcards, (each) => each.find(name)) ??
      packageMembersOf(unit)(name) ??
      inPackage(unit, "scala", name) ??
      inPackage(unit, "java.lang", name)
    );
  };
  return { unit: whole, part: unit, find: remembered(find), resolveNamed: resolveScalaType };
}

/** `Int` and its kin are primitives even as type arguments, and `Array[T]` is an array. */
function resolveScalaType(scope: Scope, ref: NamedTypeRef): Type {
  const found =
    findPath(scope, ref.path) ??
    qualifiedType(scope.unit.classPath, expanded(scope.part, ref.path));
  if (found.kind === "variable") return ref.args.length > 0 ? UNKNOWN : found;
  const args = ref.args.length > 0 ? ref.args.map((arg) => resolveType(scope, arg)) : found.args;
  if (found.symbol && args.length > 0 && args.length !== found.symbol.typeParams.length)
    return UNKNOWN;
  const primitive = PRIMITIVES.get(found.name);
  if (primitive) return { kind: "primitive", name: primitive };
  if (found.name === "scala.Array") return { kind: "array", element: args[0] ?? UNKNOWN };
  if (found.name === "scala.Any" || found.name === "scala.AnyRef")
    return namedType(scope.unit.classPath, OBJECT);
  return found.name === "" ? UNKNOWN : { ...found, args };
}

/** Turns a resolved type back into what a scope hands out, for the name of an alias. */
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
