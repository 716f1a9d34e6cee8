// What one operator or function loses of the state that its predecessor saved.
import type { Location } from "../../../base/text";
import { atLeast } from "../../../base/version";
import { identifiersIn } from "../../../semantic/source-text";
import { findField } from "../../../semantic/symbols/members";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { show, symbolOf } from "../../../semantic/symbols/types";
import { generic, type TypeInfo } from "../types/type-info";
import { classLocation } from "../types/fallbacks";
import {
  type Chosen,
  type Held,
  isOtherName,
  isSameName,
  shownName,
  type Key,
  namesakeIn,
  type OperatorState,
  type Selection,
  type State,
  type StateHolder,
  textOfName,
} from "./description";
import { type Break, breaksBetween, missingClass, type Side } from "./evolution";

/** A break, with the place of the change. */
export interface StateChange extends Pick<Break, "effect" | "change" | "only"> {
  readonly cause:
    | Break["cause"]
    | "uid"
    | "operator"
    | "state-name"
    | "state-kind"
    | "ttl"
    | "selector"
    | "window"
    | "max-parallelism";
  readonly at: Location;
}

export interface StateLoss extends StateChange {
  /** Such as `the state "totals"`. */
  readonly subject: string;
  /** Where this version declares that. */
  readonly subjectAt: Location;
}

/** A holder of state in one version of the project, with the set-up of its job. */
export interface HolderInJob<T extends StateHolder = StateHolder> extends Side {
  readonly holder: T;
  readonly forcesKryo: Chosen<boolean>;
  /** Where its job starts. */
  readonly jobAt: Location;
}

function isForced({ forcesKryo }: HolderInJob): boolean | undefined {
  if (forcesKryo.kind === "unknown") return undefined;
  return forcesKryo.kind === "set" && forcesKryo.value;
}

function isPojo({ kind, via }: TypeInfo): boolean {
  return kind === "pojo" && via !== "avro";
}

function hasPojo(info: TypeInfo): boolean {
  return isPojo(info) || info.parts.some((part) => hasPojo(part.info));
}

function withForcedKryo(info: TypeInfo): TypeInfo {
  if (isPojo(info)) return generic(info.type, { kind: "chosen" });
  const parts = info.parts.map((part) => ({ ...part, info: withForcedKryo(part.info) }));
  return { ...info, parts };
}

function typeChanges(old: HolderInJob, fresh: HolderInJob, was: Held, now: Held): StateChange[] {
  const [wasForced, isNowForced] = [isForced(old), isForced(fresh)];
  const isSwitched = wasForced !== undefined && isNowForced === !wasForced;
  if (isSwitched && hasPojo(was.info) && hasPojo(now.info)) {
    const at = fresh.forcesKryo.kind === "set" ? fresh.forcesKryo.at : fresh.jobAt;
    const change = `Kryo is ${wasForced ? "no longer" : "now"} forced, which gives each POJO another serializer`;
    return [{ effect: "fails", cause: "serializer", at, change }];
  }
  const isKnown = wasForced !== undefined && isNowForced !== undefined;
  const source = old.holder.function?.source;
  const breaks = breaksBetween(
    isKnown && wasForced ? withForcedKryo(was.info) : was.info,
    isKnown && isNowForced ? withForcedKryo(now.info) : now.info,
    {
      before: old,
      after: fresh,
      isKey: now.role !== "value",
      namesInFunction: source ? identifiersIn(source.unit, source.declaration) : new Set(),
    },
  );
  const owner = now.role === "value" ? "its type " : `the type of its ${now.role} `;
  return breaks.map((each) => ({
    ...each,
    at: each.at ?? now.at,
    change: each.change.replace(/^the type /, owner),
    // The heap backend hashes a map's keys anew.
    ...(now.role === "map key" && each.cause === "key" && { only: "rocksdb" }),
  }));
}

function hasPath(record: ClassSymbol, path: string): boolean {
  let owner: ClassSymbol | undefined = record;
  return path.split(".").every((name) => {
    const field = owner && findField(owner, name);
    owner = symbolOf(field?.type);
    return field !== undefined;
  });
}

/**
 * Tells whether two selectors surely give other keys. A field that takes the place of others may be
 * one of them under a new name, or hold what the selector used to compute.
 */
function selectsOtherwise(was: Selection, now: Selection): boolean {
  if (was.record.simpleName !== now.record.simpleName) return false;
  const dropped = was.reads.filter((path) => !now.reads.includes(path));
  const added = now.reads.filter((path) => !was.reads.includes(path));
  if (dropped.length + added.length === 0)
    return was.formula !== undefined && now.formula !== undefined && was.formula !== now.formula;
  const isSwap = dropped.length > 0 && added.length > 0;
  const stays = (path: string): boolean => hasPath(was.record, path) && hasPath(now.record, path);
  return !isSwap || [...dropped, ...added].every(stays);
}

