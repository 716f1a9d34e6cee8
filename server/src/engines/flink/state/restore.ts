// What becomes of a savepoint of the earlier version of a project, when this version restores it.
import { memo } from "../../../base/memo";
import type { Location } from "../../../base/text";
import { atLeast } from "../../../base/version";
import { identifiersIn, normalizedSource } from "../../../semantic/source-text";
import { parsed } from "../../../semantic/classpath/classes";
import { engineVersion } from "../../../project/engines";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { classLocation } from "../types/fallbacks";
import { type Break, breaksBetween, missingClass, type Side } from "./evolution";
import { allOperators, idChange, jobFiles, matchOperators, mayBeHidden, uidText } from "./matching";
import type { StreamOperator } from "./operators";
import { type Held, sharesContext, type State, statesIn } from "./states";
import { hasBrokenCode } from "../../../semantic/damage";

export interface StateLoss extends Pick<Break, "effect" | "change" | "only"> {
  readonly cause: Break["cause"] | "uid" | "operator" | "state-name" | "state-kind" | "ttl";
  readonly at: Location;
  /** Such as `the state "totals"`. */
  readonly subject: string;
  /** Where this version declares that. */
  readonly subjectAt: Location;
}

/** What holds state: an operator, or a function class that no visible operator uses. */
interface Holder extends Partial<Pick<StreamOperator, "key" | "function">> {
  readonly file: SourceFile;
  readonly at: Location;
  readonly states: readonly State[];
}

type Matches = ReadonlyMap<StreamOperator, StreamOperator>;

export const lossesIn = memo((workspace: Workspace): StateLoss[] => {
  const earlier = workspace.earlier.get()?.workspace;
  if (!earlier) return [];
  const matches = matchOperators(earlier, workspace);
  const stateful = allOperators(earlier).filter((old) => old.stateful);
  return [
    ...stateful.flatMap((old) => operatorLosses(workspace, old, matches)),
    ...functionLosses(earlier, workspace),
  ];
});

function isDamaged(file: SourceFile | undefined): boolean {
  return file !== undefined && parsed(file).facts.damaged;
}

function operatorLosses(workspace: Workspace, old: StreamOperator, matches: Matches): StateLoss[] {
  if (isDamaged(workspace.file(old.file.path))) return [];
  const uid = uidText(old);
  const subject =
    uid === undefined
      ? `the state of ${old.function?.simpleName || old.call.name}`
      : `the state of the operator "${uid}"`;
  const fresh = matches.get(old);
  if (fresh) {
    const moved = idChange(old, fresh);
    return moved
      ? [{ ...moved, effect: "fails", cause: "uid", subject, subjectAt: fresh.at }]
      : holderLosses(old, fresh);
  }
  // With no neighbour left, the whole job is deleted, and nothing will restore it.
  const distance = ({ at }: StreamOperator): number => Math.abs(at.start - old.at.start);
  const [neighbour] = [...matches]
    .filter(([each]) => each.file === old.file)
    .sort(([a], [b]) => distance(a) - distance(b));
  if (!neighbour || uid === undefined || mayBeHidden(workspace, uid, [...matches.values()]))
    return [];
  const { at } = neighbour[1];
  const change =
    "no operator has that uid any more. Restore with --allowNonRestoredState to give the state up";
  return [{ effect: "fails", cause: "operator", at, subjectAt: at, subject, change }];
}

/**
 * Returns the states of the classes that no operator in sight is given, such as a library's
 * functions and the helpers of functions.
 */
const looseStates = memo((workspace: Workspace): State[] => {
  const used = new Set(
    allOperators(workspace).flatMap(({ states }) => states.map(({ owner }) => owner)),
  );
  return jobFiles(workspace).flatMap((file) =>
    statesIn(file).filter(({ owner }) => !used.has(owner)),
  );
});

function functionLosses(earlier: Workspace, workspace: Workspace): StateLoss[] {
  return [...new Set(looseStates(earlier).map(({ owner }) => owner))].flatMap((owner) => {
    const path = owner?.simpleName ? owner.source?.unit.path : undefined;
    const [file, home] = [earlier, workspace].map((each) =>
      path === undefined ? undefined : each.file(path),
    );
    if (!file || !home) return [];
    const of = (each: SourceFile): State[] =>
      statesIn(each).filter((state) => state.owner?.name === owner?.name);
    const [first] = of(home);
    return first
      ? holderLosses(
          { file, at: first.at, states: of(file), function: owner },
          { file: home, at: first.at, states: of(home), function: first.owner },
        )
      : [];
  });
}

