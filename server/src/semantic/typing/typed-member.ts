// One member of a file, which is typed when a question leads there.
import { Cell, tracksReads } from "../../base/cells";
import { memo } from "../../base/memo";
import type { Span } from "../../base/text";
import { ScalaClass } from "../symbols/scala-class";
import type { ClassSymbol, Field, Method, Unit } from "../symbols/symbols";
import { typeJava } from "./java-typer";
import { currentCodeOf, lastingCodeOf, type MemberCode, moverOf } from "./member-code";
import { movedBody } from "./moved-body";
import { typePython } from "./python/typer";
import { mayCall, type Wanted } from "./receivers";
import { typeScala } from "./scala/typer";
import type { Body } from "./typed-body";

/** Tells whether the member of a class that is declared in a span can matter. */
export type MemberTest = (owner: ClassSymbol, declaration: Span) => boolean;

/** A field or a method that has code. The span is that of the code. */
export class Member implements Span {
  readonly start: number;
  readonly end: number;
  private typed: Cell<Body> | undefined;

  constructor(
    private readonly unit: Unit,
    private readonly owner: ClassSymbol,
    readonly symbol: Field | Method,
    { start, end }: Span,
  ) {
    this.start = start;
    this.end = end;
  }

  /** No result may depend on this. */
  get isTyped(): boolean {
    return this.typed?.hasRun ?? false;
  }

  body(): Body {
    return (this.typed ??= new Cell(() => this.type())).get();
  }

  mayCall(wanted: Wanted, matters?: MemberTest): boolean {
    const { owner, symbol } = this;
    if (this.isTyped || everTyped.has(symbol) || this.unit.stub.language === "python") return true;
    const whole = { start: symbol.declaration?.start ?? this.start, end: this.end };
    if (matters && !matters(owner, whole)) return false;
    return tracksReads ? mayCallFor(wanted)(symbol) : mayCall(symbol, wanted);
  }

  private type(): Body {
    const { unit, owner, symbol } = this;
    if (symbol.kind === "method" && unit.stub.language === "python")
      return typePython(unit, owner, symbol);
    const kept = tracksReads ? keptBodyOf(symbol) : undefined;
    return kept ?? typeCode(unit, symbol, currentCodeOf(symbol));
  }
}

function typeCode(unit: Unit, member: Field | Method, code: MemberCode | undefined): Body {
  const { owner } = member;
  return owner instanceof ScalaClass
    ? typeScala(owner, member, code)
    : typeJava(unit, owner, member, code);
}

/** The members whose typed code is likely to be at hand. No result may depend on this. */
const everTyped = new WeakSet<Field | Method>();

/** Its positions are those of the version in which the member's text was last changed. */
const lastingBodyOf = memo((member: Field | Method): Body | undefined => {
  const code = lastingCodeOf(member);
  const unit = member.owner.source?.unit;
  if (!code || !unit) return undefined;
  everTyped.add(member);
  return typeCode(unit, member, code);
});

function keptBodyOf(member: Field | Method): Body | undefined {
  const body = lastingBodyOf(member);
  const [lasting, current] = [lastingCodeOf(member), currentCodeOf(member)];
  if (!body || !lasting || !current) return undefined;
  if (lasting.expr === current.expr) return body;
  const mover = moverOf(member, lasting.expr, current.expr);
  return mover && movedBody(body, mover, current.params);
}

const mayCallFor = memo((wanted: Wanted) =>
  memo((member: Field | Method) => mayCall(member, wanted)),
);

export function membersOf(owner: ClassSymbol): Member[] {
  if (!owner.source) return [];
  const { unit, declaration } = owner.source;
  if (unit.stub.language === "python")
    return owner.methods().map((code) => new Member(unit, owner, code, declaration));
  const isScala = owner instanceof ScalaClass;
  return [...(isScala ? owner.values() : owner.fields()), ...owner.methods()].flatMap((member) => {
    const span = spanOfCode(member, isScala);
    return span ? new Member(unit, owner, member, span) : [];
  });
}

function spanOfCode(member: Field | Method, isScala: boolean): Span | undefined {
  if (member.kind === "field") return member.declaration?.initializer;
  const { declaration } = member;
  if (!declaration?.body) return undefined;
  // The code of a primary constructor follows its declaration.
  return isScala && declaration.name === "<init>"
    ? { start: declaration.start, end: Math.max(declaration.end, declaration.body().end) }
    : declaration;
}
