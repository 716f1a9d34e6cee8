// The code of a file. Typing a member parses it and every class that it names, so each is typed
// only when a question leads there.
import { entry, memo } from "../../base/memo";
import { SpanIndex } from "../../base/span-index";
import type { Span } from "../../base/text";
import { ScalaClass } from "../symbols/scala-class";
import { bare, isObject } from "../symbols/scala-scope";
import type { ClassSymbol, Field, Method, Unit } from "../symbols/symbols";
import { type Type, UNKNOWN } from "../symbols/types";
import type { Expr } from "../../syntax/facts";
import { NameSet } from "../../syntax/tokens";
import { Body, type Call, isField, type Variable } from "./typed-body";
import { CALLED_BY_FOR, mayBeAssignedAt, mentionsIn, type MentionTest } from "./mentions";
import type { Wanted } from "./receivers";
import { type Member, membersOf, type MemberTest } from "./typed-member";

export const typedFileOf = memo((unit: Unit) => new TypedFile(unit));

/** Looks an expression up in one of a `Body`'s maps, and types the body that holds it. */
export interface ExprTable<V> {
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
  private bySymbol: ReadonlyMap<Field | Method, Member> | undefined;

  constructor(readonly unit: Unit) {
    this.members = unit.classes.flatMap(membersOf);
    this.index = new SpanIndex(this.members);
  }

  /** Returns the typed body of every member. */
  bodies(): Body[] {
    return this.members.map((member) => member.body());
  }

  /**
   * Returns the typed bodies of the members that have one of `names` among their identifiers. This
   * is a shortcut, so a caller must cope with being handed other bodies too.
   */
  bodiesNaming(names: NameSet, counts?: MentionTest): Body[] {
    return this.membersNaming(names, counts).map((member) => member.body());
  }

  /**
   * Like `bodiesNaming`, but passes over the members where no call of such a name can have a wanted
   * receiver. A name that is no method's, such as a class's, is not narrowed down.
   */
  bodiesCallingOn(
    wanted: Wanted,
    names: NameSet,
    counts: MentionTest,
    matters?: MemberTest,
  ): Body[] {
    const members = this.membersNaming(names, counts);
    if (members === this.members) return this.bodies();
    const isOtherName: MentionTest = (tokens, index) => {
      const name = tokens.nameAt(index);
      return name !== "for" && !wanted.methods.has(name) && counts(tokens, index);
    };
    const sure = new Set(this.membersNaming(names, isOtherName));
    return members
      .filter((member) => sure.has(member) || member.mayCall(wanted, matters))
      .map((member) => member.body());
  }

  /** Returns the calls of methods with this name. Only the members that spell it are typed. */
  callsNamed(name: string): Call[] {
    return this.bodiesMentioning(name).flatMap((body) => body.callsNamed(name));
  }

  /** Returns the bodies that may call a class's method with this name, or its constructor. */
  bodiesCalling(owner: ClassSymbol, name: string): Body[] {
    if (CALLED_BY_FOR.has(name) && this.unit.stub.language === "scala")
      return this.bodiesNaming(new NameSet([name, "for"]));
    if (name !== "<init>" && name !== "apply") return this.bodiesMentioning(name);
    // Scala's `f(x)` calls `apply` on a value without naming the method or the class.
    if (name === "apply" && !isObject(owner)) return this.bodies();
    const aliases = this.unit.classes.flatMap((each) =>
      each instanceof ScalaClass ? [...(each.stub.aliases?.keys() ?? [])] : [],
    );
    // In its own file, a class can call its constructor as `this`, and its companion as `apply`.
    const ownWords = owner.source?.unit === this.unit ? ["this", "apply"] : [];
    const words = name === "apply" ? ["apply"] : [...ownWords, "super"];
    return this.bodiesNaming(new NameSet([bare(owner.simpleName), ...aliases, ...words]));
  }

  /** Like `bodiesNaming`, for one name that need not be an identifier. */
  bodiesMentioning(name: string): Body[] {
    const find = (): readonly Member[] => this.membersNaming(new NameSet([name]));
    return entry(this.mentioning, name, find).map((member) => member.body());
  }

