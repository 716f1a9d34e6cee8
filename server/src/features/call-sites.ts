// From the call site of a Spark stage to the file in the workspace.
import { posix } from "node:path";
import type { CallSite } from "../runs/report";
import { linesOf } from "../project/lines";
import { isCode } from "../project/identifiers";
import { packagesOfFile } from "../project/outline";
import type { SourceFile, Workspace } from "../project/workspace";

/**
 * Returns undefined if several files may be meant, or if the file is too short to be the one that
 * ran.
 */
export function fileOfCallSite(
  workspace: Workspace,
  { file, line, className }: CallSite,
): SourceFile | undefined {
  const inPackage = className?.slice(0, Math.max(className.lastIndexOf("."), 0));
  const [found, ...others] = workspace
    .files()
    .filter(({ path }) => posix.basename(path) === file)
    .filter(
      (each) =>
        inPackage === undefined || !isCode(each) || packagesOfFile(each).includes(inPackage),
    );
  return found && others.length === 0 && line >= 1 && line <= linesOf(found).count
    ? found
    : undefined;
}
