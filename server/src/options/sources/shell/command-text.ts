// The text that commands are read from, with the way back to the file that holds it.
import type { Span } from "../../../base/text";
import type { Fragment } from "../../../documents/fragment";
import type { SourceFile } from "../../../project/workspace";
import type { Change } from "../../setting";

export interface TextChange extends Span {
  readonly text: string;
}

export interface CommandText {
  readonly file: SourceFile;
  readonly text: string;
  /** Who cuts the text into words: a shell, or its author. */
  readonly syntax: "shell" | "list";
  /** Returns where a span of the text is written, if that is in the file. */
  inFile(span: Span): Span | undefined;
  /** Replaces some spans of the text: all of them, or none. */
  change(...edits: readonly TextChange[]): Change;
}

export function scriptText(file: SourceFile): CommandText {
  return {
    file,
    text: file.text,
    syntax: "shell",
    inFile: ({ start, end }) => ({ start, end }),
    change: (...edits) =>
      edits.map(({ start, end, text }) => ({ file: file.path, start, end, text })),
  };
}

export function fragmentText(
  file: SourceFile,
  fragment: Fragment,
  syntax: CommandText["syntax"],
): CommandText {
  return {
    file,
    text: fragment.text,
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
