// Parses Python so that all valid code is read, and broken code loses only its own statement.
// The grammar takes a line inside brackets that is indented less than its block for the end of the
// block, and an unclosed bracket makes it misread the rest of the file.
import type { Span } from "../../base/text";
import type { Cst, Parse } from "../cst";
import { lex } from "../lexer";

export interface PythonTree {
  readonly root: Cst;
  /** The statements that have a syntax error. The tree has a placeholder for each. */
  readonly lost: readonly Span[];
}

/** What has to stand before and after a line, by its first word, so that it parses alone. */
const CONTEXTS: readonly (readonly [RegExp, string, string])[] = [
  [/^(?:elif|else)\b/, "if _: _\n", ""],
  [/^(?:except|finally)\b/, "try: _\n", ""],
  [/^try\b/, "", "\nfinally: _"],
  [/^@/, "", "\ndef _(): _"],
];

/** The placeholder of a broken line that opens a block keeps the kind of that block. */
const HEADERS: readonly (readonly [RegExp, string])[] = [
  [/^(?:async\s+)?def\b/, "def _():"],
  [/^class\b/, "class _:"],
  [/^elif\b/, "elif _:"],
  [/^except\b/, "except:"],
  [/^/, "if _:"],
];

export function parsePython(parse: Parse, written: string): PythonTree {
  // Python ends a line at a lone CR, and the grammar does not.
  const text = written.replace(/\r(?!\n)/g, "\n");
  const plain = parse("python", text);
  const tokens = lex("python", text);
  const code = overwritten(text.replace(/^\uFEFF/, "\n"), tokens.comments(), blank);
  const outline = overwritten(code, tokens.strings(), (span) => "_".repeat(span.end - span.start));
  const lines = logicalLines(outline);
  // The grammar sees no error in a line that ends too early, and joins it with the next one.
  const isUnfinished = lines.some(({ end }) => /[\w)\]]\.$|=$/.test(outline.slice(end - 2, end)));
  if (!plain.hasError && !isUnfinished) return { root: plain.root, lost: [] };

  const breaks = lines.flatMap((line) => lineBreaksIn(outline, line));
  const joined = overwritten(code, breaks, blank);
  const second = parse("python", joined);
  if (!second.hasError && !isUnfinished) return { root: second.root, lost: [] };

  const broken = lines.flatMap((line, i) => {
    const source = joined.slice(line.start, line.end);
    if (parsesAlone(parse, source)) return [];
    const opensBlock = (lines[i + 1]?.indent ?? 0) > line.indent;
    const header = opensBlock ? HEADERS.find(([start]) => start.test(source))?.[1] : "_";
    return [{ ...line, placeholder: header && header.length <= source.length ? header : "" }];
  });
  const repaired = overwritten(joined, broken, ({ start, end, placeholder }) =>
    placeholder.padEnd(end - start),
  );
  const lost = broken.map(({ start, end }) => ({ start, end }));
  return { root: parse("python", repaired).root, lost };
}

function parsesAlone(parse: Parse, line: string): boolean {
  const isHeader = line.endsWith(":");
  const [, before = "", after = ""] = CONTEXTS.find(([start]) => start.test(line)) ?? [];
  const whole = `${line}${isHeader ? " _" : ""}`;
  const readings = [`${before}${whole}${after}\n`];
  // These two words are keywords only where they open a block.
  if (/^match\b/.test(line) && isHeader) readings.push(`${line}\n case _: _\n`);
  if (/^case\b/.test(line)) readings.push(`match _:\n ${whole}\n`);
  return readings.some((reading) => !parse("python", reading, () => true).hasError);
}

function blank({ start, end }: Span): string {
  return " ".repeat(end - start);
}

/** Replaces each span by a text of the same length. A span inside another is passed over. */
function overwritten<T extends Span>(
  text: string,
  spans: readonly T[],
  replacement: (span: T) => string,
): string {
  let [result, offset] = ["", 0];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.start < offset) continue;
    result += text.slice(offset, span.start) + replacement(span);
    offset = span.end;
  }
  return result + text.slice(offset);
}

function lineBreaksIn(outline: string, { start, end }: Span): Span[] {
  return Array.from(outline.slice(start, end).matchAll(/\\?\r?\n/g), (match) => ({
    start: start + match.index,
    end: start + match.index + match[0].length,
  }));
}

/** Returns, for the offset of each opening bracket, that of its partner, or -1 if it has none. */
function bracketPairs(outline: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  // No bracket stays open across a line that starts with one of these keywords.
  const marks = /[()[\]{}]|^[ \t]*(?:def|class|import|return|while|with|try|except|elif)\b/gm;
  for (const { 0: mark, index } of outline.matchAll(marks)) {
    if (mark.length > 1) open.length = 0;
    else if ("([{".includes(mark)) {
      open.push(index);
      pairs.set(index, -1);
    } else if (open.length > 0) pairs.set(open.pop() ?? 0, index);
  }
  return pairs;
}

interface LogicalLine extends Span {
  readonly indent: number;
}

/** A bracket that is never closed continues its line only while the next ones are indented more. */
function logicalLines(outline: string): LogicalLine[] {
  const pairs = bracketPairs(outline);
  const lines: LogicalLine[] = [];
  let [closedAt, isUnclosed, hasBackslash] = [-1, false, false];
  for (const { 0: row, 1: margin = "", index } of outline.matchAll(/^([ \t\f]*)\S.*/gm)) {
    const [start, end] = [index + margin.length, index + row.trimEnd().length];
    const last = lines.at(-1);
    const hangs: boolean =
      isUnclosed &&
      last !== undefined &&
      margin.length > last.indent &&
      outline[last.end - 1] !== ":";
    if (last && (hasBackslash || closedAt >= start || hangs)) {
      lines[lines.length - 1] = { ...last, end };
    } else {
      lines.push({ start, end, indent: margin.length });
      isUnclosed = false;
    }
    for (const bracket of row.matchAll(/[([{]/g)) {
      const partner = pairs.get(index + bracket.index) ?? -1;
      closedAt = Math.max(closedAt, partner);
      isUnclosed ||= partner < 0;
    }
    hasBackslash = outline[end - 1] === "\\";
  }
  return lines;
}
