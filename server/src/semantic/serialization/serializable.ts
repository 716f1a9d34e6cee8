// Whether Java serialization surely fails on a value, and on which part of it.
import { ancestryOf, isSubtype } from "../symbols/hierarchy";
import { bindingsFor, findMethods, instanceFields } from "../symbols/members";
import { ScalaClass } from "../symbols/scala-class";
import { isObject } from "../symbols/scala-scope";
import { type ClassSymbol, type Field, is, isInner } from "../symbols/symbols";
import {
  type ClassType,
  OBJECT,
  selfType,
  STRING,
  substitute,
  symbolOf,
  type Type,
} from "../symbols/types";
import { type Expr, hasModifier } from "../../syntax/facts";
import { parsed, subclassesOf } from "../classpath/classes";
import { isScala, mayMention } from "../../project/identifiers";
import { extendersOf } from "../../project/outline";
import type { Workspace } from "../../project/workspace";
import { NameSet } from "../../syntax/tokens";
import { type TypedFile, typedFileOf } from "../typing/typed-file";
import { comesFromLibrary, isHandle, projectSubtypesOf } from "./handles";
import { typeOfMember } from "../typing/scala/typer";
import { originOf, type Value } from "../values";
import { hasBrokenCode } from "../damage";

export interface Obstacle {
  /** The class that is not serializable. */
  readonly type: ClassType;
  /** The fields that lead to it from the value. */
  readonly path: readonly Field[];
}

const SERIALIZABLE = "java.io.Serializable";

/** Fields are followed no deeper than this. */
const MAX_DEPTH = 6;

/**
 * Finds what Java serialization fails on in a type. `value` may tell the class at run time, where
 * the type alone does not. With `isDeclaredSerializable`, an interface of the type that is not known
 * counts as serializable.
 */
export function obstacleIn(
  workspace: Workspace,
  type: Type,
  value?: Value,
  { followsOuter = true, isDeclaredSerializable = false } = {},
): Obstacle | undefined {
  const trusted = isDeclaredSerializable ? symbolOf(type) : undefined;
  return new Search(workspace, followsOuter, trusted).of(type, value, []);
}

/**
 * The project's serializable classes that Java serialization meets in a value, up to any obstacle.
 */
export function classesWrittenWith(workspace: Workspace, type: Type, value?: Value): ClassSymbol[] {
  const search = new Search(workspace, true);
  search.of(type, value, []);
  return [...search.seen];
}

/** The classes that write values of their type arguments. */
const CONTAINER =
  /^(?:scala\.(?:Tuple\d+|Option|Some|collection\.[\w.]+)|java\.lang\.Iterable|java\.util\.(?:\w*(?:List|Set|Map)|Collection))$/;

/** Returns the types inside arrays, tuples and collections, or else the type itself. */
export function contentsOf(type: Type): readonly Type[] {
  if (type.kind === "array") return contentsOf(type.element);
  return type.kind === "class" && CONTAINER.test(type.name)
    ? type.args.flatMap(contentsOf)
    : [type];
}

/** scalac makes the companion of a serializable class serializable too. */
export function isSerializable(symbol: ClassSymbol): boolean {
  const companion =
    symbol instanceof ScalaClass && isObject(symbol) ? symbol.companion() : undefined;
  return (
    isSubtype(selfType(symbol), SERIALIZABLE) ||
    (companion !== undefined && maybeSerializable(companion))
  );
}

function maybeSerializable(symbol: ClassSymbol): boolean {
  return !ancestryOf(symbol).allKnown || isSerializable(symbol);
}

/**
 * Tells whether a class has its own way of being written. The `writeObject` of a library's parent
 * class deals only with that parent's fields.
 */
export function writesItself(symbol: ClassSymbol): boolean {
  return (
    findMethods(symbol, "writeObject").some(({ owner }) => owner.source !== undefined) ||
    ["writeReplace", "writeExternal"].some((name) => findMethods(symbol, name).length > 0)
  );
}

class Search {
  readonly seen = new Set<ClassSymbol>();

  constructor(
    private readonly workspace: Workspace,
    private readonly followsOuter: boolean,
    private readonly trusted?: ClassSymbol,
  ) {}

  private isTrusted(symbol: ClassSymbol): boolean {
    const { classesKnown, allKnown } = ancestryOf(symbol);
    // Whether the one parent of an anonymous class is an interface cannot be told.
    return symbol === this.trusted && !allKnown && (classesKnown || symbol.simpleName === "");
  }

  of(declared: Type, value: Value | undefined, path: readonly Field[]): Obstacle | undefined {
    const origin = value && originOf(value.typed, value.expr);
    if (origin?.expr.kind === "literal") return undefined;
    const isExact = origin?.expr.kind === "new";
    const type = isExact ? origin.typed.typeOf(origin.expr) : declared;
    if (type.kind !== "class") return undefined;
    if (isHandle(type)) {
      const isLibraryClass = isExact || (origin !== undefined && comesFromLibrary(type, origin));
      return isLibraryClass || !projectSubtypesOf(this.workspace, type).some(maybeSerializable)
        ? { type, path }
        : undefined;
    }
    const { symbol } = type;
    if (!symbol) return undefined;
    if (isSerializable(symbol) || this.isTrusted(symbol))
      return origin && passesNull(origin) ? undefined : this.inFields(type, symbol, path, origin);
    return ancestryOf(symbol).allKnown && (isExact || this.hasNoSerializableKind(symbol))
      ? { type, path }
      : undefined;
  }

