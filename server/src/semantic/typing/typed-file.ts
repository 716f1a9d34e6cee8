// The code of a file. Typing a member parses it and every class that it names, so each is typed
// only when a question leads there.
import { Cell, entry, memo } from "../../base/memo";
import { SpanIndex } from "../../base/span-index";
import type { Span } from "../../base/text";
import { ScalaClass } from "../symbols/scala-class";
import { bare, isObject } from "../symbols/scala-scope";
import type { ClassSymbol, Field, Method, Unit } from "../symbols/symbols";
import { type Type, UNKNOWN } from "../symbols/types";
import type { Expr } from "../../syntax/facts";
import { NameSet } from "../../syntax/tokens";
import { type Body, type Call, isField, type Variable } from "./typed-body";
import { mayBeAssignedAt, mentionsIn, type MentionTest } from "./mentions";
import { typeJava } from "./java-typer";
import { typePython } from "./python/typer";
import { typeScala } from "./scala/typer";

export const typedFileOf = memo((unit: Unit) => new TypedFile(unit));

interface Member extends Span {
  readonly body: Cell<Body>;
}

function membersOf(owner: ClassSymbol): Member[] {
  const { source } = owner;
  if (!source) return [];
  if (source.unit.facts.language === "python") {
    const { start, end } = source.declaration;
    const typeModule = (code: Method) => () => typePython(source.unit, owner, code);
    return owner.methods().map((code) => ({ start, end, body: new Cell(typeModule(code)) }));
  }
  const isScala = owner instanceof ScalaClass;
  return [...(isScala ? owner.values() : owner.fields()), ...owner.methods()].flatMap((member) => {
    const span = codeOf(member, isScala);
    const type = (): Body =>
      isScala ? typeScala(owner, member) : typeJava(source.unit, owner, member);
    return span ? { start: span.start, end: span.end, body: new Cell(type) } : [];
  });
}

function codeOf(member: Field | Method, isScala: boolean): Span | undefined {
  if (member.kind === "field") return member.declaration?.initializer;
  const { declaration } = member;
  if (!declaration?.body) return undefined;
  // The code of a primary constructor follows its declaration.
  return isScala && declaration.name === "<init>"
    ? { start: declaration.start, end: Math.max(declaration.end, declaration.body().end) }
    : declaration;
}

/** One of a `Body`'s maps, for the whole file. */
export interface Table<V> {
  get(expr: Expr): V | undefined;
  has(expr: Expr): boolean;
}

export class TypedFile {
  readonly calls = this.table((body) => body.calls);
  readonly parents = this.table((body) => body.parents);
  readonly references = this.table((body) => body.references);
  readonly classNames = this.table((body) => body.classNames);
  readonly functions = this.table((body) => body.functions);
  private readonly types = this.table((body) => body.types);
  private readonly members: readonly Member[];
  private readonly mentioning = new Map<string, readonly Member[]>();
  private readonly assigning = new Map<string, readonly Member[]>();
  private readonly index: SpanIndex<Member>;

  constructor(readonly unit: Unit) {
    this.members = unit.classes.flatMap(membersOf);
    this.index = new SpanIndex(this.members);
  }

  /** Returns the typed body of every member. */
  bodies(): Body[] {
    return this.members.map(({ body }) => body.get());
  }

  /**
   * Returns the typed bodies of the members that have one of `names` among their identifiers. This
   * is a shortcut, so a caller must cope with being handed other bodies too.
   */
  bodiesNaming(names: NameSet, counts?: MentionTest): Body[] {
    return this.membersNaming(names, counts).map(({ body }) => body.get());
  }

  /** Returns the calls of methods with this name. Only the members that spell it are typed. */
  callsNamed(name: string): Call[] {
    return this.bodiesMentioning(name).flatMap((body) => body.callsNamed(name));
  }

  /** Returns the bodies that may call a class's method with this name, or its constructor. */
  bodiesCalling(owner: ClassSymbol, name: string): Body[] {
    if (name !== "<init>" && name !== "apply") return this.bodiesMentioning(name);
    // Scala's `f(x)` calls `apply` on a value without naming the method or the class.
    if (name === "apply" && !isObject(owner)) return this.bodies();
    const isInside = owner.source?.unit === this.unit;
    const aliases =
      this.unit.facts.language === "scala"
        ? this.unit.classes.flatMap(({ source }) => [
            ...(source?.declaration.aliases?.keys() ?? []),
          ])
        : [];
    const implied =
      name === "apply" ? ["apply"] : [...(isInside ? ["this", "apply"] : []), "super"];
    return this.bodiesNaming(new NameSet([bare(owner.simpleName), ...aliases, ...implied]));
  }

