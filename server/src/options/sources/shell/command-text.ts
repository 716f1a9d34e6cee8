// The text that commands are read from, with the way back to the file that holds it.
import type { Span } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { HOLE } from "../../../documents/templates";
import type { SourceFile } from "../../../project/workspace";
import type { HereDocument } from "../../../syntax/bash/here-documents";
import { quoted, UNKNOWN, type Word } from "../../../syntax/bash/words";
import type { Change } from "../../setting";

export interface TextChange extends Span {
  readonly text: string;
}

export interface CommandText {
  readonly file: SourceFile;
  readonly text: string;
  readonly fragment: Fragment;
  readonly isWholeFile: boolean;
  /** Who cuts the text into words: a shell, or its author. */
  readonly syntax: "shell" | "list";
  /** Returns where a span of the text is written, if that is in the file. */
  inFile(span: Span): Span | undefined;
  /** Replaces some spans of the text: all of them, or none. */
  change(...edits: readonly TextChange[]): Change;
}

export function scriptText(file: SourceFile): CommandText {
  const { path, text } = file;
  const quoting = { escape: (written: string) => written };
  const whole = new Fragment([
    { kind: "plain", text, file: path, start: 0, end: text.length, quoting },
  ]);
  return { ...fragmentText(file, whole, "shell"), isWholeFile: true };
}

export function fragmentText(
  file: SourceFile,
  fragment: Fragment,
  syntax: CommandText["syntax"],
): CommandText {
  return {
    file,
    text: fragment.text,
    fragment,
    isWholeFile: false,
    syntax,
    inFile(span) {
      const place = fragment.locate(span);
      return place?.file === file.path ? { start: place.start, end: place.end } : undefined;
    },
    change(...edits) {
      const made = edits.flatMap((edit) => fragment.edit(edit, edit.text) ?? []);
      const isWhole = made.length === edits.length && made.every((edit) => edit.file === file.path);
      return isWhole ? made : undefined;
    },
  };
}

/** Returns the text that a word hands over, with the place of each character. */
export function fragmentOfWord({ fragment, text }: CommandText, word: Word): Fragment {
  const parts: Fragment[] = [];
  const { origins } = word;
  const isAsWritten = (i: number): boolean => {
    const { start = 0, end = 0 } = origins[i] ?? {};
    return end === start + 1 && text[start] === word.text[i];
  };
  for (let i = 0, first = origins[0]; first; first = origins[i]) {
    const { start, end, quote } = first;
    const from = i++;
    if (!isAsWritten(from)) {
      const character = word.text.charAt(from).replace(UNKNOWN, HOLE);
      parts.push(fragment.slice(start, end).standingFor(character).readOnly());
      continue;
    }
    while (isAsWritten(i) && origins[i]?.start === start + i - from) i++;
    parts.push(fragment.slice(start, start + i - from).within((edit) => quoted(edit, quote)));
  }
  return Fragment.join(parts);
}

/** Returns the text that a here-document hands over. */
export function fragmentOfLines({ fragment }: CommandText, lines: HereDocument): Fragment {
  const written = fragment.slice(lines.start, lines.end);
  if (!lines.expands) return written;
  return written
    .within((edit) => (/[$`\\]/.test(edit) ? undefined : edit))
    .replaceAll(/\\[$`\\]|\$(?:\w+|[@*]|\{[^}\n]*\}|\([^)\n]*\))|`[^`\n]*`/g, (found) =>
      found.text.startsWith("\\")
        ? found.standingFor(found.text.slice(1))
        : found.standingFor(HOLE).readOnly(),
    );
}
