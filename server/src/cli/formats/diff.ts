// Changes to files as a unified diff in git's form, which can also create and rename.
import { existsSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { formatPatch, structuredPatch } from "diff";
import { entry } from "../../base/memo";
import type { FileChange } from "../../host/drafts";
import { textToShow } from "../../features/secrets";
import { foldersFrom } from "../../project/paths";
import type { Toolkit } from "../../project/workspace";

/**
 * Git reads the paths of such a diff from the top of the repository, wherever in it `git apply`
 * runs.
 */
function nameOf(path: string): string {
  const top = [...foldersFrom(path)].find((folder) => existsSync(join(folder, ".git")));
  return relative(top ?? process.cwd(), path).replaceAll(sep, "/");
}

const CONTEXT_LINES = 3;

export interface Diff {
  readonly bytes: Buffer;
  /** The files whose changes show asterisks in place of a secret, so that git refuses the diff. */
  readonly redacted: readonly string[];
}

/** `show` gives the text to print for a file's text. */
function patchOf(
  { source, target, original, bytes }: FileChange,
  context: number,
  show = (text: string) => text,
): string {
  // A fix writes through a link.
  const inPlace =
    original && source === target ? realpathSync(source).replaceAll(sep, "/") : undefined;
  const from = original ? `a/${nameOf(inPlace ?? source)}` : "/dev/null";
  // Latin-1 carries every byte through unchanged, whatever the file's encoding.
  const [before, after] = [original?.toString("latin1") ?? "", bytes.toString("latin1")];
  if (inPlace && before === after) return "";
  const to = `b/${nameOf(inPlace ?? target)}`;
  const patch = structuredPatch(from, to, show(before), show(after), undefined, undefined, {
    context,
  });
  return formatPatch({
    ...patch,
    isGit: true,
    isCreate: !original,
    isRename: original && !inPlace,
  });
}

const WORD = /\w+/g;

/**
 * The words of a text's secrets. A fix may move some of them to a line where they no longer look
 * like one.
 */
function hiddenWords(text: string, hide: (text: string) => string): Set<string> {
  const shown = hide(text);
  return new Set(
    [...text.matchAll(WORD)].filter(({ index }) => shown[index] === "*").map(([word]) => word),
  );
}

/** Shows fewer lines around a change where that keeps a secret out. Git needs at least one. */
function patchWithoutSecrets(
  change: FileChange,
  hide: (text: string) => string,
): { text: string; isRedacted: boolean } {
  for (let context = CONTEXT_LINES; context >= 1; context--) {
    const text = patchOf(change, context, hide);
    if (text === patchOf(change, context)) return { text, isRedacted: false };
  }
  const moved = hiddenWords(change.original?.toString("latin1") ?? "", hide);
  const hideMoved = (line: string): string =>
    line.replace(WORD, (word) => (moved.has(word) ? "*".repeat(word.length) : word));
  return {
    text: patchOf(change, CONTEXT_LINES, hide).replace(/^\+(?!\+\+ ).*/gm, hideMoved),
    isRedacted: true,
  };
}

export function unifiedDiff(toolkit: Toolkit, changes: readonly FileChange[]): Diff {
  const patches = changes
    .toSorted((a, b) => (a.target < b.target ? -1 : 1))
    .map((change) => {
      const shown = new Map<string, string>();
      const hide = (text: string): string =>
        entry(shown, text, () => textToShow(toolkit, change.target, text));
      return { path: change.target, ...patchWithoutSecrets(change, hide) };
    });
  return {
    bytes: Buffer.from(patches.map(({ text }) => text).join(""), "latin1"),
    redacted: patches.filter(({ isRedacted }) => isRedacted).map(({ path }) => path),
  };
}
