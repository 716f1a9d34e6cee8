// Following a descriptor, a function or a stream back to the code that makes it.
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf, type Value } from "../../../semantic/values";
import { is } from "../../../semantic/symbols/symbols";
import type { Expr } from "../../../syntax/facts";

const MAX_STEPS = 20;

/**
 * The expressions that a value passes through, its maker last. Beyond `originOf`, it follows late
 * assignments and helpers.
 */
export function trailOf(typed: TypedFile, expr: Expr): Value[] {
  const trail: Value[] = [];
  let value: Value | undefined = { typed, expr };
  for (let step = 0; value && step < MAX_STEPS; step++) {
    const origin = originOf(value.typed, value.expr);
    trail.push(value, origin);
    value = assignedOnce(origin) ?? returnedBy(origin);
  }
  return trail;
}

export function makerOf(typed: TypedFile, expr: Expr): Value {
  return trailOf(typed, expr).at(-1) ?? { typed, expr };
}

/** A field that its own file gives one value, as in a constructor or in `open`. */
function assignedOnce({ typed, expr }: Value): Value | undefined {
  const holder = typed.references.get(expr);
  const unit = holder && isField(holder) ? holder.owner.source?.unit : undefined;
  if (!holder || !isField(holder) || !unit) return undefined;
  const home = typedFileOf(unit);
  const values = [holder.declaration?.initializer ?? [], home.assignedTo(holder)].flat();
  const [only, ...others] = values.filter(
    (value) => value.kind !== "literal" || value.type !== "null",
  );
  return only && others.length === 0 && (home === typed || !typed.isAssigned(holder))
    ? { typed: home, expr: only }
    : undefined;
}

/** A method of the project that returns one value, and that no subclass can replace. */
function returnedBy({ typed, expr }: Value): Value | undefined {
  const method = typed.calls.get(expr)?.method;
  const source = method?.owner.source;
  if (
    !source ||
    !(
      is(method, "static") ||
      is(method, "private") ||
      is(method, "final") ||
      source.declaration.isObject
    )
  )
    return undefined;
  const home = typedFileOf(source.unit);
  const [only, ...others] = home.returnedBy(method) ?? [];
  return only && others.length === 0 ? { typed: home, expr: only } : undefined;
}

/** A call, and the flow of the file that it stands in. */
export interface Step {
  readonly typed: TypedFile;
  readonly call: Call;
}

/** The call of a library that makes a value. */
export function stepOf(start: TypedFile, value: Expr | undefined): Step | undefined {
  const { typed, expr } = value ? makerOf(start, value) : {};
  const call = expr && typed?.calls.get(expr);
  return typed && call?.method && !call.method.owner.source && !call.method.owner.jar
    ? { typed, call }
    : undefined;
}

/** The calls before the dot of this one, nearest first, as far as they can be seen. */
export function stepsBefore({ typed, call }: Step): Step[] {
  const steps = new Map<Call, Step>();
  const before = (step: Step): Step | undefined =>
    stepOf(step.typed, step.call.expr.kind === "call" ? step.call.expr.target : undefined);
  for (let step = before({ typed, call }); step && !steps.has(step.call); step = before(step))
    steps.set(step.call, step);
  return [...steps.values()];
}
