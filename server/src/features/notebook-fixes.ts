// Turns the edits that a rule makes to a notebook's program into edits of the notebook itself.
import type { Location } from "../base/text";
import type { CodeCell } from "../documents/notebooks/cells";
import { isProgramPath } from "../documents/notebooks/notebook";
import { namesFrame } from "../documents/notebooks/scala-frame";
import type { Edit, Fix } from "../fixes/fix";
import { programAt } from "../project/notebooks";
import { IGNORE } from "../project/suppressions";
import type { Workspace } from "../project/workspace";

/** Lines that do their work at the top of any cell: imports, and a whole file's suppression. */
const MOVABLE = new RegExp(
  String.raw`^\s*(?:(?:(?:from \S+ )?import |(?:#|//|--) ${IGNORE}-file ).*(?:\r?\n\s*|$))+$`,
);

function editInCell(workspace: Workspace, edit: Edit, cell: CodeCell): Edit | undefined {
  const program = programAt(workspace, edit.file);
  if (!program || edit.renameTo) return undefined;
  const inPlace = program.editedSpan(edit, edit.text);
  const eol = cell.source.text.includes("\r\n") ? "\r\n" : "\n";
  const lines = (text: string): string => text.replace(/\r?\n/g, eol);
  if (inPlace?.cell === cell) return cell.source.edit(inPlace, lines(edit.text));
  const top = program.startOf(cell);
  if (top === undefined || edit.start < edit.end || !MOVABLE.test(edit.text)) return undefined;
  const text = `${edit.text.trim()}\n`;
  const moved = program.editedSpan({ start: top, end: top }, text);
  return moved?.cell === cell ? cell.source.edit(moved, lines(text)) : undefined;
}

/**
 * Returns a fix as it applies to the written files. In a notebook, a fix changes only the cell of
 * its finding, or only files that are no notebooks. Any other is withheld.
 */
export function writtenFix(workspace: Workspace, fix: Fix, at: Location): Fix[] {
  const touchesNotebook = (edits: readonly Edit[]): boolean =>
    edits.some(({ file }) => isProgramPath(file));
  if (!workspace.hasNotebooks()) return [fix];
  const edits = fix.edits();
  if (edits.some(({ text }) => namesFrame(text))) return [];
  if (!touchesNotebook(edits)) {
    // A new class could not name what the notebook defines.
    const addsCode = edits.some(({ create, file }) => create && !file.endsWith(".json"));
    return addsCode && isProgramPath(at.file) ? [] : [fix];
  }
  const cell = programAt(workspace, at.file)?.cellSpanOf(at)?.cell;
  const written = edits.flatMap((edit) => (cell && editInCell(workspace, edit, cell)) ?? []);
  return written.length === edits.length ? [{ ...fix, edits: () => written }] : [];
}
