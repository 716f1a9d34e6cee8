// The state of one walk: what it has found, where it is, and how much work it may still do.
import type { SourceFile, Workspace } from "../../project/workspace";
import type { Expr } from "../../syntax/facts";
import type { ClassSymbol, Method } from "../symbols/symbols";
import { type AbstractValue, either, type LibraryCall, type Site } from "./abstract-values";
import type { Frame } from "./frame";
import type { Guard } from "./guards";
import { Store } from "./store";

export interface WalkScope {
  readonly workspace: Workspace;
  /**
   * Tells whether a file may deal with the engine. The code of other files is followed only a
   * little way, for the values that it returns, and leaves no gap.
   */
  readonly isRelevant: (file: SourceFile) => boolean;
  /**
   * Makes the walk frugal with the code of those other files. It enters that code at most so often,
   * and only for a text or with something known to work on.
   */
  readonly maxSideCalls?: number;
  /** How many expressions the walk evaluates before it gives up, if not as many as usual. */
  readonly maxSteps?: number;
  /** Tells that a gap makes the walk useless to its caller, so that it may as well end there. */
  readonly isHopeless?: (gap: Gap) => boolean;
  /** The only file whose methods are entered. Other files give no more than their constants. */
  readonly confinedTo?: SourceFile;
}

/** A place where the walk gave up, so that the code may make more calls than it shows. */
export interface Gap extends Site {
  readonly reason: "unknown target" | "recursion" | "limit" | "syntax error";
  /** The method that was not followed, as it is declared. */
  readonly method: Method | undefined;
  /** The receiver and the arguments, which the code that was not followed can use. */
  readonly values: readonly AbstractValue[];
}

/** Evaluates an expression in a frame. */
export type Evaluate = (frame: Frame, expr: Expr) => AbstractValue;

const MAX_STEPS = 100_000;

export class WalkRun {
  readonly calls: LibraryCall[] = [];
  readonly gaps: Gap[] = [];
  readonly frames: Frame[] = [];
  readonly stored: AbstractValue[] = [];
  readonly evaluated = new Set<Expr>();
  readonly classes = new Set<ClassSymbol>();
  readonly store = new Store();
  /** The objects that code out of sight has got hold of, and whose fields it may have set. */
  readonly exposed = new Set<AbstractValue>();
  guard: Guard | undefined;
  flow: "normal" | "returned" | "thrown" = "normal";
  steps = 0;

  /** With `isPartial`, other code may have run before the walk starts, or may run in between. */
  constructor(
    readonly scope: WalkScope,
    readonly isPartial: boolean,
  ) {}

  get maxSteps(): number {
    return this.scope.maxSteps ?? MAX_STEPS;
  }

  isOutOfBounds({ source }: ClassSymbol): boolean {
    const { confinedTo } = this.scope;
    return confinedTo !== undefined && source?.unit.path !== confinedTo.path;
  }

  giveUp(gap: Gap): void {
    this.gaps.push(gap);
    if (this.scope.isHopeless?.(gap)) this.steps = Math.max(this.steps, this.maxSteps);
    this.expose(gap.values);
  }

  expose(values: readonly AbstractValue[]): void {
    for (const value of values) {
      if (value.kind === "object") this.exposed.add(value);
      if (value.kind === "list" && this.hasMade(value)) value.isExact = false;
    }
  }

  /** Tells whether a value is this walk's own. One that comes from another must stay as it is. */
  hasMade({ origin }: AbstractValue): boolean {
    return !this.isPartial || (origin !== undefined && this.frames.includes(origin.frame));
  }

  /** Runs each arm of a branch from the same state, and merges what they leave and return. */
  branch(arms: readonly (() => AbstractValue | undefined)[], isLoop = false): AbstractValue {
    const parent = this.guard;
    const branch = {};
    const ends = arms.map((arm) => {
      this.guard = { parent, branch, isLoop };
      this.flow = "normal";
      const { result, writes } = this.store.tentatively(arm);
      return { result, writes, ...this.position() };
    });
    const surviving = ends.filter(({ flow }) => flow !== "thrown");
    const continuing = ends.filter(({ flow }) => flow === "normal");
    this.store.merge(surviving.map(({ writes }) => writes));
    this.flow = continuing.length > 0 ? "normal" : surviving.length > 0 ? "returned" : "thrown";
    this.guard = parent;
    // What follows an arm that returns runs only if another arm was taken.
    const mayHaveReturned = surviving.some(
      ({ flow, guard }) => flow === "returned" || guard?.branch !== branch,
    );
    const [only, ...others] = continuing;
    if (only && mayHaveReturned) {
      const isOneArm = others.length === 0 && !isLoop;
      this.guard = isOneArm ? only.guard : { parent, branch: {}, isLoop: false };
    }
    return either(continuing.map(({ result }) => result).filter((each) => each !== undefined));
  }

  /** Runs code that may be passed over, or with `isLoop` also repeated. */
  perhaps(code: () => AbstractValue | undefined, isLoop = false): AbstractValue {
    return this.branch([code, () => undefined], isLoop);
  }

  /** Runs an initializer that runs once, whichever code is the first to need it. */
  once<T>(code: () => T): T {
    const { guard, flow } = this;
    this.guard = undefined;
    const result = this.store.permanently(code);
    this.guard = guard;
    this.flow = flow;
    return result;
  }

  private position(): Pick<WalkRun, "flow" | "guard"> {
    return { flow: this.flow, guard: this.guard };
  }
}
