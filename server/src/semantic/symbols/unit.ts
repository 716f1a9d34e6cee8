// A file's symbols outlive each edit that changes no declaration. They are built from the stub,
// the version of the file in which its declarations were first seen, and they reach positions and
// code through getters that follow the current text. So what other files know of them stands.
import { Cell } from "../../base/cells";
import { memo } from "../../base/memo";
import type { ClassDecl, Declaration, FieldDecl, FileFacts, MethodDecl } from "../../syntax/facts";
import type { Tokens } from "../../syntax/tokens";
import type { Scope } from "./scope";
import type { ClassPath, ClassSource, ClassSymbol, ParsedText, Unit } from "./symbols";

export interface UnitSource extends ParsedText {
  readonly path: string;
  readonly classPath: ClassPath;
  /** Parses the file's current text. It is absent for a text that never changes. */
  readonly reparse?: () => ParsedText;
}

export class SourceUnit implements Unit {
  readonly path: string;
  readonly classPath: ClassPath;
  readonly stub: FileFacts;
  readonly classes: readonly ClassSymbol[];
  private readonly version: Cell<ParsedText>;

  constructor(source: UnitSource, declare: (unit: Unit) => readonly ClassSymbol[]) {
    const { path, classPath, facts, reparse } = source;
    this.path = path;
    this.classPath = classPath;
    this.stub = facts;
    let last: ParsedText = source;
    // Once the declarations have changed, another unit takes over and this one follows no further.
    this.version = new Cell(() => {
      const fresh = reparse?.();
      if (fresh && sameDeclarations(facts, fresh.facts)) last = fresh;
      return last;
    });
    this.classes = declare(this);
  }

  get text(): string {
    return this.version.get().text;
  }

  get facts(): FileFacts {
    return this.version.get().facts;
  }

  get tokens(): Tokens | undefined {
    return this.version.get().tokens;
  }

  get refusal(): string | undefined {
    return this.version.get().refusal;
  }
}

/** A declaration as it was first seen, and the way to the same declaration in the current text. */
export interface Tracked<T> {
  readonly stub: T;
  current(): T;
}

/** Wraps a declaration that is never followed, such as that of a local class. */
export function untracked<T>(declaration: T): Tracked<T> {
  return { stub: declaration, current: () => declaration };
}

/** Tracks each item of one of a declaration's lists by its position. */
export function trackEach<T, Item>(
  owner: Tracked<T>,
  itemsOf: (declaration: T) => readonly Item[],
): Tracked<Item>[] {
  const current = (): readonly Item[] => itemsOf(owner.current());
  return itemsOf(owner.stub).map((stub, index) => new TrackedItem(stub, current, index));
}

class TrackedItem<T> implements Tracked<T> {
  constructor(
    readonly stub: T,
    private readonly currentList: () => readonly T[],
    private readonly index: number,
  ) {}

  current(): T {
    return this.currentList()[this.index] ?? this.stub;
  }
}

export function topLevelDeclarations(unit: Unit): Tracked<ClassDecl>[] {
  return trackEach({ stub: unit.stub, current: () => unit.facts }, ({ classes }) => classes);
}

export function trackedSource(tracked: Tracked<ClassDecl>, scope: Scope): ClassSource {
  return {
    unit: scope.unit,
    scope,
    get declaration() {
      return tracked.current();
    },
  };
}

/** Tells whether two versions of a file differ only in positions, comments and code. */
export function sameDeclarations(a: FileFacts, b: FileFacts): boolean {
  return a === b || fingerprintOf(a) === fingerprintOf(b);
}

/** Holds all that a symbol may read from a stub. */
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
    each.fields.map(fieldParts),
    each.methods.map(methodParts),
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
