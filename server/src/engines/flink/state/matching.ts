// Which operator of this version of a project is which of the earlier one, and whether Flink will
// see it that way.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { callsIn, callsNamedLike } from "../../../semantic/apis/calls";
import { normalizedSource } from "../../../semantic/source-text";
import { FLINK, flinkDependents } from "../../../semantic/apis/flink";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { originOf } from "../../../semantic/values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { parsed } from "../../../semantic/classpath/classes";
import { moduleFolderOf } from "../../../project/modules";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { ENVIRONMENT } from "../names";
import { configures, isOperator, operatorsIn, type StreamOperator, type Uid } from "./operators";
import { stepsBefore } from "./origins";

/** Returns the Flink code whose state matters. The job of a test has no savepoints to keep. */
export function jobFiles(workspace: Workspace): readonly SourceFile[] {
  return flinkDependents(workspace);
}

export const allOperators = memo((workspace: Workspace) =>
  jobFiles(workspace).flatMap(operatorsIn),
);

export function uidText({ uid }: StreamOperator): string | undefined {
  return uid.kind === "given" ? uid.value : undefined;
}

/**
 * Returns what identifies an operator's uid. A computed uid counts as the same while its code is.
 */
function identityOf({ uid, typed }: StreamOperator): string | undefined {
  return uid.kind === "given"
    ? (uid.value ?? `=${normalizedSource(typed.unit, uid.at)}`)
    : undefined;
}

type Test = (old: StreamOperator, fresh: StreamOperator) => boolean;

const sameUid: Test = (old, fresh) =>
  identityOf(old) !== undefined && identityOf(old) === identityOf(fresh);
const sameCall: Test = (old, fresh) =>
  old.file.path === fresh.file.path && old.call.name === fresh.call.name;

/** The surest comes first. */
const TESTS: readonly Test[] = [
  (old, fresh) => sameUid(old, fresh) && old.file.path === fresh.file.path,
  (old, fresh) => sameUid(old, fresh) && moduleFolderOf(old.file) === moduleFolderOf(fresh.file),
  sameUid,
  (old, fresh) =>
    sameCall(old, fresh) &&
    old.stateful === fresh.stateful &&
    old.function?.simpleName === fresh.function?.simpleName,
  (old, fresh) => sameCall(old, fresh) && old.stateful && fresh.stateful,
];

/** Maps each earlier operator to its successor, if it has one. */
export function matchOperators(
  earlier: Workspace,
  workspace: Workspace,
): Map<StreamOperator, StreamOperator> {
  const free = new Set(allOperators(workspace));
  const pairs = new Map<StreamOperator, StreamOperator>();
  for (const test of TESTS) {
    for (const old of allOperators(earlier)) {
      const fresh = pairs.has(old) ? undefined : [...free].find((each) => test(old, each));
      if (!fresh) continue;
      pairs.set(old, fresh);
      free.delete(fresh);
    }
  }
  return pairs;
}

/**
 * Tells whether an operator that cannot be seen may have this uid: it is handed to some call, or a
 * uid is computed.
 */
export function mayBeHidden(
  workspace: Workspace,
  uid: string,
  matched: readonly StreamOperator[],
): boolean {
  const accounted = new Set(
    matched.flatMap(({ uid: given }) => (given.kind === "given" ? given.call : [])),
  );
  return jobFiles(workspace).some((file) => {
    const typed = typedFileOf(parsed(file));
    return callsIn(typed.bodies()).some((call) => {
      const texts = call.expr.args.map((arg) => constantText(typed, arg));
      const setsUid = call.name === "uid" || call.name === "setUidHash";
      if (setsUid)
        return (
          !accounted.has(call) &&
          (call.name === "setUidHash" || texts[0] === undefined || texts[0] === uid)
        );
      return !configures(call) && texts.includes(uid);
    });
  });
}

export interface IdChange {
  readonly at: Location;
  readonly change: string;
}

/**
 * Returns the reason why an operator will not get the id that its predecessor's state is saved
 * under.
 */
export function idChange(old: StreamOperator, fresh: StreamOperator): IdChange | undefined {
  const [was, now] = [old.uid, fresh.uid];
  if (was.kind === "unknown" || now.kind === "unknown" || hasHash(old) || hasHash(fresh))
    return undefined;
  if (now.kind === "none")
    return was.kind === "none"
      ? shiftOf(old, fresh)
      : { at: fresh.at, change: "its uid is removed" };
  if (was.kind === "none")
    return { at: now.at, change: "it gains a uid, and was saved under a generated one" };
  if (was.value === undefined || now.value === undefined || was.value === now.value)
    return undefined;
  return { at: changedPlace(old, was, fresh, now), change: `its uid is now "${now.value}"` };
}

/**
 * Tells whether `setUidHash` sets an operator's id, which is how a job keeps its state across a
 * change of uid.
 */
function hasHash({ file, typed, call }: StreamOperator): boolean {
  return callsNamedLike(file, FLINK.setUidHash).some(
    (each) =>
      stepsBefore({ typed, call: each }).find((step) => !configures(step.call))?.call === call,
  );
}

/**
 * Returns where a uid has changed: at its constant if the call is as it was, or else in the call.
 */
function changedPlace(old: StreamOperator, was: Uid, fresh: StreamOperator, now: Uid): Location {
  const [argument] = now.call.expr.args;
  const isSameCode =
    normalizedSource(old.typed.unit, was.at) === normalizedSource(fresh.typed.unit, now.at);
  if (!argument || !isSameCode) return now.at;
  const { typed, expr } = originOf(fresh.typed, argument);
  return locate(typed.unit.path, expr);
}

/**
 * A generated id depends on the operator's place in the graph, so it surely changes with its
 * distance from the source.
 */
function shiftOf(old: StreamOperator, fresh: StreamOperator): IdChange | undefined {
  const [was, now] = [old, fresh].map((operator) => {
    const steps = stepsBefore(operator).filter(
      ({ call }) => isOperator(call.result) && !configures(call),
    );
    const first = steps.at(-1)?.call;
    return first && isSubtype(first.receiver, ENVIRONMENT) ? steps.length : undefined;
  });
  if (was === undefined || now === undefined || was === now) return undefined;
  return {
    at: fresh.at,
    change: `it has no uid, and its generated one changes since an operator before it is ${now > was ? "added" : "removed"}`,
  };
}
