import { memoBy } from "../base/memo";
import type { Unit } from "../semantic/symbols/symbols";
import type { Cst } from "../syntax/cst";
import { regroup } from "../syntax/scala/operators";
import type { Workspace } from "../project/workspace";

const treeAt = memoBy((workspace: Workspace, path): Cst => {
  const text = workspace.file(path)?.text ?? "";
  return path.endsWith(".java")
    ? workspace.toolkit.parse("java", text).root
    : regroup(workspace.toolkit.parse("scala", text).root);
});

/**
 * The whole tree of a file, for the fixes that need the statements and tokens that its facts leave
 * out.
 */
export function syntaxTreeOf(workspace: Workspace, { path }: Unit): Cst {
  return treeAt(workspace, path);
}
