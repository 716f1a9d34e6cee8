import { Cell } from "../../base/memo";
import {
  type ClassDecl,
  type ClassKind,
  type Declaration,
  type Expr,
  type FieldDecl,
  hasModifier,
  type MethodDecl,
} from "../../syntax/facts";
import { ancestryOf } from "./hierarchy";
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
  classType,
  isClass,
  isRaw,
  OBJECT,
  selfType,
  symbolOf,
  type Type,
  type TypeVariable,
  UNKNOWN,
  VOID,
} from "./types";

/** Gives a parsed Scala file its classes. Those of a library have no `source`. */
export function declareScalaUnit(file: Omit<Unit, "classes">, isLibrary = false): Unit {
  const classes: ClassSymbol[] = [];
  const unit = { ...file, classes };
  const scope = scalaFileScope(unit);
  const prefix = unit.facts.packageName && `${unit.facts.packageName}.`;
  for (const each of unit.facts.classes)
    classes.push(...new ScalaClass(prefix, each, scope, undefined, isLibrary).withMembers());
  return unit;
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
  private readonly header: Scope;
  private readonly parents = new Cell(() => this.resolveParents(), {
    onCycle: () => ({ superclass: UNKNOWN, interfaces: [] }),
  });
  private readonly ownValues = new Cell(() => this.resolveValues());
  private readonly ownFields = new Cell(() => this.resolveFields(), { onCycle: () => [] });
  private readonly ownMethods = new Cell(() => this.resolveMethods());
  private readonly aliases: ReadonlyMap<string, Cell<Type>>;

  /**
   * `prefix` starts its binary name. `base` is an anonymous class's first parent, with any type
   * arguments that were inferred.
   */
  constructor(
    prefix: string,
    readonly declaration: ClassDecl,
    around: Scope,
    readonly outer: ClassSymbol | undefined,
    private readonly isLibrary = false,
    private readonly base?: Type,
  ) {
    this.simpleName = declaration.name + (declaration.isObject ? "$" : "");
    this.name = prefix + this.simpleName;
    this.kind = declaration.kind;
    const isMember = prefix === `${bare(outer?.name ?? "")}$`;
    // The JVM's flags of a private class say public too.
    this.access =
      Access.public |
      (declaration.kind === "interface" ? Access.interface | Access.abstract : 0) |
      (hasModifier(declaration, "abstract") ? Access.abstract : 0) |
      (declaration.isObject || hasModifier(declaration, "final") ? Access.final : 0) |
      (isMember && isStaticObject(outer) ? Access.static : 0);
    const { variables, scope } = declareVariables(around, declaration.typeParams);
    this.typeParams = variables;
    this.header = scope;
    this.scope = nestedScope(scope, (name) =>
      variables.some((each) => each.name === name) ? undefined : memberType(this, name),
    );
    this.source = isLibrary ? undefined : { unit: around.unit, declaration, scope: this.scope };
    this.nested = declaration.classes.map(
      (each) => new ScalaClass(`${bare(this.name)}$`, each, this.scope, this, isLibrary),
    );
    this.aliases = new Map(
      Array.from(declaration.aliases ?? [], ([name, ref]) => [
        name,
        new Cell(() => resolveType(this.scope, ref), { onCycle: () => UNKNOWN }),
      ]),
    );
  }

  get isCase(): boolean {
    return hasModifier(this.declaration, "case");
  }

  /** It extends `AnyVal`, so a field of this type holds its only parameter instead. */
  get isValueClass(): boolean {
    return this.declaration.interfaces.some(
      (ref) => ref.kind === "named" && ref.path.at(-1) === "AnyVal",
    );
  }

  superclass(): Type | undefined {
    return this.parents.get().superclass;
  }

  interfaces(): readonly Type[] {
    return this.parents.get().interfaces;
  }

  /**
   * Those of the traits that it mixes in included. A type that only inference can tell is unknown.
   */
  fields(): readonly Field[] {
    return this.ownFields.get();
  }

  /** Every parameter, `val` and `var` that it declares, whether or not that takes a field. */
  values(): readonly Field[] {
    return this.ownValues.get();
  }

  methods(): readonly Method[] {
    return this.ownMethods.get();
  }

  /** A class also answers for its companion's, whose binary names start alike. */
  memberClass(simpleName: string): ClassSymbol | undefined {
    return (
      this.nested.find((member) => member.simpleName === simpleName) ??
      (isObject(this) ? undefined : this.companion()?.memberClass(simpleName))
    );
  }

  alias(name: string): ClassType | undefined {
    const type = this.aliases.get(name)?.get();
    return type && asFound(type);
  }

  companion(): ClassSymbol | undefined {
    const name = isObject(this) ? bare(this.simpleName) : `${this.simpleName}$`;
    if (!this.outer) return topLevelIn(this.header.unit, name);
    return this.outer instanceof ScalaClass
      ? this.outer.nested.find((each) => each.simpleName === name && each !== this)
      : undefined;
  }

  withMembers(): ScalaClass[] {
    return [this, ...this.nested.flatMap((member) => member.withMembers())];
  }

  private resolveParents(): { superclass: Type | undefined; interfaces: readonly Type[] } {
    if (this.declaration.brokenHeader) return { superclass: UNKNOWN, interfaces: [] };
    const known = (name: string): Type => namedType(this.header.unit.classPath, name);
    const written = this.declaration.interfaces
      .map((ref, i) => (i === 0 && this.base) || resolveType(this.header, ref))
      .filter(
        (type) =>
          !isClass(type, OBJECT) && !(type.kind === "class" && type.name.endsWith("AnyVal")),
      );
    const isSerializableCompanion =
      isObject(this) && (this.companion() as ScalaClass | undefined)?.isCase;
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

  private resolveValues(): Field[] {
    const constants = this.declaration.enumConstants.map(({ name }) => ({
      owner: this,
      name,
      access: Access.public | Access.static | Access.final,
      type: classType(this),
    }));
    const written = this.declaration.fields.map((declaration): Field => {
      const { type, initializer } = declaration;
      const access =
        Access.private |
        (hasModifier(declaration, "var") ? 0 : Access.final) |
        (isAnnotated(declaration, "transient") ? Access.transient : 0);
      return {
        owner: this,
        name: declaration.name,
        access,
        type: isInferred(declaration) ? this.evident(initializer) : resolveType(this.scope, type),
        declaration,
      };
    });
    return [...constants, ...written];
  }

  private evident(value: Expr | undefined): Type {
    if (value?.kind === "literal" && value.type !== "null")
      return literalType(this.scope.unit, value.type);
    const built =
      value?.kind === "new" && !value.body ? resolveType(this.scope, value.type) : UNKNOWN;
    return isRaw(built) ? UNKNOWN : built;
  }

  private resolveFields(): Field[] {
    if (this.kind === "interface") return [];
    const parent = symbolOf(this.superclass());
    const inherited = parent ? ancestryOf(parent).lineage : [];
    const traits = ancestryOf(this).lineage.filter(
      (each) => each.kind === "interface" && !inherited.includes(each),
    );
    const mixed = traits.flatMap((each) => (each instanceof ScalaClass ? each.values() : []));
    const own = this.values().filter(
      ({ declaration }) => !declaration || this.takesField(declaration),
    );
    return [
      ...own,
      ...mixed.filter(
        ({ name, declaration }) =>
          declaration?.initializer && !own.some((each) => each.name === name),
      ),
    ];
  }

  /** A plain parameter is kept only if something needs it after the constructor has run. */
  private takesField(field: FieldDecl): boolean {
    const isConstant =
      hasModifier(field, "final") &&
      hasModifier(field, "val") &&
      isInferred(field) &&
      field.initializer?.kind === "literal";
    if (!field.isComponent) return field.initializer !== undefined && !isConstant;
    if (isMember(field)) return true;
    const { methods, classes, fields } = this.declaration;
    const later = [
      ...methods.filter(({ name }) => !name.startsWith("<")),
      ...classes,
      ...fields.filter((each) => hasModifier(each, "lazy")),
    ];
    const hides = (member: Declaration): boolean =>
      "params" in member && (member as MethodDecl).params.some(({ name }) => name === field.name);
    return later.some(
      (member) =>
        !hides(member) &&
        this.scope.unit.text
          .slice(member.nameSpan.end, member.end)
          .split(/[^\p{L}\p{N}_]+/u)
          .includes(field.name),
    );
  }

  private resolveMethods(): Method[] {
    const written = this.declaration.methods.map((declaration): Method => {
      const { variables, scope } = declareVariables(this.scope, declaration.typeParams);
      const isAbstract =
        !declaration.body &&
        (!this.isLibrary ||
          (/^scala\.Function\d+$/.test(this.name) && declaration.name === "apply"));
      return {
        owner: this,
        name: declaration.name,
        access:
          visibility(declaration) |
          (declaration.varargs ? Access.varargs : 0) |
          (isAbstract ? Access.abstract : 0),
        typeParams: variables,
        params: declaration.params.map(({ type }) => (type ? resolveType(scope, type) : UNKNOWN)),
        result: declaration.result
          ? resolveType(scope, declaration.result)
          : declaration.name.startsWith("<")
            ? VOID
            : UNKNOWN,
        declaration,
      };
    });
    const made = (name: string, access: number, params: Type[], result: Type): Method => ({
      owner: this,
      name,
      access,
      typeParams: [],
      params,
      result,
    });
    const accessors = this.values().flatMap(({ name, type, declaration }) => {
      if (!declaration || !isMember(declaration) || hasModifier(declaration, "private[this]"))
        return [];
      const access = visibility(declaration);
      const capital = name.replace(/^./u, (c) => c.toUpperCase());
      const bean = isAnnotated(declaration, "BeanProperty")
        ? "get"
        : isAnnotated(declaration, "BooleanBeanProperty")
          ? "is"
          : undefined;
      const setters = hasModifier(declaration, "var")
        ? [`${name}_$eq`, ...(bean ? [`set${capital}`] : [])]
        : [];
      return [
        ...[name, ...(bean ? [bean + capital] : [])].map((each) => made(each, access, [], type)),
        ...setters.map((each) => made(each, access, [type], VOID)),
      ];
    });
    const ofCase = this.isCase
      ? [made("hashCode", Access.public, [], { kind: "primitive", name: "int" })]
      : [];
    const copies =
      this.isCase && written[0]
        ? [{ ...written[0], name: "copy", result: selfType(this), declaration: undefined }]
        : [];
    return [...written, ...accessors, ...ofCase, ...copies];
  }
}

/** Whether Scala infers the type of a `val` or `var`. */
export function isInferred({ type }: FieldDecl): boolean {
  return type.kind === "unknown" && type.start === type.end;
}

/**
 * An object that no instance of a class holds, so that code reaches it without capturing anything.
 */
export function isStaticObject(symbol: ClassSymbol | undefined): boolean {
  return (
    symbol !== undefined &&
    isObject(symbol) &&
    (!symbol.outer || (symbol.access & Access.static) !== 0)
  );
}

function isMember(field: FieldDecl): boolean {
  return !field.isComponent || hasModifier(field, "val") || hasModifier(field, "var");
}

function isAnnotated({ annotations }: Declaration, name: string): boolean {
  return annotations.some(({ path }) => path.at(-1) === name);
}

/** The JVM sees `protected` and `private[somePackage]` as public. */
function visibility(declaration: Declaration): number {
  return hasModifier(declaration, "private") || hasModifier(declaration, "private[this]")
    ? Access.private
    : Access.public;
}
