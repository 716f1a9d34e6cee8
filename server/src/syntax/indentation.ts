// The statements and members of a text as its indentation shows them. This holds for broken code
// too, whose brackets cannot be trusted.
import type { Span } from "../base/text";
import { outdentOf } from "../documents/notebooks/scala-frame";
import { type JvmLanguage, lex } from "./lexer";

/** A line with code. The span leaves out the blanks and comments at both ends. */
export interface Line extends Span {
  readonly indent: number;
  readonly code: string;
}

/** The lines of a statement, a member or a block. There is at least one. */
export type IndentedLines = readonly Line[];

/** A string that runs over several lines counts as part of its first one. */
export function linesOfCode(language: JvmLanguage, text: string): Line[] {
  const tokens = lex(language, text);
  const masks = [
    ...tokens.comments().map((span) => ({ ...span, character: " " })),
    ...tokens.strings().map((span) => ({ ...span, character: '"' })),
  ].sort((a, b) => a.start - b.start);
  let masked = "";
  for (const { start, end, character } of masks) {
    if (start < masked.length) continue;
    const hidden = text
      .slice(start, end)
      .replace(character === " " ? /[^\r\n]/g : /[^]/g, character);
    masked += text.slice(masked.length, start) + hidden;
  }
  masked += text.slice(masked.length);
  return Array.from(masked.matchAll(/^.+/gm)).flatMap(({ 0: line, index }) => {
    const code = line.trim();
    if (code === "") return [];
    const start = index + line.length - line.trimStart().length;
    const margin = text.slice(index, start).replace("\ufeff", "");
    const indent = margin.search(/\S|$/) - outdentOf(margin);
    return { start, end: start + code.length, indent, code };
  });
}

export function spanOfLines(lines: IndentedLines): Span {
  return { start: lines[0]?.start ?? 0, end: lines.at(-1)?.end ?? 0 };
}

const CONTINUES = /^(?:[.{})\]]|(?:else|catch|finally|extends|implements|throws|yield|end)\b)/;
const LONE_ANNOTATION = /^@[\w.]+(?:\((?:.*[(),])?)?$/;

/** Splits a block into its statements or members. */
export function statementsOf(block: IndentedLines): IndentedLines[] {
  const margin = block[0]?.indent ?? 0;
  const statements: Line[][] = [];
  let isAnnotated = false;
  for (const line of block) {
    const isDeeper = line.indent > margin;
    const current = statements.at(-1);
    if (current && (isDeeper || isAnnotated || CONTINUES.test(line.code))) current.push(line);
    else statements.push([line]);
    if (!isDeeper && !line.code.startsWith(")")) isAnnotated = LONE_ANNOTATION.test(line.code);
  }
  return statements;
}

const OPENS_BLOCK: Record<JvmLanguage, RegExp> = {
  java: /\{$/,
  scala: /(?:[{=:]|=>|\b(?:then|else|do|try|match|with))$/,
};

/** Returns the outermost blocks that are nested in a statement or a member. */
export function blocksOf(language: JvmLanguage, statement: IndentedLines): IndentedLines[] {
  const margin = statement[0]?.indent ?? 0;
  const blocks: Line[][] = [];
  let open: Line[] | undefined;
  for (const [i, line] of statement.entries()) {
    if (open && line.indent >= (open[0]?.indent ?? 0)) open.push(line);
    else if (line.indent > margin && OPENS_BLOCK[language].test(statement[i - 1]?.code ?? ""))
      blocks.push((open = [line]));
    else open = undefined;
  }
  return blocks;
}
