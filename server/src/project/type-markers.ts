// The comment by which a user asks to have a class checked as a Flink type.
import { filesWhereText } from "./assumption";
import { isCode, tokensOf } from "./identifiers";
import { mayAddressKryolens } from "./words";
import type { SourceFile } from "./workspace";

const MARKER = /\bkryolens-flink-type\b/g;

/** Returns the start of each line that has the marker in a comment. */
export function markedLinesIn(file: SourceFile): number[] {
  if (!isCode(file) || !mayAddressKryolens(file)) return [];
  const { text } = file;
  const offsets = Array.from(text.matchAll(MARKER), ({ index }) => index);
  const comments = tokensOf(file).comments();
  return offsets
    .filter((offset) => comments.some(({ start, end }) => start <= offset && offset < end))
    .map((offset) => text.lastIndexOf("\n", offset) + 1);
}

export const markedFiles = filesWhereText((file) => markedLinesIn(file).length > 0);
