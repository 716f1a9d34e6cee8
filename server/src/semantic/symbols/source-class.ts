import { Cell } from "../../base/cells";
import { sameItems } from "../../base/memo";
import type { ClassDecl, ClassKind, Declaration, FieldDecl, MethodDecl } from "../../syntax/facts";
import { type Parents, parentsCell, UNKNOWN_PARENTS } from "./hierarchy";
import { builderOf, lombokFields, lombokMethods, usesLombok } from "./lombok";
import { MemberList } from "./member-list";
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
import { classType, OBJECT, STRING, symbolOf, type Type, type TypeVariable, VOID } from "./types";
import {
  SourceUnit,
  topLevelDeclarations,
  trackedSource,
  trackEach,
  type Tracked,
  type UnitSource,
} from "./unit";
import { CONSTANT, enumConstantsOf, WrittenField, WrittenMethod } from "./written-members";

const VISIBILITY = Access.public | Access.protected | Access.private;
const IMPLIED_SUPERCLASS = {
  class: OBJECT,
  enum: "java.lang.Enum",
  record: "java.lang.Record",
  interface: undefined,
};

/** Gives a parsed file its classes. */
export function declareUnit(source: UnitSource): Unit {
  return new SourceUnit(source, (unit) => {
    const scope = fileScope(unit);
    const prefix = unit.stub.packageName && `${unit.stub.packageName}.`;
    return topLevelDeclarations(unit).flatMap((each) =>
      new SourceClass(prefix + each.stub.name, each, scope, undefined).withMembers(),
    );
  });
}

/** A class in Java source, with the members that the compiler and Lombok add. */
export class SourceClass implements ClassSymbol {
  readonly simpleName: string;
  readonly kind: ClassKind;
  readonly access: number;
  readonly typeParams: readonly TypeVariable[];
  readonly source: ClassSource;
  readonly nested: readonly SourceClass[];
  private readonly parents = parentsCell(() => this.resolveParents());
  private readonly ownFields = new Cell(() => this.resolveFields(), { same: sameItems });
  private readonly ownMethods = new Cell(() => this.resolveMethods(), { same: sameItems });
  private writtenFields: MemberList<FieldDecl, WrittenField> | undefined;
  private writtenMethods: MemberList<MethodDecl, WrittenMethod> | undefined;
  private constants: readonly Field[] | undefined;
  private readonly stub: ClassDecl;
  private readonly header: Scope;
  private readonly builder: ClassSymbol | undefined;

  /**
   * `base` is what an anonymous class extends or implements, with any type arguments that were
   * inferred.
   */
  constructor(
    readonly name: string,
    private readonly tracked: Tracked<ClassDecl>,
    around: Scope,
    readonly outer: ClassSymbol | undefined,
    private readonly base?: Type,
  ) {
    const declaration = (this.stub = tracked.stub);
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
    this.source = trackedSource(tracked, body);
    this.nested = trackEach(tracked, ({ classes }) => classes).map(
      (each) => new SourceClass(`${name}$${each.stub.name}`, each, body, this),
    );
    this.builder = builderOf(this, { unit: around.unit, declaration, scope: body });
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
    const nested = this.nested.find((member) => member.simpleName === simpleName);
    return nested ?? (this.builder?.simpleName === simpleName ? this.builder : undefined);
  }

  /** This class and every named class inside it. */
  withMembers(): ClassSymbol[] {
    return [
      this,
      ...this.nested.flatMap((member) => member.withMembers()),
      ...(this.builder ? [this.builder] : []),
    ];
  }

  private resolveParents(): Parents {
    const { superclass, interfaces, brokenHeader } = this.stub;
    const impliedName = IMPLIED_SUPERCLASS[this.kind];
    const implied =
      impliedName === undefined ? undefined : namedType(this.header.unit.classPath, impliedName);
    if (brokenHeader) return UNKNOWN_PARENTS;
    if (this.base && symbolOf(this.base)?.kind === "interface")
      return { superclass: implied, interfaces: [this.base] };
    return {
      superclass: this.base ?? (superclass ? resolveType(this.header, superclass) : implied),
      interfaces: interfaces.map((each) => resolveType(this.header, each)),
    };
  }

  private resolveFields(): readonly Field[] {
    const { unit, scope } = this.source;
    this.constants ??= enumConstantsOf(this, this.stub);
    const fields = this.constants.concat(this.declaredFields());
    return lombokFields({ unit, scope, declaration: this.stub }, fields);
  }

  private declaredFields(): readonly WrittenField[] {
    const impliedFor = ({ isComponent }: FieldDecl): number => {
      if (isComponent) return Access.private | Access.final;
      return this.kind === "interface" ? CONSTANT : 0;
    };
    const resolve = ({ type }: FieldDecl): Type => resolveType(this.source.scope, type);
    this.writtenFields ??= new MemberList(
      () => this.tracked.current().fields,
      (each) =>
        new WrittenField(this, each, writtenAccess(each.stub) | impliedFor(each.stub), resolve),
    );
    return this.writtenFields.get();
  }

  private resolveMethods(): readonly Method[] {
    this.writtenMethods ??= new MemberList(
      () => this.tracked.current().methods,
      (each) => new WrittenMethod(this, each, this.accessOf(each.stub), this.source.scope, VOID),
    );
    const written = this.writtenMethods.get();
    const fields = this.declaredFields().map(({ stub }) => stub);
    const methods: Method[] = usesLombok(this.source.unit, this.stub, fields)
      ? [...written, ...lombokMethods(this, this.source, written, this.builder)]
      : [...written];
    const add = (name: string, access: number, params: Type[], result: Type): void => {
      if (methods.some((each) => each.name === name && each.params.length === params.length))
        return;
      methods.push({ kind: "method", owner: this, name, access, typeParams: [], params, result });
    };
    if (this.kind === "record") {
      const components = this.fields().filter((field) => field.stub?.isComponent);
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

  private accessOf(method: MethodDecl): number {
    const access = writtenAccess(method) | (method.varargs ? Access.varargs : 0);
    if (this.kind !== "interface") return access;
    const visibility = is({ access }, "private") ? 0 : Access.public;
    return access | visibility | (method.body ? 0 : Access.abstract);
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