  private hasNoSerializableKind(symbol: ClassSymbol): boolean {
    // The declarations of the Scala library tell what is serializable, not what is not.
    if (!symbol.source)
      return is(symbol, "final") && !(symbol instanceof ScalaClass) && symbol.name !== OBJECT;
    const kinds = [symbol, ...subclassesOf(this.workspace, symbol)];
    return (
      !is(symbol, "abstract") &&
      !(symbol instanceof ScalaClass && symbol.isValueClass) &&
      !kinds.some(maybeSerializable) &&
      !isMixedWithSerializable(this.workspace, kinds)
    );
  }

  private inFields(
    type: ClassType,
    symbol: ClassSymbol,
    path: readonly Field[],
    creation: Value | undefined,
  ): Obstacle | undefined {
    if (
      !symbol.source ||
      symbol.kind === "enum" ||
      isObject(symbol) ||
      this.seen.has(symbol) ||
      path.length > MAX_DEPTH
    )
      return undefined;
    this.seen.add(symbol);
    if (writesItself(symbol)) return undefined;
    for (const field of instanceFields(symbol)) {
      const isWritten =
        !is(field, "transient") &&
        (field.owner.kind === "interface" ||
          this.isTrusted(field.owner) ||
          isSubtype(selfType(field.owner), SERIALIZABLE));
      const held =
        isWritten && !isPlain(field.type) && isSet(field, creation) ? heldBy(field) : undefined;
      const fieldType = held && substitute(typeOfMember(field), bindingsFor(type, field.owner));
      const found = fieldType && this.of(fieldType, held.value, [...path, field]);
      if (found) return found;
    }
    // Scala drops the reference to an outer instance that a final class does not use.
    const keepsOuter =
      isInner(symbol) && symbol.simpleName !== "" && !(symbol instanceof ScalaClass);
    return this.followsOuter &&
      keepsOuter &&
      symbol.outer &&
      symbol.outer.memberClass(symbol.simpleName) === symbol
      ? this.of(selfType(symbol.outer), undefined, path)
      : undefined;
  }
}

/**
 * Whether Scala code makes one of the classes serializable on the spot, with
 * `new Rules with Serializable`.
 */
function isMixedWithSerializable(workspace: Workspace, classes: readonly ClassSymbol[]): boolean {
  const isMixed = (typed: TypedFile, expr: Expr): boolean => {
    const type = expr.kind === "new" ? symbolOf(typed.typeOf(expr)) : undefined;
    if (!type || !ancestryOf(type).classes.some((each) => classes.includes(each))) return false;
    // After a list of arguments, the grammar takes `with` for an operator, and the parents that
    // follow are not known.
    const parent = typed.parents.get(expr);
    return (
      isSerializable(type) ||
      (parent?.kind === "other" && parent.start === expr.start && parent.items.length > 1)
    );
  };
  const names = new NameSet(classes.map(({ simpleName }) => simpleName));
  return extendersOf(workspace, "Serializable")
    .filter((file) => isScala(file) && mayMention(file, names))
    .map((file) => typedFileOf(parsed(file)))
    .some((typed) =>
      typed
        .bodiesMentioning("Serializable")
        .some(({ types }) => [...types.keys()].some((expr) => isMixed(typed, expr))),
    );
}

function isPlain(type: Type): boolean {
  return (
    type.kind === "primitive" ||
    type.kind === "array" ||
    (type.kind === "class" && type.name === STRING)
  );
}

/** Returns what a field holds once its object is built, or undefined if it may be null. */
function heldBy(field: Field): { readonly value?: Value } | undefined {
  const { declaration } = field;
  const unit = field.owner.source?.unit;
  if (!declaration || !unit || hasBrokenCode(field.owner) || hasModifier(declaration, "lazy"))
    return undefined;
  if (declaration.isComponent) return {};
  const typed = typedFileOf(unit);
  const inConstructor = typed.assignedTo(field).filter((expr) => {
    const statement = typed.parents.get(expr);
    const body = statement && typed.parents.get(statement);
    return field.owner
      .methods()
      .some(({ name, declaration: method }) => name === "<init>" && method?.body?.() === body);
  });
  const expr = inConstructor.at(-1) ?? declaration.initializer;
  return !expr || expr.kind === "literal" || expr.kind === "other"
    ? undefined
    : { value: { typed, expr } };
}

/**
 * A field that only some constructors set is known to be set only where the constructor is known.
 */
function isSet(field: Field, creation: Value | undefined): boolean {
  const value = heldBy(field)?.value?.expr;
  const constructors = field.owner.methods().filter(({ name }) => name === "<init>");
  if (constructors.length <= 1 || (value && value === field.declaration?.initializer)) return true;
  const chosen = creation?.typed.calls.get(creation.expr)?.method;
  const span = chosen?.owner === field.owner ? chosen.declaration : undefined;
  return (
    span !== undefined &&
    (value ? span.start <= value.start && value.end <= span.end : chosen === constructors[0])
  );
}

function passesNull({ expr }: Value): boolean {
  return (
    (expr.kind === "new" || expr.kind === "call") &&
    expr.args.some((arg) => arg.kind === "literal" && arg.type === "null")
  );
}