  /** Like `bodiesNaming`, for one name that need not be an identifier. */
  bodiesMentioning(name: string): Body[] {
    const find = (): readonly Member[] => this.membersNaming(new NameSet([name]));
    return entry(this.mentioning, name, find).map(({ body }) => body.get());
  }

  /** Mostly one. Scala's members can overlap. */
  bodiesAt(offset: number): Body[] {
    return this.index.at(offset).map(({ body }) => body.get());
  }

  /** All the calls in the body around an offset. */
  callsAt(offset: number): Call[] {
    return this.bodiesAt(offset).flatMap(({ calls }) => [...calls.values()]);
  }

  expressionsIn(span: Span): Expr[] {
    return this.bodiesAt(span.start).flatMap((body) => body.expressionsIn(span));
  }

  /** The named classes, and the local and anonymous ones around an offset. */
  classesAt(offset: number): ClassSymbol[] {
    return [...this.unit.classes, ...this.bodiesAt(offset).flatMap(({ classes }) => classes)];
  }

  variableAt(nameStart: number): Variable | undefined {
    return this.bodiesAt(nameStart)
      .flatMap(({ variables }) => variables)
      .find(({ nameSpan }) => nameSpan.start === nameStart);
  }

  typeOf(expr: Expr | undefined): Type {
    return (expr && this.types.get(expr)) ?? UNKNOWN;
  }

  /** The call that has `expr` before its dot. */
  chainedOn(expr: Expr): Call | undefined {
    const parent = this.parents.get(expr);
    return parent?.kind === "call" && parent.target === expr ? this.calls.get(parent) : undefined;
  }

  /** The calls that have a variable or a field before their dot. */
  callsOn(holder: Variable | Field): Call[] {
    return this.mentionsOf(holder).flatMap((expr) => this.chainedOn(expr) ?? []);
  }

  mentionsOf(holder: Variable | Field): Expr[] {
    const bodies = isField(holder)
      ? this.bodiesMentioning(holder.name)
      : this.bodiesAt(holder.nameSpan.start);
    return bodies.flatMap((body) => body.mentionsOf(holder));
  }

  /** Apart from its initializer. */
  assignedTo(holder: Variable | Field): Expr[] {
    const bodies = isField(holder)
      ? this.bodiesAssigning(holder.name)
      : this.bodiesAt(holder.nameSpan.start);
    return bodies.flatMap(({ assignments }) => assignments.get(holder) ?? []);
  }

  isAssigned(holder: Variable | Field): boolean {
    return this.assignedTo(holder).length > 0;
  }

  /** Undefined for a method that has no code in this file. */
  returnedBy(method: Method): Expr[] | undefined {
    const bodies = method.declaration ? this.bodiesAt(method.declaration.start) : [];
    return bodies.find(({ returned }) => returned.has(method))?.returned.get(method);
  }

  /** The method that returns `expr`. */
  returnerOf(expr: Expr): Method | undefined {
    const returns = this.bodiesAt(expr.start).flatMap(({ returned }) => [...returned]);
    return returns.find(([, values]) => values.includes(expr))?.[0];
  }

  /** The variable or field that `expr` initializes or is assigned to. */
  holderOf(expr: Expr): Variable | Field | undefined {
    const parent = this.parents.get(expr);
    if (parent?.kind === "local")
      return this.bodiesAt(expr.start).flatMap((body) => body.declaredBy(parent) ?? [])[0];
    if (parent?.kind === "assign")
      return parent.value === expr ? this.references.get(parent.target) : undefined;
    const fields = parent ? [] : this.classesAt(expr.start).flatMap((owner) => owner.fields());
    return fields.find((field) => field.declaration?.initializer === expr);
  }

  private bodiesAssigning(name: string): Body[] {
    const find = (): readonly Member[] => this.membersNaming(new NameSet([name]), mayBeAssignedAt);
    return entry(this.assigning, name, find).map(({ body }) => body.get());
  }

  private membersNaming(names: NameSet, counts?: MentionTest): readonly Member[] {
    const offsets = mentionsIn(this.unit, names, counts);
    if (!offsets) return this.members;
    const found = new Set(offsets.flatMap((offset) => this.index.at(offset)));
    return found.size > 0 ? this.members.filter((member) => found.has(member)) : [];
  }

  private table<V>(mapOf: (body: Body) => ReadonlyMap<Expr, V>): Table<V> {
    const get = (expr: Expr): V | undefined => {
      for (const body of this.bodiesAt(expr.start)) {
        const value = mapOf(body).get(expr);
        if (value !== undefined) return value;
      }
      return undefined;
    };
    return { get, has: (expr) => get(expr) !== undefined };
  }
}
