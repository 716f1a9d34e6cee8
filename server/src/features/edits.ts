import { addTo } from "../base/memo";
import type { Edit } from "../fixes/fix";
import type { Workspace } from "../project/workspace";

function inOrder<T extends Edit>(edits: readonly T[]): T[] {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/**
 * Groups edits by file, in the order of the text. Insertions at one offset keep the order given.
 */
export function editsByFile(edits: readonly Edit[]): Map<string, Edit[]> {
  const byFile = new Map<string, Edit[]>();
  for (const edit of inOrder(edits)) addTo(byFile, edit.file, edit);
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

/**
 * Joins two rounds of edits to one file into edits of its first text. `earlier` are in order and
 * gave the text `between`, which `later` are for.
 */
export function composeEdits(
  earlier: readonly Edit[],
  between: string,
  later: readonly Edit[],
): Edit[] {
  // In `between`, an earlier edit is one that changes nothing.
  let shift = 0;
  const made = earlier.map((edit) => {
    const start = edit.start + shift;
    const growth = edit.text.length - (edit.end - edit.start);
    shift += growth;
    return { ...edit, start, end: start + edit.text.length, growth, isMade: true };
  });
  const parts = inOrder([...made, ...later.map((edit) => ({ ...edit, growth: 0, isMade: false }))]);
  const runs: { file: string; start: number; end: number; parts: typeof parts }[] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last && part.start <= last.end) {
      last.end = Math.max(last.end, part.end);
      last.parts.push(part);
    } else runs.push({ file: part.file, start: part.start, end: part.end, parts: [part] });
  }
  let grown = 0;
  return runs.map(({ file, start, end, parts: own }) => {
    const grownBefore = grown;
    for (const { growth } of own) grown += growth;
    const pending = own.filter(({ isMade }) => !isMade);
    const text = editedText(between.slice(0, end), pending).slice(start);
    return { file, start: start - grownBefore, end: end - grown, text };
  });
}
