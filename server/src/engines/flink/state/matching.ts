// Which job and which operator of this version of a project is which of the earlier one.
import { moduleFolderOf } from "../../../project/modules";
import { show } from "../../../semantic/symbols/types";
import { isSameName, type JobState, type OperatorState, uidOf } from "./description";

/** Each earlier operator that has a successor, with that successor. */
export type Matches = ReadonlyMap<OperatorState, OperatorState>;

type Test<T> = (old: T, fresh: T) => boolean;

/** Pairs each item with one successor at most. The surest test comes first. */
function pairUp<T>(olds: readonly T[], all: readonly T[], tests: readonly Test<T>[]): Map<T, T> {
  const free = new Set(all);
  const pairs = new Map<T, T>();
  for (const test of tests) {
    for (const old of olds) {
      const fresh = pairs.has(old) ? undefined : [...free].find((each) => test(old, each));
      if (!fresh) continue;
      pairs.set(old, fresh);
      free.delete(fresh);
    }
  }
  return pairs;
}

export const sameUid: Test<OperatorState> = (old, fresh) => {
  const [was, now] = [uidOf(old), uidOf(fresh)];
  return was !== undefined && now !== undefined && isSameName(was, now);
};
const sameFunction: Test<OperatorState> = (old, fresh) =>
  old.method === fresh.method &&
  old.isStateful === fresh.isStateful &&
  old.function?.simpleName === fresh.function?.simpleName;
const sameStates: Test<OperatorState> = (old, fresh) =>
  old.states.length === fresh.states.length &&
  old.states.every((was) => fresh.states.some(({ name }) => isSameName(was.name, name)));
/** Two operators with the same built-in state are alike only if it holds the same classes. */
const sameContents: Test<OperatorState> = (old, fresh) => contentsOf(old) === contentsOf(fresh);
const sameUpstream: Test<OperatorState> = ({ id: was }, { id: now }) =>
  was.kind === "generated" && now.kind === "generated" && was.upstream === now.upstream;

/** Lambdas all look alike, so that one without a uid needs more than its method to be known by. */
const isRecognizable: Test<OperatorState> = (old) =>
  Boolean(old.function?.simpleName) || old.id.kind !== "generated";

function contentsOf({ states, keys }: OperatorState): string {
  return [...keys, ...states.flatMap(({ held }) => held)].map(({ info }) => show(info.type)).join();
}

function allOf<T>(...tests: Test<T>[]): Test<T> {
  return (old, fresh) => tests.every((test) => test(old, fresh));
}

const OPERATOR_TESTS: readonly Test<OperatorState>[] = [
  allOf(sameUid, sameFunction, sameContents),
  allOf(sameUid, sameFunction),
  sameUid,
  allOf(sameFunction, sameContents, sameUpstream),
  allOf(sameFunction, sameContents),
  allOf(sameFunction, sameUpstream),
  allOf(sameFunction, isRecognizable),
  (old, fresh) =>
    old.method === fresh.method && old.states.some(({ owner }) => owner) && sameStates(old, fresh),
];

export function matchOperators(old: JobState, fresh: JobState): Matches {
  return pairUp(old.operators, fresh.operators, OPERATOR_TESTS);
}

const sameName: Test<JobState> = (old, fresh) => old.name === fresh.name;
const sameModule: Test<JobState> = (old, fresh) =>
  moduleFolderOf(old.file) === moduleFolderOf(fresh.file);
const sameFile: Test<JobState> = (old, fresh) => old.file.path === fresh.file.path;
const sameOperators: Test<JobState> = ({ operators: olds }, { operators }) =>
  olds.length === operators.length &&
  olds.every((old, i) => sameFunction(old, operators[i] ?? old));

/** Jobs often share the uids of their sources and sinks, which alone make no job another's heir. */
const sharesMostUids: Test<JobState> = (old, fresh) => {
  const named = old.operators.filter((each) => each.states.length > 0 && uidOf(each));
  const kept = named.filter((each) => fresh.operators.some((other) => sameUid(each, other)));
  return kept.length * 2 > named.length;
};

/** A job is known by where it starts. One that is renamed or moved is known by its operators. */
export function matchJobs(
  olds: readonly JobState[],
  jobs: readonly JobState[],
): Map<JobState, JobState> {
  return pairUp(olds, jobs, [
    allOf(sameName, sameFile, sameOperators),
    allOf(sameName, sameFile),
    allOf(sameName, sameModule),
    sameName,
    allOf(sameModule, sharesMostUids),
    sharesMostUids,
    allOf(sameFile, sameOperators),
  ]);
}
