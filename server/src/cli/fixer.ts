import { posix } from "node:path";
import type { Edit, Fix } from "../fixes/fix";
import { Drafts } from "../host/drafts";
import { reasonOf } from "../host/text";
import { applyEdits, editsByFile } from "../features/edits";
import type { Finding } from "../features/findings";
import { isGenerated } from "../project/paths";
import type { Workspace } from "../project/workspace";
import { fixesOf } from "./diagnostics";
import { shownPath } from "./terminal";

/** Fixes that touch one place, such as the imports of a file, take a round each. */
const MAX_ROUNDS = 200;

export interface Fixed {
  readonly fixes: number;
  readonly drafts: Drafts;
  /** Why some fixes were left out. */
  readonly refusals: readonly string[];
}

/**
 * Two insertions at one offset conflict too: they are often the same import or member. So do two
 * new files of one name, since the second fix may be able to use the first one's class.
 */
function conflict(a: Edit, b: Edit): boolean {
  if (a.create && b.create) return posix.basename(a.file) === posix.basename(b.file);
  return a.file === b.file && a.start <= b.end && b.start <= a.end;
}

function admit(drafts: Drafts, edit: Edit): void {
  if (isGenerated(edit.file)) throw new Error("the build generates it");
  drafts.admit(edit);
}

function stage(workspace: Workspace, drafts: Drafts, edits: readonly Edit[]): void {
  for (const [path, own] of editsByFile(edits)) drafts.edit(path, workspace.file(path)?.text, own);
  applyEdits(workspace, edits);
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
  let fixes = 0;

  const editsFor = (finding: Finding, taken: readonly Edit[]): readonly Edit[] => {
    const fix = fixesOf(finding).find(({ safe, manual }) => !manual && (safe || unsafeToo));
    if (!fix) return [];
    let path = finding.at.file;
    try {
      const edits = fix.edits();
      for (const edit of edits) {
        path = edit.file;
        admit(drafts, edit);
      }
      return edits.some((edit) => taken.some((other) => conflict(edit, other))) ? [] : edits;
    } catch (error) {
      refusals.add(`did not apply "${fix.title}" to ${shownPath(path)}: ${reasonOf(error)}`);
      return [];
    }
  };

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const taken: Edit[] = [];
    for (const finding of find()) {
      const edits = editsFor(finding, taken);
      if (edits.length > 0) fixes++;
      taken.push(...edits);
    }
    if (taken.length === 0) return { fixes, drafts, refusals: [...refusals] };
    stage(workspace, drafts, taken);
    for (const { file, renameTo } of taken) if (renameTo) onMove?.(file, renameTo);
  }
  throw new Error(`the fixes did not settle in ${MAX_ROUNDS} rounds, so no file was changed`);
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
    titles.push(fix.title);
  }
  drafts.save();
  return { titles, paths: drafts.paths.sort() };
}
