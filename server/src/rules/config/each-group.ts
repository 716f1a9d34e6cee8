import { memo } from "../../base/memo";
import { checkedConfigFiles, readingOf } from "../../options/groups";
import type { Group } from "../../options/setting";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";

/**
 * Makes a rule's `check` from a check of one group. It runs again only for the files that an edit
 * bears on.
 */
export function eachGroup(check: (group: Group) => Iterable<Report>): Rule["check"] {
  const reportsIn = memo((file: SourceFile) =>
    readingOf(file).groups.flatMap((group) => [...check(group)]),
  );
  return (workspace) => checkedConfigFiles(workspace).flatMap(reportsIn);
}
