import { Cell } from "../../base/memo";
import type { ClassDecl, ClassKind, Declaration, MethodDecl } from "../../syntax/facts";
import { builderOf, lombokFields, lombokMethods } from "./lombok";
import {
  declareVariables,
  fileScope,
  findMemberClass,
  namedType,
  nestedScope,
  resolveType,
  type Scope,
} from "./scope";
import {
  Access,
  type ClassSource,
  type ClassSymbol,
  type Field,
  is,
  type Method,
  type Unit,
} from "./symbols";
import {
  classType,
  OBJECT,
  STRING,
  symbolOf,
  type Type,
  type TypeVariable,
  UNKNOWN,
  VOID,
} from "./types";

const VISIBILITY = Access.public | Access.protected | Access.private;
const IMPLIED_SUPERCLASS = {
  class: OBJECT,
  enum: "java.lang.Enum",
  record: "java.lang.Record",
  interface: undefined,
};

/** Gives a parsed file its classes. */
export function declareUnit(file: Omit<Unit, "classes">): Unit {
  const classes: ClassSymbol[] = [];
  const unit = { ...file, classes };
  const scope = fileScope(unit);
  const prefix = unit.facts.packageName && `${unit.facts.packageName}.`;
  for (const each of unit.facts.classes)
    classes.push(...new SourceClass(prefix + each.name, each, scope, undefined).withMembers());
  return unit;
}

/** A class in Java source, with the members that the compiler and Lombok add. */
export class SourceClass implements ClassSymbol {
  readonly simpleName: string;
  readonly kind: ClassKind;
  readonly access: number;
  readonly typeParams: readonly TypeVariable[];
  readonly source: ClassSource;
  readonly nested: readonly SourceClass[];
  private readonly parents = new Cell(() => this.resolveParents(), {
    onCycle: () => ({ superclass: UNKNOWN, interfaces: [] }),
  });
  private readonly ownFields = new Cell(() => this.resolveFields());
  private readonly ownMethods = new Cell(() => this.resolveMethods());
  private readonly header: Scope;
  private readonly builder: ClassSymbol | undefined;

  /**
   * `base` is what an anonymous class extends or implements, with any type arguments that were
   * inferred.
   */
  constructor(
    readonly name: string,
    private readonly declaration: ClassDecl,
    around: Scope,
    readonly outer: ClassSymbol | undefined,
    private readonly base?: Type,
  ) {
    this.simpleName = declaration.name;
    this.kind = declaration.kind;
    this.access = writtenAccess(declaration) | impliedAccess(declaration.kind, outer);
    const { variables, scope } = declareVariables(around, declaration.typeParams);
    this.typeParams = variables;
    this.header = scope;
    const body = nestedScope(scope, (simpleName) => {
      const member = findMemberClass(this, simpleName);
      return member && classType(member);
    });
    this.source = { unit: around.unit, declaration, scope: body };
    this.nested = declaration.classes.map(
      (each) => new SourceClass(`${name}$${each.name}`, each, body, this),
    );
    this.builder = builderOf(this, this.source);
  }

  superclass(): Type | undefined {
    return this.parents.get().superclass;
  }

  interfaces(): readonly Type[] {
    return this.parents.get().interfaces;
  }

  fields(): readonly Field[] {
    return this.ownFields.get();
  }

  methods(): readonly Method[] {
    return this.ownMethods.get();
  }

  memberClass(simpleName: string): ClassSymbol | undefined {
    return [...this.nested, this.builder].find((member) => member?.simpleName === simpleName);
  }

  /** This class and every named class inside it. */
  withMembers(): ClassSymbol[] {
    return [
      this,
      ...this.nested.flatMap((member) => member.withMembers()),
      ...(this.builder ? [this.builder] : []),
    ];
  }

  private resolveParents(): { superclass: Type | undefined; interfaces: readonly Type[] } {
    const { superclass, interfaces, brokenHeader } = this.declaration;
    const impliedName = IMPLIED_SUPERCLASS[this.kind];
    const implied =
      impliedName === undefined ? undefined : namedType(this.header.unit.classPath, impliedName);
    if (brokenHeader) return { superclass: UNKNOWN, interfaces: [] };
    if (this.base && symbolOf(this.base)?.kind === "interface")
      return { superclass: implied, interfaces: [this.base] };
    return {
      superclass: this.base ?? (superclass ? resolveType(this.header, superclass) : implied),
      interfaces: interfaces.map((each) => resolveType(this.header, each)),
    };
  }

