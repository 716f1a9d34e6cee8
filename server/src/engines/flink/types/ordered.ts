// Maps and sets that keep an order. Kryo keeps their class, but Flink's own serializers read back a
// `HashMap` or a `HashSet`.
import type { Span } from "../../../base/text";
import { callsIn } from "../../../semantic/apis/calls";
import { type Call, isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { positionOfParameter, type Value } from "../../../semantic/values";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { type Field, is, type Method, shortName } from "../../../semantic/symbols/symbols";
import { partsOf, sameType, symbolOf, type Type } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";
import { parsed } from "../../../semantic/classpath/classes";
import { filesNaming } from "../../../project/identifiers";
import type { Workspace } from "../../../project/workspace";
import { FUNCTION } from "../names";

/**
 * By name, so that it also holds for Scala's, Guava's and other libraries' classes, whether or not
 * their jars are at hand.
 */
const ORDERED =
  /^(?:\w*(?:Sorted|Navigable|Linked|Tree|SkipList|Ordered|Sequenced)\w*|Enum|List|Immutable\w*|CopyOnWriteArray)(?:Map|Set)$/;
/** Such as Guava's `Maps.newTreeMap`. */
const ORDERED_MAKER = /^(?:new(?:Tree|LinkedHash|Enum)(?:Map|Set)\w*|toImmutable\w*(?:Map|Set))$/;

function isOrderedClass(type: Type | undefined): boolean {
  if (type?.kind !== "class") return false;
  const names = [type.name, ...(type.symbol ? ancestryOf(type.symbol).types.keys() : [])];
  return names.some((name) => ORDERED.test(shortName(name)));
}

/** Tells whether a type is a map or a set, or has one among its type arguments. */
export function hasMapOrSet(type: Type): boolean {
  return partsOf(type).some(
    (part) =>
      part.kind === "class" &&
      (/(?:Map|Set)$/.test(part.name) ||
        isSubtype(part, "java.util.Map") ||
        isSubtype(part, "java.util.Set")),
  );
}

/**
 * Tells whether the project's code may put a sorted or linked collection into a field, or into the
 * collection there.
 */
export function mayHoldOrdered(workspace: Workspace, field: Field): boolean {
  return hasMapOrSet(field.type) && new Search(workspace).inField(field);
}

/** Tells whether a sorted or linked collection may go into a value, such as a stream. */
export function mayCarryOrdered(workspace: Workspace, { typed, expr }: Value): boolean {
  return new Search(workspace).inCode(typed, expr);
}

/**
 * Follows maps and sets back through variables, fields, parameters and results. Any ordered one on
 * the way counts.
 */
class Search {
  private readonly seen = new Set<unknown>();

  constructor(private readonly workspace: Workspace) {}

  inCode(typed: TypedFile, span: Span): boolean {
    return (
      this.isNew(span) && typed.expressionsIn(span).some((expr) => this.inExpression(typed, expr))
    );
  }

  inField(field: Field): boolean {
    const { owner, name, declaration } = field;
    if (!owner.source || !this.isNew(field)) return false;
    const home = typedFileOf(owner.source.unit);
    if (declaration?.initializer && this.inCode(home, declaration.initializer)) return true;
    const typedFiles = is(field, "private") ? [home] : [home, ...this.typedFilesWith(name)];
    return typedFiles.some((typed) => this.inUses(typed, field)) || this.inImplicitStores(field);
  }

  private isNew(key: unknown): boolean {
    return !this.seen.has(key) && Boolean(this.seen.add(key));
  }

  private typedFilesWith(word: string): TypedFile[] {
    return filesNaming(this.workspace, word).map((file) => typedFileOf(parsed(file)));
  }

  private inExpression(typed: TypedFile, expr: Expr): boolean {
    const type = typed.typeOf(expr);
    const method = typed.calls.get(expr)?.method ?? typed.functions.get(expr)?.method;
    // In Scala, `TreeMap(...)` and `TreeMap.empty` name the class in a call.
    const isMaker =
      expr.kind === "call" &&
      (ORDERED_MAKER.test(expr.name) ||
        ORDERED.test(expr.name) ||
        (expr.target?.kind === "name" && ORDERED.test(expr.target.name)));
    if (isMaker || isOrderedClass(type) || isOrderedClass(typed.classNames.get(expr))) return true;
    if (
      expr.kind === "methodRef" &&
      expr.target.kind === "type" &&
      expr.target.type.kind === "named"
    )
      return ORDERED.test(expr.target.type.path.at(-1) ?? "");
    if (
      isSubtype(type, FUNCTION) &&
      symbolOf(type)
        ?.methods()
        .some((each) => this.inMethod(each))
    )
      return true;
    const mayMatter =
      type.kind === "unknown" ||
      expr.kind === "methodRef" ||
      hasMapOrSet(type) ||
      isSubtype(type, FUNCTION);
    if (!mayMatter) return false;
    const holder = typed.references.get(expr);
    if (holder) return isField(holder) ? this.inField(holder) : this.inVariable(typed, holder);
    return method !== undefined && this.inResults(method);
  }

  private inMethod({ owner, declaration }: Method): boolean {
    return (
      owner.source !== undefined &&
      declaration !== undefined &&
      this.inCode(typedFileOf(owner.source.unit), declaration)
    );
  }

  private inResults(method: Method): boolean {
    const typed = method.owner.source && typedFileOf(method.owner.source.unit);
    return typed?.returnedBy(method)?.some((value) => this.inCode(typed, value)) ?? false;
  }

  private inVariable(typed: TypedFile, variable: Variable): boolean {
    if (!this.isNew(variable)) return false;
    const value = variable.declaration?.value;
    if ((value && this.inCode(typed, value)) || this.inUses(typed, variable)) return true;
    const { member } = variable.place;
    if (member.kind !== "method") return false;
    const index = positionOfParameter(variable);
    const word = member.name === "<init>" ? member.owner.simpleName : member.name;
    return (
      index >= 0 &&
      this.inArguments(word, (call) =>
        call.method === member ? call.expr.args.slice(index, index + 1) : [],
      )
    );
  }

  /**
   * What is assigned to a holder, and what is added to it where its elements are maps or sets
   * themselves.
   */
  private inUses(typed: TypedFile, holder: Variable | Field): boolean {
    const isNested = holder.type.kind === "class" && holder.type.args.some(hasMapOrSet);
    const added = isNested ? typed.callsOn(holder).flatMap(({ expr }) => expr.args) : [];
    return [...typed.assignedTo(holder), ...added].some((value) => this.inCode(typed, value));
  }

  /**
   * Through the constructors, setters and builders that Lombok or the compiler writes, and through
   * the field's getter.
   */
  private inImplicitStores({ owner, name, type }: Field): boolean {
    const accessors = ["", "set", "with"].map((prefix) => (prefix + name).toLowerCase());
    const isNested = type.kind === "class" && type.args.some(hasMapOrSet);
    const capital = name.replace(/^./u, (c) => c.toUpperCase());
    const stored = ({ name: called, method, receiver, expr }: Call): readonly Expr[] => {
      const target = expr.kind === "call" ? expr.target : undefined;
      if (isNested && target?.kind === "call" && target.name === `get${capital}`) return expr.args;
      if (
        method?.declaration?.body &&
        owner.source?.unit.facts.language === "java" &&
        owner.kind !== "record"
      )
        return [];
      if (called !== "<init>") return accessors.includes(called.toLowerCase()) ? expr.args : [];
      return symbolOf(receiver) === owner
        ? expr.args.filter(
            (_, i) =>
              !method?.params[i] || sameType(method.params[i], type) || owner.kind === "record",
          )
        : [];
    };
    return [owner.simpleName, `set${capital}`].some((word) => this.inArguments(word, stored));
  }

  private inArguments(word: string, argumentsOf: (call: Call) => readonly Expr[]): boolean {
    return this.typedFilesWith(word).some((typed) =>
      callsIn(typed.bodies()).some((call) =>
        argumentsOf(call).some((arg) => this.inCode(typed, arg)),
      ),
    );
  }
}
