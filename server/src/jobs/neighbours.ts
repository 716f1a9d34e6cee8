// A file of settings in a module with jobs of its own is meant for those jobs.
import { memo, memoBy } from "../base/memo";
import type { Group } from "../options/setting";
import { moduleFolderOf } from "../project/modules";
import type { SourceFile, Workspace } from "../project/workspace";
import { hasMain } from "./entry-points";

/**
 * Returns a test of whether a group lies in a module other than that of `main`, and that module has
 * an entry point among an engine's files.
 */
export function neighbourTest(
  engineFiles: (workspace: Workspace) => readonly SourceFile[],
): (group: Group, main: SourceFile) => boolean {
  const mainsIn = memo((workspace: Workspace) => engineFiles(workspace).filter(hasMain));
  const hasEntryPoint = memoBy((workspace: Workspace, module) =>
    mainsIn(workspace).some((file) => moduleFolderOf(file) === module),
  );
  return ({ file }, main) => {
    const module = moduleFolderOf(file);
    return (
      module !== "" && !main.path.startsWith(`${module}/`) && hasEntryPoint(file.workspace, module)
    );
  };
}
