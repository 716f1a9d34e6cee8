// Whether a job's entry point leads to a piece of code, call by call.
import { callersOf } from "../../semantic/callers";
import type { SourceFile } from "../../project/workspace";
import type { Place } from "../../semantic/typing/typed-body";

const MAX_MEMBERS = 200;

/** Tells whether code stands in the file that a job starts from, or a chain of calls leads to it. */
export function isReachedFrom(main: SourceFile, { member }: Place): boolean {
  const members = new Set([member]);
  for (const each of members) {
    if (each.owner.source?.unit.path === main.path) return true;
    if (each.kind !== "method" || members.size > MAX_MEMBERS) continue;
    for (const { call } of callersOf(main.workspace, each).calls) members.add(call.place.member);
  }
  return false;
}
