// Which of the settings in a Spark job's files its `main` really gets to. A helper class often
// builds several sessions, of which each job asks for one.
import { memo } from "../base/memo";
import type { Group } from "../options/setting";
import { confObjectOf } from "../options/sources/code/groups";
import type { SourceFile } from "../project/workspace";
import { dependsOnSpark } from "../semantic/apis/spark";
import type { Field, Method } from "../semantic/symbols/symbols";
import type { Type } from "../semantic/symbols/types";
import type { Gap } from "../semantic/walk/run";
import { type Walk, walkProgram } from "../semantic/walk/walk";
import { entryPointsIn, hasMain, inheritedEntryPointsIn } from "./entry-points";

const HOLDS_SETTINGS = /^org\.apache\.spark\..*(?:Conf|Builder|Session|Context)$/;

/**
 * A job that runs more code than this is mostly a library. Each edit to that code would repeat the
 * walk, so the job is left with all the settings that it may make.
 */
const MAX_STEPS = 2500;

/** Returns the walks from a file's entry points, or none if one of them may miss a setting. */
export const wholeWalksFrom = memo((main: SourceFile): Walk[] => {
  const scope = {
    workspace: main.workspace,
    isRelevant: dependsOnSpark,
    maxSideCalls: 12,
    maxSteps: MAX_STEPS,
    isHopeless: mayHideSettings,
  };
  const entries = hasMain(main) ? entryPointsIn(main) : inheritedEntryPointsIn(main);
  const walks = entries.map((entry) => walkProgram(entry, scope));
  return walks.some(({ gaps }) => gaps.some(mayHideSettings)) ? [] : walks;
});

function membersOf(group: Group): (Method | Field)[] {
  return confObjectOf(group)?.calls.map(({ place }) => place.member) ?? [];
}

function mayHideSettings({ frame, expr, method, reason, values }: Gap): boolean {
  const holdsSettings = (type: Type): boolean =>
    type.kind === "class" && HOLDS_SETTINGS.test(type.name);
  const isUnstarted = (type: Type): boolean =>
    type.kind === "class" && holdsSettings(type) && /(?:Conf|Builder)$/.test(type.name);
  const isCutShort = reason === "syntax error" || (reason === "limit" && !method);
  return (
    isCutShort || holdsSettings(frame.typeOf(expr)) || values.some(({ type }) => isUnstarted(type))
  );
}

/** Leaves out the groups in methods that a file's `main` is seen not to run. */
export function groupsRunFrom(main: SourceFile, groups: readonly Group[]): readonly Group[] {
  // With all settings in one place, there is nothing to choose from.
  if (new Set(groups.flatMap(membersOf)).size < 2) return groups;
  const walks = wholeWalksFrom(main);
  const run = new Set(walks.flatMap(({ frames }) => frames.map(({ member }) => member)));
  const isRun = (group: Group): boolean => membersOf(group).some((member) => run.has(member));
  if (!groups.some(isRun)) return groups;
  // A call that does not resolve, such as one of an extension method, may mean any of its name.
  const unresolved = new Set(
    walks.flatMap(({ calls }) => calls.flatMap(({ call, name }) => (call.method ? [] : name))),
  );
  const isPassedOver = (member: Method | Field): boolean =>
    member.kind === "method" &&
    !member.name.startsWith("<") &&
    !run.has(member) &&
    !unresolved.has(member.name) &&
    !mayBeCalledUnseen(member, run);
  return groups.filter((group) => {
    const members = membersOf(group);
    return members.length === 0 || !members.every(isPassedOver);
  });
}

/** The compiler calls an implicit method, and a library may call an override on a job's object. */
function mayBeCalledUnseen({ owner, stub }: Method, run: ReadonlySet<Method | Field>): boolean {
  const has = (word: string): boolean =>
    (stub?.modifiers.some((each) => each.word === word) ?? false) ||
    (stub?.annotations.some(({ path }) => path.at(-1)?.toLowerCase() === word) ?? false);
  const isBuilt = owner.methods().some((each) => each.name === "<init>" && run.has(each));
  return has("implicit") || (has("override") && isBuilt);
}