  private resolveFields(): Field[] {
    const constant = Access.public | Access.static | Access.final;
    const written = this.declaration.fields.map((declaration): Field => {
      const implied = declaration.isComponent
        ? Access.private | Access.final
        : this.kind === "interface"
          ? constant
          : 0;
      const type = new Cell(() => resolveType(this.source.scope, declaration.type));
      return {
        owner: this,
        name: declaration.name,
        access: writtenAccess(declaration) | implied,
        get type() {
          return type.get();
        },
        declaration,
      };
    });
    const constants = this.declaration.enumConstants.map(({ name }) => ({
      owner: this,
      name,
      access: constant,
      type: classType(this),
    }));
    return [...constants, ...lombokFields(this.source, written)];
  }

  private resolveMethods(): Method[] {
    const written = this.declaration.methods.map((declaration) => this.resolveMethod(declaration));
    const methods = [...written, ...lombokMethods(this, this.source, written, this.builder)];
    const add = (name: string, access: number, params: Type[], result: Type): void => {
      if (methods.some((each) => each.name === name && each.params.length === params.length))
        return;
      methods.push({ owner: this, name, access, typeParams: [], params, result });
    };
    if (this.kind === "record") {
      const components = this.fields().filter((field) => field.declaration?.isComponent);
      for (const { name, type } of components) add(name, Access.public, [], type);
      add(
        "<init>",
        this.access & VISIBILITY,
        components.map(({ type }) => type),
        VOID,
      );
    } else if (this.kind === "enum") {
      add("values", Access.public | Access.static, [], { kind: "array", element: classType(this) });
      add(
        "valueOf",
        Access.public | Access.static,
        [namedType(this.header.unit.classPath, STRING)],
        classType(this),
      );
    } else if (this.kind === "class" && !methods.some(({ name }) => name === "<init>")) {
      add("<init>", this.access & VISIBILITY, [], VOID);
    }
    return methods;
  }

  private resolveMethod(declaration: MethodDecl): Method {
    let access = writtenAccess(declaration) | (declaration.varargs ? Access.varargs : 0);
    if (this.kind === "interface")
      access |=
        (is({ access }, "private") ? 0 : Access.public) | (declaration.body ? 0 : Access.abstract);
    return new WrittenMethod(this, declaration, access);
  }
}

/**
 * Resolving a name parses the file that it leads to, so that waits until the signature is needed.
 */
class WrittenMethod implements Method {
  readonly name: string;
  readonly typeParams: readonly TypeVariable[];
  private readonly scope: Scope;
  private paramTypes: Cell<Type[]> | undefined;
  private resultType: Cell<Type> | undefined;

  constructor(
    readonly owner: SourceClass,
    readonly declaration: MethodDecl,
    readonly access: number,
  ) {
    this.name = declaration.name;
    ({ variables: this.typeParams, scope: this.scope } = declareVariables(
      owner.source.scope,
      declaration.typeParams,
    ));
  }

  get params(): readonly Type[] {
    this.paramTypes ??= new Cell(() =>
      this.declaration.params.map(({ type }) => (type ? resolveType(this.scope, type) : UNKNOWN)),
    );
    return this.paramTypes.get();
  }

  get result(): Type {
    this.resultType ??= new Cell(() =>
      this.declaration.result ? resolveType(this.scope, this.declaration.result) : VOID,
    );
    return this.resultType.get();
  }
}

function writtenAccess({ modifiers }: Declaration): number {
  return modifiers.reduce(
    (access, { word }) =>
      access | (Object.hasOwn(Access, word) ? Access[word as keyof typeof Access] : 0),
    0,
  );
}

function impliedAccess(kind: ClassKind, outer: ClassSymbol | undefined): number {
  const ofKind = {
    class: 0,
    interface: Access.interface | Access.abstract,
    enum: Access.enum | Access.final,
    record: Access.final,
  }[kind];
  if (outer?.kind === "interface") return ofKind | Access.public | Access.static;
  return outer && kind !== "class" ? ofKind | Access.static : ofKind;
}
