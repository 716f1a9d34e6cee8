// The files of a workspace in groups. A cell for each group takes far less memory than one for each
// file, and an edit, a new file or a deleted one still reaches only one group.
import { memo, sameItems, STEADY_LIST } from "../base/memo";
import type { SourceFile, Workspace } from "./workspace";

type Files = readonly SourceFile[];

/** Divides a list into runs of at most `size`. A run in `old` that is still whole is used again. */
export function regroup<T>(
  items: readonly T[],
  size: number,
  old: readonly (readonly T[])[],
): (readonly T[])[] {
  const byFirst = new Map(old.map((group) => [group[0], group]));
  const keptAt = (index: number): readonly T[] | undefined => {
    const group = byFirst.get(items[index]);
    return group && sameItems(group, items.slice(index, index + group.length)) ? group : undefined;
  };
  const newAt = (start: number): T[] => {
    let end = start + 1;
    while (end < Math.min(start + size, items.length) && !keptAt(end)) end++;
    return items.slice(start, end);
  };
  const groups: (readonly T[])[] = [];
  for (let at = 0; at < items.length;) {
    const group = keptAt(at) ?? newAt(at);
    groups.push(group);
    at += group.length;
  }
  return groups;
}

/** Returns the files that pass a test of their place or kind, in order, in groups of at most `size`. */
export function groupsWhere(
  test: (file: SourceFile) => boolean,
  size = 32,
): (workspace: Workspace) => readonly Files[] {
  const lastOf = memo<Workspace, { groups: readonly Files[] }>(() => ({ groups: [] }));
  return memo((workspace: Workspace) => {
    const last = lastOf(workspace);
    return (last.groups = regroup(workspace.files().filter(test), size, last.groups));
  }, STEADY_LIST);
}

const groupsOfAll = groupsWhere(() => true);

/**
 * The files that pass a quick test. An edit reaches those who read the list only if the list
 * changes.
 */
export function filesWhere(test: (file: SourceFile) => boolean): (workspace: Workspace) => Files {
  const passing = memo((group: Files) => group.filter(test), STEADY_LIST);
  return memo((workspace: Workspace) => groupsOfAll(workspace).flatMap(passing), STEADY_LIST);
}
