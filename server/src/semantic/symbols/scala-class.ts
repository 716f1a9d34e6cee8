import { Cell } from "../../base/cells";
import { sameItems } from "../../base/memo";
import {
  type ClassDecl,
  type ClassKind,
  type Expr,
  type FieldDecl,
  hasModifier,
  type MethodDecl,
} from "../../syntax/facts";
import { NameSet } from "../../syntax/tokens";
import { tokensIn } from "../source-text";
import { ancestryOf, type Parents, parentsCell, UNKNOWN_PARENTS } from "./hierarchy";
import { MemberList } from "./member-list";
import { accessorsOf, caseMethodsOf, isAnnotated, isMember, visibility } from "./scala-accessors";
import { asFound, bare, isObject, literalType, memberType, scalaFileScope } from "./scala-scope";
import {
  declareVariables,
  namedType,
  nestedScope,
  resolveType,
  type Scope,
  topLevelIn,
} from "./scope";
import {
  Access,
  type ClassSource,
  type ClassSymbol,
  type Field,
  type Method,
  type Unit,
} from "./symbols";
import {
  type ClassType,
  identicalType,
  isClass,
  isRaw,
  OBJECT,
  symbolOf,
  type Type,
  type TypeVariable,
  UNKNOWN,
  VOID,
} from "./types";
import {
  SourceUnit,
  topLevelDeclarations,
  trackedSource,
  trackEach,
  type Tracked,
  type UnitSource,
} from "./unit";
import { unitParts } from "./unit-parts";
import { enumConstantsOf, WrittenField, WrittenMethod } from "./written-members";

/** Gives a parsed Scala file its classes. Those of a library have no `source`. */
export function declareScalaUnit(source: UnitSource, isLibrary = false): Unit {
  return new SourceUnit(source, (unit) => {
    const declarations = topLevelDeclarations(unit);
    return unitParts(unit).flatMap((part) => {
      const scope = scalaFileScope(unit, part);
      const prefix = part.stub.packageName && `${part.stub.packageName}.`;
      const own = new Set(part.stub.classes);
      return declarations
        .filter(({ stub }) => own.has(stub))
        .flatMap((each) => new ScalaClass(prefix, each, scope, undefined, isLibrary).withMembers());
    });
  });
}

/**
 * A class, trait or object in Scala source, with the fields and accessors that the compiler gives
 * it.
 */
export class ScalaClass implements ClassSymbol {
  readonly name: string;
  readonly simpleName: string;
  readonly kind: ClassKind;
  readonly access: number;
  readonly typeParams: readonly TypeVariable[];
  readonly source: ClassSource | undefined;
  readonly scope: Scope;
  readonly nested: readonly ScalaClass[];
  /** The declaration in the unit's stub. Read this one where positions and members do not matter. */
  readonly stub: ClassDecl;
  private readonly header: Scope;
  private readonly parents = parentsCell(() => this.resolveParents());
  private readonly ownFields = new Cell(() => this.resolveFields(), {
    same: sameItems,
    onCycle: () => [],
  });
  private writtenValues: MemberList<FieldDecl, WrittenField> | undefined;
  private writtenMethods: MemberList<MethodDecl, WrittenMethod> | undefined;
  private constants: readonly Field[] | undefined;
  private ownMethods: Cell<readonly Method[]> | undefined;
  private memberClasses: ReadonlyMap<string, ScalaClass> | undefined;
  private readonly aliases: ReadonlyMap<string, Cell<Type>>;