function codeAt({ file }: Holder, at: Location): string | undefined {
  const home = file.workspace.file(at.file);
  return home && normalizedSource(parsed(home), at);
}

function sideOf({ file }: Holder): Side {
  return { file, flink: engineVersion(file, "flink").version };
}

function holderLosses(old: Holder, fresh: Holder): StateLoss[] {
  if (fresh.function && hasBrokenCode(fresh.function)) return [];
  const isKeyed = old.states.some(({ isOperatorState }) => !isOperatorState);
  const ofKey = isKeyed && old.key && fresh.key ? heldLosses(old, fresh, old.key, fresh.key) : [];
  const subject = `the keyed state of ${fresh.function?.simpleName || "this operator"}`;
  return [
    ...ofKey.map((each) => ({ ...each, subject, subjectAt: fresh.at })),
    ...old.states.flatMap((was) => stateLosses(old, fresh, was)),
  ];
}

function heldLosses(
  old: Holder,
  fresh: Holder,
  was: Held,
  now: Held,
): (Break & { at: Location })[] {
  const source = old.function?.source;
  const namesInFunction = source
    ? identifiersIn(source.unit, source.declaration)
    : new Set<string>();
  const comparison = {
    before: sideOf(old),
    after: sideOf(fresh),
    isKey: now.role !== "value",
    namesInFunction,
  };
  const place =
    (was.selector?.code === now.selector?.code ? now.selector?.reads : undefined) ?? now.at;
  return breaksBetween(was.info, now.info, comparison).map((each) => ({
    ...each,
    at: each.at ?? place,
    change: each.change.replace(
      /^the type /,
      now.role === "value" ? "its type " : `the type of its ${now.role} `,
    ),
    // The heap backend hashes a map's keys anew.
    ...(now.role === "map key" && each.cause === "key" && { only: "rocksdb" }),
  }));
}

function stateLosses(old: Holder, fresh: Holder, was: State): StateLoss[] {
  if (was.name === undefined) return [];
  const subject = was.owner ? `the state "${was.name}"` : "the state of this operator";
  const loss = (
    effect: StateLoss["effect"],
    cause: StateLoss["cause"],
    change: string,
    at: Location,
  ): StateLoss[] => [{ effect, cause, change, at, subject, subjectAt: at }];
  const isNamesake = ({ name }: State): boolean => name === was.name;
  const now = fresh.states.find(isNamesake);
  if (!now) {
    // It may have moved between a function and its helper, or be asked for under a computed name.
    const { workspace } = fresh.file;
    const count = (each: Workspace): number =>
      jobFiles(each).flatMap(statesIn).filter(isNamesake).length;
    const isElsewhere =
      count(workspace) >= count(old.file.workspace) && looseStates(workspace).some(isNamesake);
    if (
      isElsewhere ||
      (was.owner && !fresh.function) ||
      fresh.states.some(({ name }) => name === undefined)
    )
      return [];
    const successor = fresh.states.find(
      ({ name, kind }) => kind === was.kind && !old.states.some((each) => each.name === name),
    );
    if (!successor && fresh.function && sharesContext(fresh.function)) return [];
    const isSameCode = successor && codeAt(old, was.at) === codeAt(fresh, successor.at);
    const at =
      (isSameCode ? successor.nameAt : successor?.at) ??
      (fresh.function && classLocation(fresh.function)) ??
      fresh.at;
    const gone = was.held.map(({ info }) => missingClass(info, sideOf(fresh))).find(Boolean);
    if (gone)
      return loss(
        "fails",
        "class",
        `it is still in the savepoint, and its class ${gone.name} is gone`,
        at,
      );
    const change = successor?.owner
      ? `it is renamed to "${successor.name ?? ""}", which starts empty`
      : "nothing asks for it any more";
    return loss("drops", "state-name", change, at);
  }
  if (now.kind !== was.kind)
    return loss(
      "fails",
      "state-kind",
      `it changes from ${was.kind} state to ${now.kind} state`,
      now.at,
    );
  if (
    now.hasTtl !== was.hasTtl &&
    !now.isTtlUnsure &&
    !was.isTtlUnsure &&
    !atLeast(sideOf(fresh).flink, "2.2")
  )
    return loss(
      "fails",
      "ttl",
      `its time to live (TTL) is switched ${now.hasTtl ? "on" : "off"}`,
      now.ttlAt ?? now.at,
    );
  return was.held.flatMap((held, i) => {
    const successor = now.held[i];
    return successor
      ? heldLosses(old, fresh, held, successor).map((each) => ({
          ...each,
          subject,
          subjectAt: now.at,
        }))
      : [];
  });
}
