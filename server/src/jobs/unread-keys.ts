// Files that name a key where no reader finds a setting, as a scheduler's script or a template may.
// Such a file never gives a key a value. It only makes the value unknown.
import { memoBy, sameItems } from "../base/memo";
import { formatOf } from "../documents/kinds";
import { readingOf } from "../options/groups";
import { isCode } from "../project/identifiers";
import { isTestSource, moduleFolderOf, projectFolderOf } from "../project/modules";
import { filesSpelling, namesInData } from "../project/words";
import type { SourceFile, Workspace } from "../project/workspace";

const namesUnread = memoBy((file: SourceFile, key): boolean => {
  // A flag may be joined to its key, as in `-Dkey=value`.
  const isKey = (name: string): boolean => name.endsWith(key);
  // JSON without settings is data, such as a report or a record of a run.
  if (formatOf(file.path) === "json" && readingOf(file).groups.length === 0) return false;
  if (!namesInData(file, key).some(isKey)) return false;
  return !readingOf(file).groups.some(({ settings }) => settings.some((each) => isKey(each.key)));
});

const otherFilesSpelling = filesSpelling((file) => !isCode(file) && !isTestSource(file));

const inWorkspace = memoBy(
  (workspace: Workspace, key) =>
    otherFilesSpelling(workspace, key).filter((file) => namesUnread(file, key)),
  { same: sameItems },
);

/** Returns such files in the project of a file, and those that belong to no build. */
export function filesNamingUnread(file: SourceFile, key: string): SourceFile[] {
  return inWorkspace(file.workspace, key).filter(
    (other) => moduleFolderOf(other) === "" || projectFolderOf(other) === projectFolderOf(file),
  );
}
