// The settings of a workspace, from every source.
import { memo, memoBy, sameItems } from "../base/memo";
import { withinLimits } from "../syntax/cst";
import { filesWhereText } from "../project/assumption";
import { isTestSource, moduleFolderOf, projectFolderOf } from "../project/modules";
import type { SourceFile, Workspace } from "../project/workspace";
import {
  type Group,
  NOTHING,
  type Reading,
  type CompletionContext,
  type SchemaId,
} from "./setting";
import { sourceFor } from "./sources";
import type { Table } from "./table";

export const readingOf = memo((file: SourceFile): Reading =>
  withinLimits(
    () => sourceFor(file)?.read(file) ?? NOTHING,
    (reason) => ({
      groups: [],
      problems: [
        {
          kind: "past-limit",
          span: { start: 0, end: 0 },
          cause: "parser",
          reason,
        },
      ],
    }),
  ),
);

/** Returns the Flink tables that a file defines. Such a file is among `checkedConfigFiles`. */
export function tablesIn(file: SourceFile): readonly Table[] {
  return readingOf(file).tables ?? [];
}

export function completionContextAt(
  file: SourceFile,
  offset: number,
): CompletionContext | undefined {
  return withinLimits(
    () => sourceFor(file)?.completionContextAt(file, offset),
    () => undefined,
  );
}

/** Test code is left out: it sets wrong keys and values on purpose. */
function holdsSettings(file: SourceFile): boolean {
  if (isTestSource(file)) return false;
  const { groups, problems } = readingOf(file);
  return groups.length + problems.length > 0;
}

/** The methods that make a setting have the same names in all versions. */
const configFiles = filesWhereText(holdsSettings);

/** The files with settings that the rules go through. */
export function checkedConfigFiles(workspace: Workspace): readonly SourceFile[] {
  const focus = workspace.focus.get();
  return focus ? focus.filter(holdsSettings) : configFiles(workspace);
}

export const groupsOf = memoBy(
  (workspace: Workspace, schema: SchemaId): readonly Group[] =>
    configFiles(workspace).flatMap((file) =>
      readingOf(file).groups.filter((group) => group.schema === schema),
    ),
  { same: sameItems },
);

const ofProject = memoBy(
  (groups: readonly Group[], project): readonly Group[] =>
    groups.filter(({ file }) => projectFolderOf(file) === project || !hasBuild(file)),
  { same: sameItems },
);

/**
 * The groups that may reach the same job as a file does: those of its project, and those that
 * belong to no build. The files of a project share one list, so it can be the key of a memo.
 */
export function groupsAround(file: SourceFile, schema: SchemaId): readonly Group[] {
  const groups = groupsOf(file.workspace, schema);
  return hasBuild(file) ? ofProject(groups, projectFolderOf(file)) : groups;
}

function hasBuild(file: SourceFile): boolean {
  return moduleFolderOf(file) !== "";
}