  /** Sorts some of this file's bodies into the order of its members. */
  inOrder(bodies: ReadonlySet<Body>): Body[] {
    const typed = this.members.flatMap((member) => (member.isTyped ? member.body() : []));
    return typed.filter((body) => bodies.has(body));
  }

  /** Returns the bodies around an offset. There is mostly one, but Scala's members can overlap. */
  bodiesAt(offset: number): Body[] {
    return this.index.at(offset).map((member) => member.body());
  }

  /** Returns the body that has a member's code, also for a member of a local class. */
  bodyOf(symbol: Field | Method): Body {
    this.bySymbol ??= new Map(this.members.map((member) => [member.symbol, member]));
    const own = this.bySymbol.get(symbol);
    if (own) return own.body();
    const around = symbol.declaration ? this.bodiesAt(symbol.declaration.start) : [];
    return around.find(({ classes }) => classes.includes(symbol.owner)) ?? new Body(this.unit);
  }

  /** Returns all the calls in the bodies around an offset. */
  callsAt(offset: number): Call[] {
    return this.bodiesAt(offset).flatMap(({ calls }) => [...calls.values()]);
  }

  expressionsIn(span: Span): Expr[] {
    return this.bodiesAt(span.start).flatMap((body) => body.expressionsIn(span));
  }

  /** Returns the named classes, and the local and anonymous ones around an offset. */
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

  /** Returns the call that has `expr` before its dot. */
  chainedOn(expr: Expr): Call | undefined {
    const parent = this.parents.get(expr);
    return parent?.kind === "call" && parent.target === expr ? this.calls.get(parent) : undefined;
  }

  /** Returns the calls that have a variable or a field before their dot. */
  callsOn(holder: Variable | Field): Call[] {
    return this.mentionsOf(holder).flatMap((expr) => this.chainedOn(expr) ?? []);
  }

  mentionsOf(holder: Variable | Field): Expr[] {
    const bodies = isField(holder)
      ? this.bodiesMentioning(holder.name)
      : this.bodiesAt(holder.nameSpan.start);
    return bodies.flatMap((body) => body.mentionsOf(holder));
  }

  /** Returns the values that are assigned to a variable or field, apart from its initializer. */
  assignedTo(holder: Variable | Field): Expr[] {
    const bodies = isField(holder)
      ? this.bodiesAssigning(holder.name)
      : this.bodiesAt(holder.nameSpan.start);
    return bodies.flatMap(({ assignments }) => assignments.get(holder) ?? []);
  }

  isAssigned(holder: Variable | Field): boolean {
    return this.assignedTo(holder).length > 0;
  }

  /** Returns the values that a method returns, or undefined if it has no code in this file. */
  returnedBy(method: Method): Expr[] | undefined {
    const bodies = method.declaration ? this.bodiesAt(method.declaration.start) : [];
    return bodies.find(({ returned }) => returned.has(method))?.returned.get(method);
  }

  /** Returns the method whose result `expr` is. */
  returnerOf(expr: Expr): Method | undefined {
    const returns = this.bodiesAt(expr.start).flatMap(({ returned }) => [...returned]);
    return returns.find(([, values]) => values.includes(expr))?.[0];
  }

  /** Returns the variable or field that `expr` initializes or is assigned to. */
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
    return entry(this.assigning, name, find).map((member) => member.body());
  }

  private membersNaming(names: NameSet, counts?: MentionTest): readonly Member[] {
    const offsets = mentionsIn(this.unit, names, counts);
    if (!offsets) return this.members;
    if (offsets.length === 0) return [];
    const found = new Set(offsets.flatMap((offset) => this.index.at(offset)));
    return this.members.filter((member) => found.has(member));
  }

  private table<V>(mapOf: (body: Body) => ReadonlyMap<Expr, V>): ExprTable<V> {
    const get = (expr: Expr): V | undefined => {
      for (const member of this.index.at(expr.start)) {
        const value = mapOf(member.body()).get(expr);
        if (value !== undefined) return value;
      }
      return undefined;
    };
    return { get, has: (expr) => get(expr) !== undefined };
  }
}
