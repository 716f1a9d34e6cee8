// Why silence about an operator is no proof that its state restores.
import { show } from "../../../semantic/symbols/types";
import type { TypeInfo } from "../types/type-info";
import {
  type Held,
  namesakeIn,
  type JobState,
  type OperatorState,
  type State,
  textOfName,
} from "./description";

function shapeOf({ operators }: JobState): string {
  return operators.map(({ method, keys, id }) => `${method} ${keys.length} ${id.kind}`).join();
}

function idDoubt(
  old: OperatorState,
  fresh: OperatorState,
  isSameGraph: boolean,
): string | undefined {
  const [was, now] = [old.id, fresh.id];
  if (was.kind === "unknown" || now.kind === "unknown") return "it is not known which uid it gets";
  if (was.kind === "generated" || now.kind === "generated")
    return isSameGraph ? undefined : "it has no uid, and the graph around it has changed";
  const isComputed = was.uid.kind === "computed" || now.uid.kind === "computed";
  return isComputed ? "its uid is computed at run time" : undefined;
}

function typeDoubt(info: TypeInfo): string | undefined {
  const name = show(info.type);
  if (info.via === "avro") return `Avro decides what ${name} can read`;
  if (info.custom || info.via === "writable") return `${name} has a serializer of its own`;
  if (info.kind === "unknown")
    return name === "?" ? "a type is not known" : `the serializer of ${name} is not known`;
  return info.parts.map((part) => typeDoubt(part.info)).find(Boolean);
}

function heldDoubt(held: readonly Held[]): string | undefined {
  return held.map(({ info }) => typeDoubt(info)).find(Boolean);
}

function stateDoubt(was: State, fresh: OperatorState): string | undefined {
  const name = textOfName(was.name);
  const now = namesakeIn(fresh, was);
  const isComputed = (state: State): boolean => state.name.kind === "computed";
  if (name === undefined || (!now && fresh.states.some(isComputed)))
    return "the name of a state is not known";
  if (!now && was.owner && !fresh.isInSight) return "its function is made out of sight";
  const versions = now ? [was, now] : [];
  const isTtlUnsure = was.isKeyed && versions.some(({ ttl }) => ttl.kind === "unsure");
  const doubt =
    heldDoubt(versions.flatMap(({ held }) => held)) ??
    (isTtlUnsure ? "it is not known whether there is a time to live" : undefined);
  return doubt && was.owner ? `in the state ${JSON.stringify(name)}, ${doubt}` : doubt;
}

/** Returns the first thing about an operator that could not be compared, as a clause. */
export function reasonToDoubt(
  old: OperatorState,
  fresh: OperatorState,
  job: JobState,
  successor: JobState,
): string | undefined {
  const isKeyed = old.states.some((state) => state.isKeyed);
  const ofKey = isKeyed ? heldDoubt([...old.keys, ...fresh.keys]) : undefined;
  return (
    old.mayHaveMore ??
    fresh.mayHaveMore ??
    idDoubt(old, fresh, shapeOf(job) === shapeOf(successor)) ??
    old.states.map((state) => stateDoubt(state, fresh)).find(Boolean) ??
    (ofKey && `in its key, ${ofKey}`)
  );
}
