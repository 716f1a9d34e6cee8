// The lines that follow a command with `<<`.
import type { Span } from "../../base/text";
import type { Command } from "./words";

export interface HereDocument extends Span {
  /** The delimiter has no quotes, so the shell expands variables and escapes in the lines. */
  readonly expands: boolean;
}

const REST_OF_LINE = /(?:\\\r?\n|[^\n])*\n/y;

/** Returns undefined for a command without one, and for one that is not closed yet. */
export function hereDocumentOf(text: string, command: Command): HereDocument | undefined {
  const opener = command.redirections.find(({ operator }) => /^<<-?$/.test(operator))?.target;
  REST_OF_LINE.lastIndex = command.end;
  if (!opener || !/^[\w-]+$/.test(opener.text) || !REST_OF_LINE.test(text)) return undefined;
  const start = REST_OF_LINE.lastIndex;
  const closer = new RegExp(String.raw`^[ \t]*${opener.text}[ \t]*(?=\)|$)`, "gm");
  closer.lastIndex = start;
  const end = closer.exec(text)?.index;
  const expands = opener.end - opener.start === opener.text.length;
  return end === undefined ? undefined : { start, end, expands };
}
