// Following a descriptor, a function or a stream back to the code that makes it.
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { type Flow, flowOf } from "../../../semantic/typing/typed-file";
import { originOf, type Value } from "../../../semantic/values";
import { is } from "../../../semantic/symbols/symbols";
import type { Expr } from "../../../syntax/facts";

const MAX_STEPS = 20;

/** The expressions that a value passes through, its maker last. Beyond `originOf`, it follows late assignments and helpers. */
export function trailOf(flow: Flow, expr: Expr): Value[] {
  const trail: Value[] = [];
  let value: Value | undefined = { flow, expr };
  for (let step = 0; value && step < MAX_STEPS; step++) {
    const origin = originOf(value.flow, value.expr);
    trail.push(value, origin);
    value = assignedOnce(origin) ?? returnedBy(origin);
  }
  return trail;
}

export function makerOf(flow: Flow, expr: Expr): Value {
  return trailOf(flow, expr).at(-1) ?? { flow, expr };
}

/** A field that its own file gives one value, as in a constructor or in `open`. */
function assignedOnce({ flow, expr }: Value): Value | undefined {
  const holder = flow.references.get(expr);
  const unit = holder && isField(holder) ? holder.owner.source?.unit : undefined;
  if (!holder || !isField(holder) || !unit) return undefined;
  const home = flowOf(unit);
  const values = [holder.declaration?.initializer ?? [], home.assignedTo(holder)].flat();
  const [only, ...others] = values.filter((value) => value.kind !== "literal" || value.type !== "null");
  return only && others.length === 0 && (home === flow || !flow.isAssigned(holder)) ? { flow: home, expr: only } : undefined;
}

/** A method of the project that returns one value, and that no subclass can replace. */
function returnedBy({ flow, expr }: Value): Value | undefined {
  const method = flow.calls.get(expr)?.method;
  const source = method?.owner.source;
  if (!source || !(is(method, "static") || is(method, "private") || is(method, "final") || source.declaration.isObject))
    return undefined;
  const home = flowOf(source.unit);
  const [only, ...others] = home.returnedBy(method) ?? [];
  return only && others.length === 0 ? { flow: home, expr: only } : undefined;
}

/** A call, and the flow of the file that it stands in. */
export interface Step {
  readonly flow: Flow;
  readonly call: Call;
}

/** The call of a library that makes a value. */
export function stepOf(start: Flow, value: Expr | undefined): Step | undefined {
  const { flow, expr } = value ? makerOf(start, value) : {};
  const call = expr && flow?.calls.get(expr);
  return flow && call?.method && !call.method.owner.source && !call.method.owner.jar ? { flow, call } : undefined;
}

/** The calls before the dot of this one, nearest first, as far as they can be seen. */
export function stepsBefore({ flow, call }: Step): Step[] {
  const steps = new Map<Call, Step>();
  const before = (step: Step): Step | undefined =>
    stepOf(step.flow, step.call.expr.kind === "call" ? step.call.expr.target : undefined);
  for (let step = before({ flow, call }); step && !steps.has(step.call); step = before(step)) steps.set(step.call, step);
  return [...steps.values()];
}
