import { lineEnd, lineEnding, lineStart, startsLine } from "../base/layout";
import type { Span } from "../base/text";
import type { ClassSource } from "../semantic/symbols/symbols";
import type { Edit } from "./fix";
import { importLine, mentions } from "./java-editor";

/**
 * Moves a top-level class to a new file, with its comments and the imports that it needs, and with
 * `edits` made to both files.
 */
export function moveToOwnFile(source: ClassSource, path: string, edits: readonly Edit[]): Edit[] {
  const { text, facts, path: file } = source.unit;
  const eol = lineEnding(text);
  const own = edits.filter((edit) => edit.file === file);
  const edited = (from: number, to: number, among = own): string => {
    const ordered = among
      .filter(({ start, end }) => from <= start && end <= to)
      .sort((a, b) => a.start - b.start || a.end - b.end);
    const parts = ordered.map(
      (edit, i) => text.slice(ordered[i - 1]?.end ?? from, edit.start) + edit.text,
    );
    return parts.join("") + text.slice(ordered.at(-1)?.end ?? from, to);
  };
  const first = lineStart(text, 1);
  const lastOfHeader = facts.imports.at(-1) ?? facts.packageSpan;
  const headerEnd = lastOfHeader
    ? Math.max(lastOfHeader.end, importLine(text, lastOfHeader).end)
    : first;
  const { start, end } = withComments(source, headerEnd);
  const inHeader = own.filter(
    (edit) => edit.end <= headerEnd && !(edit.start === start && !edit.text.startsWith("import ")),
  );
  const inBody = own.filter((edit) => !inHeader.includes(edit));
  const moved = edited(start, end, inBody);
  const outside = inBody.filter((edit) => edit.end < start || edit.start > end);
  const [before, after] = [edited(headerEnd, start, outside), edited(end, text.length, outside)];
  const staying =
    before.trim() === ""
      ? before + after.trimStart()
      : /^[ \t]*[^\s]/.test(after)
        ? before + after
        : before.trimEnd() + after;
  // An import that only the other file needs is left out. The header is text by now, since the
  // edits may add imports to it.
  const headerFor = (code: string, other: string, keepsUnused: boolean): string =>
    edited(first, headerEnd, inHeader).replace(
      /^import [\w .$]*\.([\w$]+);[ \t]*(?:\r\n?|\n|$)/gm,
      (line, name: string) =>
        mentions(code, name) || (keepsUnused && !mentions(other, name)) ? line : "",
    );
  const header = headerFor(moved, staying, false)
    .replace(/(\r\n|\n){3,}/g, "$1$1")
    .trim();
  const kept = headerFor(staying, moved, true);
  return [
    ...edits.filter((edit) => edit.file !== file),
    // One edit of all the text, so that no other fix counts on an import that this one takes away.
    {
      file,
      start: first,
      end: text.length,
      text: kept + (kept.endsWith(eol + eol) ? staying.trimStart() : staying),
    },
    {
      file: path,
      start: 0,
      end: 0,
      create: true,
      text: (header && header + eol + eol) + moved + eol,
    },
  ];
}

/**
 * The span of a class with the comments on the lines right above it, and the one after its closing
 * brace.
 */
function withComments(
  { unit: { text, facts }, declaration }: ClassSource,
  headerEnd: number,
): Span {
  const previousEnd =
    facts.classes.findLast(({ end }) => end <= declaration.start)?.end ?? headerEnd;
  // Between two declarations there is nothing but comments.
  const comments = [
    ...text.slice(previousEnd, declaration.start).matchAll(/\/\/[^\r\n]*|\/\*[^]*?\*\//g),
  ];
  let { start } = declaration;
  for (const { index, 0: comment } of comments.toReversed()) {
    const at = previousEnd + index;
    const gap = text.slice(at + comment.length, start);
    if (
      !startsLine(text, at) ||
      (/\n\s*\n/.test(gap) && !(comment.startsWith("/**") && start === declaration.start))
    )
      break;
    start = at;
  }
  const rest = text.slice(declaration.end, lineEnd(text, declaration.end));
  return { start, end: declaration.end + (/^\s*\/\//.test(rest) ? rest.length : 0) };
}
