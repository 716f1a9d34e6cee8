// The cells of a Jupyter notebook, in nbformat 4 or 3.
import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import { Lines, type Position } from "../../base/lines";
import { Fragment, type Piece, type Quoting } from "../fragment";
import { type CellList, type CodeCell, type Dialect, languageNamed } from "./cells";

export const DATABRICKS_METADATA = "application/vnd.databricks.v1+notebook";

/**
 * Returns the JSON that stands in for a value that was not loaded, such as a cell's outputs. It
 * records the line breaks in that value, and the length of its last line.
 */
export function omission(lineBreaks: number, columns: number): string {
  return `"kryolens-omitted:${lineBreaks}:${columns}"`;
}

const OMISSION = /(?<!\\)"kryolens-omitted:(\d+):(\d+)"/g;

/** Returns the position that an offset has in the file on disk, where nothing is omitted. */
export function positionOnDisk(lines: Lines, offset: number): Position {
  const position = lines.position(offset);
  const lineStart = lines.span(position.line).start;
  let { line, column } = position;
  for (const match of lines.text.slice(0, offset).matchAll(OMISSION)) {
    const [lineBreaks, columns] = [Number(match[1]), Number(match[2])];
    line += lineBreaks;
    if (match.index < lineStart) continue;
    if (lineBreaks > 0) column = columns + offset - match.index - match[0].length;
    else column += columns - match[0].length;
  }
  return { line, column };
}

function stringAt(node: Node, ...path: string[]): string | undefined {
  const value: unknown = findNodeAtLocation(node, path)?.value;
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** The strings of a cell's source, or undefined if it has another shape. */
function literalsOf(cell: Node): readonly Node[] | undefined {
  const source = findNodeAtLocation(cell, ["source"]) ?? findNodeAtLocation(cell, ["input"]);
  const literals = source?.type === "array" ? source.children : source ? [source] : [];
  return cell.type === "object" && literals?.every(({ type }) => type === "string")
    ? literals
    : undefined;
}

/** New lines become strings of their own, as Jupyter writes them, if the source is a list. */
function quotingOf(text: string, first: Node): Quoting {
  const list = first.parent?.type === "array" ? first.parent : undefined;
  const lineBreak = list ? `\\n",${text.slice(list.offset + 1, first.offset)}"` : "\\n";
  const escape = (line: string): string => JSON.stringify(line).slice(1, -1);
  return { escape: (source) => source.split("\n").map(escape).join(lineBreak) };
}

function sourceOf(file: string, text: string, literals: readonly Node[]): Fragment {
  const quoting = literals[0] && quotingOf(text, literals[0]);
  const pieces = literals.flatMap(({ offset, length }, i) => {
    const inner = text.slice(offset + 1, offset + length - 1);
    const next = literals[i + 1];
    return Array.from(inner.matchAll(/\\u.{4}|\\.|[^\\]+/g), ({ 0: written, index }): Piece => {
      const start = offset + 1 + index;
      const place = { file, start, end: start + written.length, quoting };
      if (!written.startsWith("\\")) return { kind: "plain", text: written, ...place };
      // A line break reaches into the next string, so that removing a line removes its string.
      const endsString = written === "\\n" && index + written.length === inner.length;
      const end = endsString && next ? next.offset + 1 : place.end;
      return { kind: "escape", text: JSON.parse(`"${written}"`) as string, ...place, end };
    });
  });
  return new Fragment(pieces);
}

function parse(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true });
  } catch (cause) {
    // The parser recurses, and throws only when the stack runs out.
    throw new Error("the notebook is nested too deeply", { cause });
  }
}

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parse(text, errors);
  const [error] = errors;
  if (!error) return root;
  if (/^<{7} /m.test(text)) throw new Error("the notebook holds a merge conflict");
  if (text.startsWith("version https://git-lfs"))
    throw new Error("it is a Git LFS pointer, not the notebook itself");
  const { line } = positionOnDisk(new Lines(text), error.offset);
  throw new Error(`the notebook is not valid JSON at line ${line + 1}`);
}

function dialectOf(root: Node): Dialect {
  if (findNodeAtLocation(root, ["metadata", DATABRICKS_METADATA])) return "databricks";
  const kernel = stringAt(root, "metadata", "kernelspec", "name");
  return kernel?.startsWith("synapse") ? "synapse" : "jupyter";
}

/** Throws, with the reason in one line, if the text is no notebook. An empty file is an empty one. */
export function readJupyter(file: string, text: string): CellList {
  if (text.trim() === "") return { dialect: "jupyter", cells: [] };
  const root = treeOf(text);
  const list =
    root &&
    (findNodeAtLocation(root, ["cells"]) ?? findNodeAtLocation(root, ["worksheets", 0, "cells"]));
  if (!root || list?.type !== "array") throw new Error("the notebook has no list of cells");
  const language =
    stringAt(root, "metadata", DATABRICKS_METADATA, "language") ??
    stringAt(root, "metadata", "language_info", "name") ??
    stringAt(root, "metadata", "kernelspec", "language") ??
    "python";
  const cells = (list.children ?? []).flatMap((cell, i): CodeCell[] => {
    const literals = literalsOf(cell);
    if (!literals) throw new Error(`cell ${i + 1} of the notebook has no text as its source`);
    if (stringAt(cell, "cell_type") !== "code") return [];
    const own = stringAt(cell, "metadata", "vscode", "languageId") ?? stringAt(cell, "language");
    const source = sourceOf(file, text, literals);
    return [{ number: i + 1, source, language: languageNamed(own ?? language) }];
  });
  const isUnread = cells.some((cell) => !cell.language && /\bspark/i.test(cell.source.text));
  return { dialect: dialectOf(root), cells, hasUnreadCode: isUnread && !languageNamed(language) };
}
