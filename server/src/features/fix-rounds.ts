// Applies fixes until none is left, for `check --fix` and for fixing on save.
import { posix } from "node:path";
import type { Edit, Fix } from "../fixes/fix";
import { isGenerated } from "../project/paths";
import type { SourceFile, Workspace } from "../project/workspace";
import { applyEdits, composeEdits } from "./edits";
import { type Finding, findings } from "./findings";

/** Fixes that touch one place, such as the imports of a file, take a round each. */
const MAX_ROUNDS = 200;

/** Picks the fix that is applied when nobody chooses. */
export function automaticFix(fixes: readonly Fix[], unsafeToo: boolean): Fix | undefined {
  return fixes.find(({ safe, manual }) => !manual && (safe || unsafeToo));
}

/** Returns why an edit may not be made without the user seeing it, if there is a reason. */
export function obstacleTo({ file, text }: Edit): string | undefined {
  if (isGenerated(file)) return "the build generates it";
  return text.includes("\uFFFD") ? "it would rewrite text that is not UTF-8" : undefined;
}

/**
 * Two insertions at one offset conflict too: they are often the same import or member. So do two
 * new files of one name, since the second fix may be able to use the first one's class.
 */
function conflict(a: Edit, b: Edit): boolean {
  if (a.create && b.create) return posix.basename(a.file) === posix.basename(b.file);
  return a.file === b.file && a.start <= b.end && b.start <= a.end;
}

/**
 * Applies to the workspace the edits for each finding, and returns the number of fixes.
 * `beforeRound` gets the edits of each round while the texts are still those that they are for.
 */
export function fixInRounds(
  workspace: Workspace,
  find: () => readonly Finding[],
  editsFor: (finding: Finding) => readonly Edit[],
  beforeRound: (edits: readonly Edit[]) => void,
): number {
  let fixes = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const taken: Edit[] = [];
    for (const finding of find()) {
      const edits = editsFor(finding);
      if (edits.some((edit) => taken.some((other) => conflict(edit, other)))) continue;
      if (edits.length > 0) fixes++;
      taken.push(...edits);
    }
    if (taken.length === 0) return fixes;
    beforeRound(taken);
    applyEdits(workspace, taken);
  }
  throw new Error(`the fixes did not settle in ${MAX_ROUNDS} rounds, so no file was changed`);
}

/**
 * Returns the edits that all safe fixes make to a file, and leaves the workspace as it was. A fix
 * that reaches another file is left out: saving one file would write only half of it.
 */
export function safeEditsOf(file: SourceFile, isWanted: (finding: Finding) => boolean): Edit[] {
  const { workspace, path, text } = file;
  const find = (): Finding[] =>
    findings(workspace).filter((finding) => finding.at.file === path && isWanted(finding));
  const staysInFile = (edit: Edit): boolean =>
    edit.file === path && !edit.renameTo && !obstacleTo(edit);
  const editsFor = (finding: Finding): readonly Edit[] => {
    const edits = automaticFix(finding.fixes(), false)?.edits() ?? [];
    return edits.every(staysInFile) ? edits : [];
  };
  let all: Edit[] = [];
  try {
    fixInRounds(workspace, find, editsFor, (edits) => (all = composeEdits(all, file.text, edits)));
  } finally {
    if (file.text !== text) workspace.setFile(path, text);
  }
  return all;
}
