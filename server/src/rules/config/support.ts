// What the rules about settings share.
import { memo } from "../../base/memo";
import { type Location, locate } from "../../base/text";
import { checkedConfigFiles, readingOf } from "../../options/groups";
import type { Change, Group, Setting } from "../../options/setting";
import type { Fix } from "../../fixes/fix";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";

/**
 * A rule's `check`, from a check of one group. It runs again only for the files that an edit bears
 * on.
 */
export function eachGroup(check: (group: Group) => Iterable<Report>): Rule["check"] {
  const reportsIn = memo((file: SourceFile) =>
    readingOf(file).groups.flatMap((group) => [...check(group)]),
  );
  return (workspace) => checkedConfigFiles(workspace).flatMap(reportsIn);
}

export function atKey({ group, keySpan }: Setting): Location {
  return locate(group.file.path, keySpan);
}

export function atValue({ group, valueSpan }: Setting): Location {
  return locate(group.file.path, valueSpan);
}

/**
 * No fix where the source cannot take the change. A fix is safe only if the engine does the same
 * after it wherever the file is used, or if the job failed before and only this repair can be
 * meant.
 */
export function fixBy(title: string, safe: boolean, change: Change): Fix[] {
  return change ? [{ title, safe, edits: () => change }] : [];
}
