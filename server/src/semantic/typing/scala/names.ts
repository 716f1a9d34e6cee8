// What a term's name means at one point of Scala code.
import { memo, memoBy } from "../../../base/memo";
import type { Import } from "../../../syntax/facts";
import { findMethods, lineageOf, methodsByName } from "../../symbols/members";
import { ScalaClass } from "../../symbols/scala-class";
import { bare, findImported, findPath, memberType } from "../../symbols/scala-scope";
import type { UnitPart } from "../../symbols/unit-parts";
import { nestedScope, type Scope } from "../../symbols/scope";
import type { ClassSymbol, Field, Method } from "../../symbols/symbols";
import {
  classType,
  type ClassType,
  selfType,
  symbolOf,
  type Type,
  upperBound,
} from "../../symbols/types";
import type { Exit } from "../environment";
import type { Place, Variable } from "../typed-body";

export type Meaning =
  | { readonly kind: "variable"; readonly variable: Variable }
  | { readonly kind: "field"; readonly receiver: Type; readonly field: Field }
  | { readonly kind: "methods"; readonly receiver: Type; readonly methods: readonly Method[] }
  /** An object, a class with static members, or a class and its companion. */
  | {
      readonly kind: "holder";
      readonly object: ClassType | undefined;
      readonly class: ClassType | undefined;
    };

function holderOf(find: (name: string) => Type | undefined, name: string): Meaning | undefined {
  const [object, named] = [find(`${name}$`), find(name)].map((type) =>
    type?.kind === "class" ? type : undefined,
  );
  return (object ?? named) ? { kind: "holder", object, class: named } : undefined;
}

export function holderAt(scope: Scope, path: readonly string[]): Meaning | undefined {
  return holderOf((name) => findPath(scope, [...path.slice(0, -1), name]), path.at(-1) ?? "");
}

/** Returns the nearest field of this name or, where a method is nearer, that method. */
const nearestMember = memoBy((symbol: ClassSymbol, name): Field | Method | undefined => {
  const lineage = lineageOf(symbol);
  const hasName = (field: Field): boolean => field.name === name;
  for (const owner of lineage) {
    const value = owner instanceof ScalaClass ? owner.values().find(hasName) : undefined;
    const member = value ?? methodsByName(owner).get(name)?.[0];
    if (member) return member;
  }
  // A Java class may have a field and a method of one name, and then Scala means the method.
  for (const owner of lineage) {
    const field = owner instanceof ScalaClass ? undefined : owner.fields().find(hasName);
    if (field) return field;
  }
  return undefined;
});

export function memberOf(receiver: Type, name: string): Meaning | undefined {
  const symbol = symbolOf(upperBound(receiver));
  if (!symbol) return undefined;
  const member = nearestMember(symbol, name);
  if (!member) return holderOf((each) => memberType(symbol, each), name);
  return member.kind === "field"
    ? { kind: "field", receiver, field: member }
    : { kind: "methods", receiver, methods: findMethods(symbol, name) };
}

/** For each of a unit's imports, the objects, classes and package objects that it takes members from. */
const holdersFor = memo((unit: UnitPart) =>
  memo(({ path, wildcard }: Import) => {
    const home = wildcard ? path : path.slice(0, -1);
    const paths = [
      [...home.slice(0, -1), `${bare(home.at(-1) ?? "")}$`],
      home,
      [...home, "package$"],
    ];
    return paths.map((each) => findImported(unit, each)).filter((each) => each !== undefined);
  }),
);

const importedMember = memoBy((unit: UnitPart, name): Meaning | undefined => {
  for (const each of unit.stub.imports) {
    const { path, wildcard, alias } = each;
    if (!wildcard && (alias ?? path.at(-1)) !== name) continue;
    for (const holder of holdersFor(unit)(each)) {
      const found = memberOf(holder, wildcard ? name : (path.at(-1) ?? name));
      if (found) return found;
    }
  }
  return undefined;
});

export class Names {
  private readonly variables = new Map<string, Variable>();

  /** With `startsMember`, the members of `place.owner` come into scope here. */
  constructor(
    readonly parent: Names | undefined,
    public scope: Scope,
    readonly place: Place,
    readonly exit: Exit,
    private readonly startsMember: boolean,
  ) {}

  nested(): Names {
    return new Names(this, this.scope, this.place, this.exit, false);
  }

  declare(variable: Variable): void {
    this.variables.set(variable.name, variable);
  }

  declareClass(simpleName: string, symbol: () => ClassSymbol): void {
    this.scope = nestedScope(this.scope, (name) =>
      name === simpleName ? classType(symbol()) : undefined,
    );
  }

  find(name: string): Meaning | undefined {
    const found = this.term(name);
    // The scope knows a class's companion too.
    if (found && found.kind !== "holder") return found;
    return holderAt(this.scope, [name]) ?? found ?? this.predefined(name);
  }

  private term(name: string): Meaning | undefined {
    const variable = this.variables.get(name);
    if (variable) return { kind: "variable", variable };
    if (!this.startsMember) return this.parent?.term(name);
    for (
      let owner: ClassSymbol | undefined = this.place.owner;
      owner;
      owner = this.parent ? undefined : owner.outer
    ) {
      const found = memberOf(selfType(owner), name);
      if (found) return found;
    }
    return this.parent ? this.parent.term(name) : this.imported(name);
  }

  private imported(name: string): Meaning | undefined {
    const found = importedMember(this.scope.part, name);
    if (found) return found;
    const packageObject = this.scope.find("package$");
    return packageObject && memberOf(packageObject, name);
  }

  private predefined(name: string): Meaning | undefined {
    const predef = this.scope.unit.classPath.topLevel("scala", "Predef$");
    return predef && memberOf(classType(predef), name);
  }
}