  /**
   * `prefix` starts its binary name. `base` is an anonymous class's first parent, with any type
   * arguments that were inferred.
   */
  constructor(
    prefix: string,
    private readonly tracked: Tracked<ClassDecl>,
    around: Scope,
    readonly outer: ClassSymbol | undefined,
    private readonly isLibrary = false,
    private readonly base?: Type,
  ) {
    const declaration = (this.stub = tracked.stub);
    this.simpleName = declaration.name + (declaration.isObject ? "$" : "");
    this.name = prefix + this.simpleName;
    this.kind = declaration.kind;
    const isNested = prefix === `${bare(outer?.name ?? "")}$`;
    // The JVM's flags of a private class say public too.
    this.access =
      Access.public |
      (declaration.kind === "interface" ? Access.interface | Access.abstract : 0) |
      (hasModifier(declaration, "abstract") ? Access.abstract : 0) |
      (declaration.isObject || hasModifier(declaration, "final") ? Access.final : 0) |
      (isNested && isStaticObject(outer) ? Access.static : 0);
    const { variables, scope } = declareVariables(around, declaration.typeParams);
    this.typeParams = variables;
    this.header = scope;
    this.scope = nestedScope(scope, (name) =>
      variables.some((each) => each.name === name) ? undefined : memberType(this, name),
    );
    this.source = isLibrary ? undefined : trackedSource(tracked, this.scope);
    this.nested = trackEach(tracked, ({ classes }) => classes).map(
      (each) => new ScalaClass(`${bare(this.name)}$`, each, this.scope, this, isLibrary),
    );
    this.aliases = new Map(
      Array.from(declaration.aliases ?? [], ([name, ref]) => [
        name,
        new Cell(() => resolveType(this.scope, ref), {
          same: identicalType,
          onCycle: () => UNKNOWN,
        }),
      ]),
    );
  }

  get declaration(): ClassDecl {
    return this.tracked.current();
  }

  get isCase(): boolean {
    return hasModifier(this.stub, "case");
  }

  /** It extends `AnyVal`, so a field of this type holds its only parameter instead. */
  get isValueClass(): boolean {
    return this.stub.interfaces.some((ref) => ref.kind === "named" && ref.path.at(-1) === "AnyVal");
  }

  superclass(): Type | undefined {
    return this.parents.get().superclass;
  }

  interfaces(): readonly Type[] {
    return this.parents.get().interfaces;
  }

  /**
   * Returns the JVM fields, with those of the traits that the class mixes in. A type that only
   * inference can tell is unknown.
   */
  fields(): readonly Field[] {
    return this.ownFields.get();
  }

  /** Returns each parameter, `val` and `var` that the class declares, with or without a field. */
  values(): readonly Field[] {
    const written = (this.writtenValues ??= this.listValues()).get();
    if (this.stub.enumConstants.length === 0) return written;
    return (this.constants ??= enumConstantsOf(this, this.stub)).concat(written);
  }

  methods(): readonly Method[] {
    return (this.ownMethods ??= new Cell(() => this.declareMethods(), { same: sameItems })).get();
  }

  /** A class also finds the members of its companion, whose binary names start alike. */
  memberClass(simpleName: string): ClassSymbol | undefined {
    if (!this.memberClasses) {
      const companion = isObject(this) ? undefined : this.companion();
      const members = [...this.nested, ...(companion?.nested ?? [])];
      this.memberClasses = new Map(members.reverse().map((each) => [each.simpleName, each]));
    }
    return this.memberClasses.get(simpleName);
  }

  alias(name: string): ClassType | undefined {
    const type = this.aliases.get(name)?.get();
    return type && asFound(type);
  }

  companion(): ScalaClass | undefined {
    const name = isObject(this) ? bare(this.simpleName) : `${this.simpleName}$`;
    const siblings = this.outer instanceof ScalaClass ? this.outer.nested : [];
    const found = this.outer
      ? siblings.find((each) => each.simpleName === name && each !== this)
      : topLevelIn(this.header.part, name);
    return found instanceof ScalaClass ? found : undefined;
  }

  withMembers(): ScalaClass[] {
    return [this, ...this.nested.flatMap((member) => member.withMembers())];
  }

  private resolveParents(): Parents {
    if (this.stub.brokenHeader) return UNKNOWN_PARENTS;
    const known = (name: string): Type => namedType(this.header.unit.classPath, name);
    const written = this.stub.interfaces
      .map((ref, i) => (i === 0 && this.base) || resolveType(this.header, ref))
      .filter(
        (type) =>
          !isClass(type, OBJECT) && !(type.kind === "class" && type.name.endsWith("AnyVal")),
      );
    const isSerializableCompanion = isObject(this) && this.companion()?.isCase;
    const implied = this.isCase
      ? ["scala.Product", "java.io.Serializable"]
      : isSerializableCompanion
        ? ["java.io.Serializable"]
        : [];
    const [head] = written;
    if (this.kind === "interface") return { superclass: undefined, interfaces: written };
    const isTrait = !head || symbolOf(head)?.kind === "interface";
    return {
      superclass: isTrait ? known(OBJECT) : head,
      interfaces: [...written.slice(isTrait ? 0 : 1), ...implied.map(known)],
    };
  }

