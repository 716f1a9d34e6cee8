import { entry } from "../base/memo";
import type { Edit } from "../fixes/fix";
import type { Workspace } from "../project/workspace";

/**
 * Groups edits by file, in the order of the text. Insertions at one offset keep the order given.
 */
export function editsByFile(edits: readonly Edit[]): Map<string, Edit[]> {
  const byFile = new Map<string, Edit[]>();
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end))
    entry(byFile, edit.file, () => []).push(edit);
  return byFile;
}

/** `edits` are those of one file, in order. */
export function editedText(text: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits) {
    if (edit.start < done) throw new Error(`two edits of ${edit.file} overlap`);
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Returns the path that a file has after its edits. */
export function targetOf(path: string, edits: readonly Edit[]): string {
  return edits.find(({ file, renameTo }) => file === path && renameTo)?.renameTo ?? path;
}

export function applyEdits(workspace: Workspace, edits: readonly Edit[]): void {
  for (const [path, own] of editsByFile(edits)) {
    const target = targetOf(path, own);
    workspace.setFile(target, editedText(workspace.file(path)?.text ?? "", own));
    if (target !== path) workspace.deleteFile(path);
  }
}
