// The cells of a Databricks source file: a Python, Scala or SQL file whose comments divide it.
import { Lines } from "../../base/lines";
import { Fragment, type Piece, type Quoting } from "../fragment";
import type { CellLanguage, CellList, CodeCell } from "./cells";

const HEADER = /^\uFEFF?(#|\/\/|--) Databricks notebook source[ \t]*(?:[\r\n]|$)/;

export function hasDatabricksHeader(text: string): boolean {
  return HEADER.test(text);
}

/** Lines of one cell that follow each other, and either all have the `MAGIC` prefix or all lack it. */
interface Run {
  readonly number: number;
  readonly isMagic: boolean;
  /** Each line's index, and the length of its prefix. */
  readonly lines: (readonly [line: number, prefix: number])[];
}

function runsIn(lines: Lines, comment: string): Run[] {
  const divider = new RegExp(`^${comment} COMMAND -{5,}\\s*$`);
  const magic = new RegExp(`^${comment} MAGIC(?: |$)`);
  const runs: Run[] = [];
  let number = 1;
  for (let line = 1; line < lines.count; line++) {
    const content = lines.content(line);
    if (divider.test(content)) {
      number++;
      continue;
    }
    const prefix = magic.exec(content)?.[0].length ?? 0;
    const last = runs.at(-1)?.number === number ? runs.at(-1) : undefined;
    const isBlank = content.trim() === "";
    if (last && (isBlank || last.isMagic === prefix > 0)) last.lines.push([line, prefix]);
    else if (!isBlank && !content.startsWith(`${comment} DBTITLE `))
      runs.push({ number, isMagic: prefix > 0, lines: [[line, prefix]] });
  }
  return runs;
}

/** A line break and the next line's prefix are one piece, so that an edit keeps them together. */
function sourceOf(file: string, lines: Lines, run: Run, prefix: string): Fragment {
  const quoting: Quoting = { escape: (text) => text.replace(/\r?\n/g, lines.eol + prefix) };
  const pieces: Piece[] = [];
  for (const [line, skipped] of run.lines) {
    const { start: lineStart, end } = lines.span(line);
    const start = lineStart + skipped;
    const before = pieces.at(-1);
    if (before)
      pieces.push({ kind: "escape", text: "\n", file, start: before.end, end: start, quoting });
    pieces.push({ kind: "plain", text: lines.text.slice(start, end), file, start, end, quoting });
  }
  return new Fragment(pieces);
}

export function readDatabricksSource(file: string, text: string, language: CellLanguage): CellList {
  const comment = HEADER.exec(text)?.[1] ?? "#";
  const lines = new Lines(text);
  const cells = runsIn(lines, comment).map((run): CodeCell => {
    const source = sourceOf(file, lines, run, run.isMagic ? `${comment} MAGIC ` : "");
    // Without a magic at their start, such lines are what is left of a cell of prose.
    const isCode = !run.isMagic || /^\s*[%!]/m.test(source.text);
    return { number: run.number, source, language: isCode ? language : undefined };
  });
  return { dialect: "databricks", cells };
}
