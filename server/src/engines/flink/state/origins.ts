// The calls of a library that lead to a descriptor, a function or a stream.
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { makerOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";

/** A call, and the typed file that holds it. */
export interface OriginStep {
  readonly typed: TypedFile;
  readonly call: Call;
}

/** The call of a library that makes a value. */
export function stepOf(start: TypedFile, value: Expr | undefined): OriginStep | undefined {
  const { typed, expr } = value ? makerOf(start, value) : {};
  const call = expr && typed?.calls.get(expr);
  return typed && call?.method && !call.method.owner.source && !call.method.owner.jar
    ? { typed, call }
    : undefined;
}

/** The calls before the dot of this one, nearest first, as far as they can be seen. */
export function stepsBefore({ typed, call }: OriginStep): OriginStep[] {
  const steps = new Map<Call, OriginStep>();
  const before = (step: OriginStep): OriginStep | undefined =>
    stepOf(step.typed, step.call.expr.kind === "call" ? step.call.expr.target : undefined);
  for (let step = before({ typed, call }); step && !steps.has(step.call); step = before(step))
    steps.set(step.call, step);
  return [...steps.values()];
}
