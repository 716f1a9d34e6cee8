import type { Edit, Fix } from "../fixes/fix";
import { Drafts } from "../host/drafts";
import { reasonOf } from "../host/text";
import { applyEdits, editsByFile } from "../features/edits";
import type { Finding } from "../features/findings";
import { automaticFix, fixInRounds, obstacleTo } from "../features/fix-rounds";
import type { Workspace } from "../project/workspace";
import { fixesOf } from "./diagnostics";
import { shownPath } from "./terminal";

export interface Fixed {
  readonly fixes: number;
  readonly drafts: Drafts;
  /** Why some fixes were left out. */
  readonly refusals: readonly string[];
}

function admit(drafts: Drafts, edit: Edit): void {
  const obstacle = obstacleTo(edit);
  if (obstacle) throw new Error(obstacle);
  drafts.admit(edit);
}

function stage(workspace: Workspace, drafts: Drafts, edits: readonly Edit[]): void {
  for (const [path, own] of editsByFile(edits)) drafts.edit(path, workspace.file(path)?.text, own);
}

/**
 * Applies fixes to the workspace until there are none left. Nothing is written until the drafts are
 * saved.
 */
export function draftFixes(
  workspace: Workspace,
  find: () => readonly Finding[],
  unsafeToo: boolean,
  onMove?: (from: string, to: string) => void,
): Fixed {
  const drafts = new Drafts();
  const refusals = new Set<string>();

  const editsFor = (finding: Finding): readonly Edit[] => {
    const fix = automaticFix(fixesOf(finding), unsafeToo);
    if (!fix) return [];
    let path = finding.at.file;
    try {
      const edits = fix.edits();
      for (const edit of edits) {
        path = edit.file;
        admit(drafts, edit);
      }
      return edits;
    } catch (error) {
      refusals.add(`did not apply "${fix.title}" to ${shownPath(path)}: ${reasonOf(error)}`);
      return [];
    }
  };

  const fixes = fixInRounds(workspace, find, editsFor, (edits) => {
    stage(workspace, drafts, edits);
    for (const { file, renameTo } of edits) if (renameTo) onMove?.(file, renameTo);
  });
  return { fixes, drafts, refusals: [...refusals] };
}

export interface Applied {
  readonly titles: readonly string[];
  readonly paths: readonly string[];
}

/**
 * Asks for each fix once those before it are made, and then writes the files. If one is refused, it
 * writes nothing.
 */
export function applyInTurn(
  workspace: Workspace,
  steps: readonly (() => Fix | undefined)[],
): Applied {
  const drafts = new Drafts();
  const titles: string[] = [];
  for (const step of steps) {
    const fix = step();
    if (!fix) continue;
    const edits = fix.edits();
    for (const edit of edits) {
      try {
        admit(drafts, edit);
      } catch (error) {
        throw new Error(
          `cannot write ${shownPath(edit.file)}: ${reasonOf(error)}. No file was changed.`,
          { cause: error },
        );
      }
    }
    stage(workspace, drafts, edits);
    applyEdits(workspace, edits);
    titles.push(fix.title);
  }
  drafts.save();
  return { titles, paths: drafts.paths.sort() };
}
