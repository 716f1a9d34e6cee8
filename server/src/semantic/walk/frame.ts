// One run of a method, an initializer or a lambda: the calling context of the code in it.
import type { Span } from "../../base/text";
import type { Expr } from "../../syntax/facts";
import type { Field, Method } from "../symbols/symbols";
import { type Bindings, bounded, substitute, type Type } from "../symbols/types";
import type { Body } from "../typing/typed-body";
import type { TypedFile } from "../typing/typed-file";
import type { AbstractValue, Site } from "./abstract-values";
import type { Slot } from "./store";

export interface FrameSetup {
  readonly typed: TypedFile;
  /** For a lambda, the member that it stands in. */
  readonly member: Method | Field;
  readonly self: AbstractValue | undefined;
  /** The type arguments of the member, of its class, and of the code around them. */
  readonly bindings: Bindings;
  /** The frame that made the lambda or the object, whose variables the code may capture. */
  readonly around: Frame | undefined;
  /** Absent where the walk starts. */
  readonly caller: Site | undefined;
  readonly isLambda: boolean;
}

export class Frame implements FrameSetup {
  readonly typed: TypedFile;
  readonly member: Method | Field;
  readonly self: AbstractValue | undefined;
  readonly bindings: Bindings;
  readonly around: Frame | undefined;
  readonly caller: Site | undefined;
  readonly isLambda: boolean;
  readonly depth: number;
  /** The variables, by the span of their names. */
  readonly variables = new Map<Span, Slot>();
  readonly returned: AbstractValue[] = [];
  private typedBody: Body | undefined;

  constructor(setup: FrameSetup) {
    this.typed = setup.typed;
    this.member = setup.member;
    this.self = setup.self;
    this.bindings = setup.bindings;
    this.around = setup.around;
    this.caller = setup.caller;
    this.isLambda = setup.isLambda;
    this.depth = (setup.caller?.frame.depth ?? 0) + 1;
  }

  /** The typed code of the member. It answers for that code as `typed` does, only sooner. */
  get body(): Body {
    return (this.typedBody ??= this.typed.bodyOf(this.member));
  }

  /** Returns the frame for a call of a lambda that was made here. */
  forLambda(caller: Site | undefined): Frame {
    const { typed, member, self, bindings } = this;
    return new Frame({ typed, member, self, bindings, around: this, caller, isLambda: true });
  }

  /** Fills in the type arguments of this context. */
  resolve(type: Type): Type {
    return bounded(substitute(type, this.bindings));
  }

  typeOf(expr: Expr | undefined): Type {
    const type = this.body.typeOf(expr);
    return this.bindings.size > 0 ? this.resolve(type) : type;
  }

  slotOf(nameSpan: Span): Slot | undefined {
    return this.variables.get(nameSpan) ?? this.around?.slotOf(nameSpan);
  }

  /** Returns the calls that lead here, the nearest first. */
  callers(): Site[] {
    return this.caller ? [this.caller, ...this.caller.frame.callers()] : [];
  }
}
