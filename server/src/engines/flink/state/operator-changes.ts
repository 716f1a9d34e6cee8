// The changes to an operator as a whole that part it from its saved state.
import { isOtherName, type OperatorState, shownName, type WindowKind } from "./description";
import type { StateChange } from "./losses";

/** Returns the reason why an operator does not get the id that its state is saved under. */
export function idChange(
  { id: was }: OperatorState,
  fresh: OperatorState,
): StateChange | undefined {
  const { id: now } = fresh;
  const fails = (change: string, at = fresh.at): StateChange => ({
    effect: "fails",
    cause: "uid",
    at,
    change,
  });
  if (was.kind === "unknown" || now.kind === "unknown") return undefined;
  if (now.kind === "uid") {
    const { uid } = now;
    if (was.kind === "generated")
      return fails("it gains a uid, and was saved under a generated one", uid.at);
    return isOtherName(was.uid, uid)
      ? fails(`its uid is now ${shownName(uid)}`, uid.at)
      : undefined;
  }
  if (was.kind === "uid") return fails("its uid is removed");
  // A generated id depends on the operator's place in the graph.
  if (was.upstream === undefined || now.upstream === undefined || was.upstream === now.upstream)
    return undefined;
  const fate = now.upstream > was.upstream ? "added" : "removed";
  return fails(
    `it has no uid, and its generated one changes since an operator before it is ${fate}`,
  );
}

function described({ kind, clock }: WindowKind): string {
  if (kind === "global") return "a count or global window";
  const noun = kind === "session" ? "session" : "window";
  return clock ? `${clock === "event" ? "an" : "a"} ${clock}-time ${noun}` : "a time window";
}

/** Flink files contents and timers by window, with another serializer for a global one. */
export function windowChange(
  { window: was }: OperatorState,
  { window: now }: OperatorState,
): StateChange | undefined {
  if (!was || !now) return undefined;
  if (was.evicts !== now.evicts) {
    const fate = now.evicts ? "gains an" : "loses its";
    const change = `the window ${fate} evictor, which changes how its records are saved`;
    return { effect: "fails", cause: "window", at: now.at, change };
  }
  const keepsClock = !was.clock || !now.clock || was.clock === now.clock;
  if (was.kind === now.kind && keepsClock) return undefined;
  const change = `${described(was)} becomes ${described(now)}`;
  return was.kind === "global" || now.kind === "global"
    ? { effect: "fails", cause: "window", at: now.at, change }
    : {
        effect: "drops",
        cause: "window",
        at: now.at,
        change: `${change}, which does not take over the open windows`,
      };
}

/** Without a setting, Flink derives a power of two in this range from the parallelism. */
function mayBeDerived(value: number): boolean {
  return value >= 128 && Number.isInteger(Math.log2(value));
}

/** An operator without the setting takes the value from the savepoint. */
export function maxParallelismChange(
  { maxParallelism: was }: OperatorState,
  { maxParallelism: now }: OperatorState,
): StateChange | undefined {
  if (now.kind !== "set" || was.kind === "unknown") return undefined;
  if (was.kind === "set" ? was.value === now.value : mayBeDerived(now.value)) return undefined;
  const from = was.kind === "set" ? was.value : "Flink's default of 128 or more";
  const change = `the maximum parallelism changes from ${from} to ${now.value}`;
  return { effect: "fails", cause: "max-parallelism", at: now.at, change };
}