  private listValues(): MemberList<FieldDecl, WrittenField> {
    const resolve = (field: FieldDecl): Type =>
      isInferred(field) ? this.evident(field.initializer) : resolveType(this.scope, field.type);
    const accessOf = (field: FieldDecl): number =>
      Access.private |
      (hasModifier(field, "var") ? 0 : Access.final) |
      (isAnnotated(field, "transient") ? Access.transient : 0);
    return new MemberList(
      () => this.declaration.fields,
      (each) => new WrittenField(this, each, accessOf(each.stub), resolve),
    );
  }

  /** Returns the type of an initializer that needs no inference: a literal, or a plain `new`. */
  private evident(value: Expr | undefined): Type {
    if (value?.kind === "literal" && value.type !== "null")
      return literalType(this.scope.unit, value.type);
    const built =
      value?.kind === "new" && !value.body ? resolveType(this.scope, value.type) : UNKNOWN;
    return isRaw(built) ? UNKNOWN : built;
  }

  private resolveFields(): readonly Field[] {
    if (this.kind === "interface") return [];
    const parent = symbolOf(this.superclass());
    const inherited = parent ? ancestryOf(parent).lineage : [];
    const traits = ancestryOf(this).lineage.filter(
      (each) => each.kind === "interface" && !inherited.includes(each),
    );
    const mixed = traits.flatMap((each) => (each instanceof ScalaClass ? each.values() : []));
    const own = this.values().filter(({ stub }) => !stub || this.takesField(stub));
    return [
      ...own,
      ...mixed.filter(
        ({ name, stub }) => stub?.initializer && !own.some((each) => each.name === name),
      ),
    ];
  }

  /**
   * A plain parameter is kept only if something needs it after the constructor has run. A by-name
   * one is kept as a function, which says nothing of what it holds.
   */
  private takesField(field: FieldDecl): boolean {
    const isConstant =
      hasModifier(field, "final") &&
      hasModifier(field, "val") &&
      isInferred(field) &&
      field.initializer?.kind === "literal";
    if (!field.isComponent) return field.initializer !== undefined && !isConstant;
    return !field.isByName && (isMember(field) || this.isReadAfterConstruction(field.name));
  }

  private isReadAfterConstruction(name: string): boolean {
    const { methods, classes, fields } = this.declaration;
    const hidesIt = ({ params }: MethodDecl): boolean => params.some((each) => each.name === name);
    const later = [
      ...methods.filter((method) => !method.name.startsWith("<") && !hidesIt(method)),
      ...classes,
      ...fields.filter((each) => hasModifier(each, "lazy")),
    ];
    const names = new NameSet([name]);
    const tokens = tokensIn(this.scope.unit);
    return later.some(({ nameSpan, end }) => tokens.mentions(names, { start: nameSpan.end, end }));
  }

  private declareMethods(): readonly Method[] {
    this.writtenMethods ??= new MemberList(
      () => this.declaration.methods,
      (each) => {
        const impliedResult = each.stub.name.startsWith("<") ? VOID : UNKNOWN;
        return new WrittenMethod(this, each, this.accessOf(each.stub), this.scope, impliedResult);
      },
    );
    const written = this.writtenMethods.get();
    const ofCase = this.isCase ? caseMethodsOf(this, written[0]) : [];
    return [...written, ...this.values().flatMap(accessorsOf), ...ofCase];
  }

  private accessOf(method: MethodDecl): number {
    // The bundled declarations have no bodies, so there only a function's `apply` is abstract.
    const mayBeAbstract =
      !this.isLibrary || (method.name === "apply" && /^scala\.Function\d+$/.test(this.name));
    return (
      visibility(method) |
      (method.varargs ? Access.varargs : 0) |
      (mayBeAbstract && !method.body ? Access.abstract : 0)
    );
  }
}

/** Tells whether Scala infers the type of a `val` or `var`. */
export function isInferred({ type }: FieldDecl): boolean {
  return type.kind === "unknown" && type.start === type.end;
}

/** Tells whether no instance holds an object, so that code reaches it without a capture. */
export function isStaticObject(symbol: ClassSymbol | undefined): boolean {
  return (
    symbol !== undefined &&
    isObject(symbol) &&
    (!symbol.outer || (symbol.access & Access.static) !== 0)
  );
}
