// The `kryolens-ignore` comments of a file. They are read from its text, so that they work in every
// language.
import type { Lines } from "../base/lines";
import { memo } from "../base/memo";
import type { Span } from "../base/text";
import { linesOf } from "./lines";
import { checkedFilesOf, writtenFileOf } from "./notebooks";
import { filesWhereText } from "./assumption";
import { mayAddressKryolens } from "./words";
import type { SourceFile } from "./workspace";

export const IGNORE = "kryolens-ignore";

export interface Suppression {
  readonly wholeFile: boolean;
  readonly line: number;
  /** Nothing but the comment is on its line, so it speaks of what follows. */
  readonly alone: boolean;
  /** The word `kryolens-ignore` or `kryolens-ignore-file`. */
  readonly marker: Span;
  /** With `kryolens-ignore[word]`, only a line that holds this word is silenced. */
  readonly word: string | undefined;
  readonly rules: readonly (Span & { readonly id: string })[];
}

const RULE_ID = /[a-z\d]+(?:[-/][a-z\d]+)*/gi;
const WORD = /\w+(?:[.-]\w+)*/g;
const MARKER = new RegExp(
  String.raw`(${IGNORE}(-file)?)(?![\w-])(?:\[(${WORD.source})\])?:?[ \t]*(${RULE_ID.source}(?:[ \t]*,[ \t]*${RULE_ID.source})*)?`,
  "dg",
);
const IN_COMMENT = /\/\/|\/\*|#|--|^\s*[*!]/;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|[*#!]|--\s|--$|--kryolens|<!--)/;

export function suppressionsOf(file: SourceFile): readonly Suppression[] {
  return mayAddressKryolens(file) ? readSuppressions(file) : [];
}

const readSuppressions = memo((file: SourceFile): Suppression[] => {
  const lines = linesOf(file);
  return [...file.text.matchAll(MARKER)].flatMap((match) => {
    const { line, column } = lines.position(match.index);
    const content = lines.content(line);
    if (!IN_COMMENT.test(content.slice(0, column).replace(/"(?:[^"\\]|\\.)*(?:"|$)/g, "")))
      return [];
    const listStart = match.indices?.[4]?.[0] ?? 0;
    const rules = [...(match[4] ?? "").matchAll(RULE_ID)].map(({ 0: id, index }) => {
      return { id: id.toLowerCase(), start: listStart + index, end: listStart + index + id.length };
    });
    const marker = { start: match.index, end: match.index + (match[1] ?? "").length };
    const [wholeFile, word] = [match[2] !== undefined, match[3]];
    return [{ wholeFile, line, alone: isCommentLine(content), marker, word, rules }];
  });
});

export const filesWithSuppressions = filesWhereText((file) => suppressionsOf(file).length > 0);

function isCommentLine(content: string): boolean {
  return COMMENT_LINE.test(content) && !/(?:\*\/|-->)\s*\S/.test(content);
}

export function isSuppressed(file: SourceFile, rule: string, offset: number): boolean {
  return suppressionsAt(file, rule, offset).length > 0;
}

/** The comments that silence a rule's finding. */
export function suppressionsAt(file: SourceFile, rule: string, offset: number): Suppression[] {
  // A comment for the whole file reaches a notebook's cells in other languages too.
  const elsewhere = checkedFilesOf(writtenFileOf(file))
    .flatMap((each) => (each === file ? [] : suppressionsOf(each)))
    .filter(({ wholeFile }) => wholeFile);
  const naming = [...suppressionsOf(file), ...elsewhere].filter(({ rules }) =>
    rules.some(({ id }) => id === rule),
  );
  if (naming.length === 0) return [];
  const { line } = linesOf(file).position(offset);
  const top = topOfPreamble(linesOf(file), line);
  const reaches = (each: Suppression): boolean =>
    each.wholeFile || each.line === line || (each.alone && each.line >= top && each.line < line);
  const holds = (word: string): boolean => wordsIn(linesOf(file).content(line)).includes(word);
  return naming.filter((each) => reaches(each) && (each.word === undefined || holds(each.word)));
}

/** The words by which a comment can name a line, such as a key, or a flag without its dashes. */
export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The first of the lines that backslashes join to this one. No comment can stand between them. */
export function startOfJoinedLine(lines: Lines, line: number): number {
  while (line > 0 && lines.content(line - 1).endsWith("\\")) line--;
  return line;
}

/** The first line of the comments and annotations that stand directly above a line. */
function topOfPreamble(lines: Lines, line: number): number {
  let top = startOfJoinedLine(lines, line);
  while (top > 0) {
    const start = isCommentLine(lines.content(top - 1))
      ? top - 1
      : startOfAnnotations(lines, top - 1);
    if (start === undefined) break;
    top = start;
  }
  return top;
}

const MAX_ANNOTATION_LINES = 100;

/** If line `last` holds only annotations, returns the line where they begin. */
function startOfAnnotations(lines: Lines, last: number): number | undefined {
  let code = "";
  for (let line = last; line >= 0 && last - line < MAX_ANNOTATION_LINES; line--) {
    code =
      lines.content(line).replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|\/\/.*|\/\*.*?\*\//g, "") +
      code;
    for (let before = ""; before !== code;)
      [before, code] = [code, code.replace(/\([^()]*\)/g, " ")];
    if (!code.includes(")")) return /^\s*(?:@[\w.]+\s*)+$/.test(code) ? line : undefined;
  }
  return undefined;
}
