// A file's classes outlive each edit that changes no import and no class's header. They are built
// from the stub, the version of the file in which they were first seen, and they reach positions and
// members through getters that follow the current text. So what other files know of them stands.
import { Cell } from "../../base/cells";
import type { ClassDecl, FileFacts } from "../../syntax/facts";
import type { Tokens } from "../../syntax/tokens";
import { sameClasses } from "./fingerprints";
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
    // Once the classes have changed, another unit takes over and this one follows no further.
    this.version = new Cell(() => {
      const fresh = reparse?.();
      if (fresh && sameClasses(facts, fresh.facts)) last = fresh;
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
