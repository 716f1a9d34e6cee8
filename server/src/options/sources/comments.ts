// The comments in a piece of text that an edit is about to replace. The piece starts and ends
// between tokens.
import { indentAt, lineEnd, lineEnding, lineStart, startsLine } from "../../base/layout";
import type { Span } from "../../base/text";
import type { SourceFile } from "../../project/workspace";
import type { Replacement } from "../setting";

/** Each pattern passes over quoted text, and captures a comment. */
const COMMENTS = {
  jvm: /"""[^]*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|(\/\/.*|\/\*[^]*?\*\/)/g,
  python: /"""[^]*?"""|'''[^]*?'''|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|(#.*)/g,
  shell: /"(?:\\[^]|[^"\\])*"|'[^']*'|(?<=[\s`])(#.*)/g,
  sql: /'[^']*'|"[^"]*"|`[^`]*`|(--.*|\/\*[^]*?\*\/)/g,
  xml: /<!\[CDATA\[[^]*?\]\]>|(<!--[^]*?-->)/g,
  yaml: /(?<![^\s[{,])(?:"(?:\\[^]|[^"\\])*"|'[^']*')|(?<!\S)(#.*)/g,
};

export type CommentSyntax = keyof typeof COMMENTS;

export function commentsIn(text: string, { start, end }: Span, syntax: CommentSyntax): string[] {
  return [...text.slice(start, end).matchAll(COMMENTS[syntax])].flatMap(
    ([, comment]) => comment ?? [],
  );
}

/** What users write as a comment after a value, and some loaders take for a part of it. */
const TRAILING_COMMENT = /(?<!\s)\s*(?:#|\s(?:!|\/\/))(.*)/s;

export function withoutTrailingComment(value: string): string {
  return value.replace(TRAILING_COMMENT, "");
}

/** The words of the comment that ends a value, without its sign. Empty where there is none. */
export function trailingComment(value: string): string {
  return TRAILING_COMMENT.exec(value)?.[1]?.trim() ?? "";
}

/** Removes the lines of a span, and leaves `comments` in their place, each on a line of its own. */
export function removeLines(
  { path, text }: SourceFile,
  span: Span,
  comments: readonly string[] = [],
): Replacement[] {
  const last = lineEnd(text, span.end);
  const end = Math.min(last + (text.startsWith("\r\n", last) ? 2 : 1), text.length);
  const kept = comments
    .map((comment) => indentAt(text, span.start) + comment + lineEnding(text))
    .join("");
  return [{ file: path, start: lineStart(text, span.start), end, text: kept }];
}

/**
 * Removes a span, with its lines if nothing but comments shares them. Undefined where a comment in
 * it would be lost.
 */
export function removeSpan(
  file: SourceFile,
  span: Span,
  syntax: CommentSyntax,
): Replacement[] | undefined {
  const { text } = file;
  const rest = { start: span.end, end: lineEnd(text, span.end) };
  const [inside, after] = [commentsIn(text, span, syntax), commentsIn(text, rest, syntax)];
  const endsLine = text.slice(rest.start, rest.end).trim() === after.join(" ").trim();
  if (startsLine(text, span.start) && endsLine)
    return removeLines(file, span, [...inside, ...after]);
  return inside.length > 0
    ? undefined
    : [{ file: file.path, start: span.start, end: span.end, text: "" }];
}