function keyChanges(
  old: HolderInJob,
  fresh: HolderInJob,
  was: Key,
  now: Key,
  outlives: boolean,
): StateChange[] {
  const [before, after] = [was.selection, now.selection];
  const isRetyped =
    before?.formula === after?.formula && show(was.info.type) !== show(now.info.type);
  const fieldAt = isRetyped ? after?.fieldAt : undefined;
  const ofType = typeChanges(old, fresh, was, { ...now, at: fieldAt ?? now.at });
  if (ofType.length > 0 || !outlives || !before || !after || !selectsOtherwise(before, after))
    return ofType;
  const [from, to] = [before, after].map(
    ({ formula, reads }) => formula ?? `a value made from ${reads.join(" and ") || "no field"}`,
  );
  const change = `its key changes from ${from ?? ""} to ${to ?? ""}, so records no longer find the saved entries`;
  return [{ effect: "drops", cause: "selector", at: now.at, change }];
}

/** Takes the states that are gone and the new ones of their kind to be in the same order. */
function successorAmong(
  added: readonly State[],
  was: State,
  old: StateHolder,
  fresh: StateHolder,
): State | undefined {
  const isAlike = ({ kind }: State): boolean => kind === was.kind;
  const gone = old.states.filter((each) => isAlike(each) && !namesakeIn(fresh, each));
  return added.filter(isAlike)[gone.indexOf(was)];
}

/** `mayHaveMoved` tells whether code that no job in sight uses may now ask for the state. */
function vanished(
  old: HolderInJob,
  fresh: HolderInJob,
  was: State,
  mayHaveMoved: MoveTest,
): StateChange[] {
  const { states, function: symbol, mayHaveMore, isInSight, at: holderAt } = fresh.holder;
  const added = states.filter(
    (now) => !old.holder.states.some(({ name }) => isSameName(name, now.name)),
  );
  const isHidden = mayHaveMore !== undefined || (was.owner !== undefined && !isInSight);
  const mayBeRespelled = added.some(({ name }) => !isOtherName(was.name, name));
  const successor = successorAmong(added, was, old.holder, fresh.holder);
  if (isHidden || mayBeRespelled || mayHaveMoved(was)) return [];
  const at = successor?.name.at ?? (symbol && classLocation(symbol)) ?? holderAt;
  const gone = was.held.map(({ info }) => missingClass(info, fresh)).find(Boolean);
  if (gone) {
    const change = `it is still in the savepoint, and its class ${gone.name} is gone`;
    return [{ effect: "fails", cause: "class", at, change }];
  }
  const change = successor?.owner
    ? `it is renamed to ${shownName(successor.name)}, which starts empty`
    : "nothing asks for it any more";
  return [{ effect: "drops", cause: "state-name", at, change }];
}

function stateChanges(old: HolderInJob, fresh: HolderInJob, was: State, now: State): StateChange[] {
  if (now.kind !== was.kind) {
    const change = `it changes from ${was.kind} state to ${now.kind} state`;
    return [{ effect: "fails", cause: "state-kind", at: now.at, change }];
  }
  const isSwitched =
    [was, now].every(({ ttl }) => ttl.kind !== "unsure") && was.ttl.kind !== now.ttl.kind;
  if (isSwitched && now.isKeyed && !atLeast(fresh.flink, "2.2")) {
    const change = `its time to live (TTL) is switched ${now.ttl.kind}`;
    return [
      { effect: "fails", cause: "ttl", at: now.ttl.kind === "on" ? now.ttl.at : now.at, change },
    ];
  }
  return was.held.flatMap((held, i) => {
    const successor = now.held[i];
    return successor?.role === held.role ? typeChanges(old, fresh, held, successor) : [];
  });
}

export type MoveTest = (state: State) => boolean;

export function stateLosses(
  old: HolderInJob,
  fresh: HolderInJob,
  label: string,
  mayHaveMoved: MoveTest,
): StateLoss[] {
  return old.holder.states.flatMap((was) => {
    const name = textOfName(was.name);
    const isNamed = was.owner !== undefined && name !== undefined;
    const subject = isNamed ? `the state "${name}"` : `the state of ${label}`;
    const now = namesakeIn(fresh.holder, was);
    const changes = now
      ? stateChanges(old, fresh, was, now)
      : vanished(old, fresh, was, mayHaveMoved);
    return changes.map((each) => ({ ...each, subject, subjectAt: now?.at ?? each.at }));
  });
}

export function keyLosses(
  old: HolderInJob<OperatorState>,
  fresh: HolderInJob<OperatorState>,
  label: string,
): StateLoss[] {
  const { states, keys, window } = old.holder;
  if (!states.some(({ isKeyed }) => isKeyed) || keys.length !== fresh.holder.keys.length) return [];
  // A time window's timer finds its contents under the old key.
  const outlives = window === undefined || window.kind === "global";
  const subject = `the keyed state of ${fresh.holder.function?.simpleName || label}`;
  return keys.flatMap((was, i) =>
    keyChanges(old, fresh, was, fresh.holder.keys[i] ?? was, outlives).map((each) => ({
      ...each,
      subject,
      subjectAt: fresh.holder.at,
    })),
  );
}
