// A notebook is checked as up to three programs, one for each language among its cells. A program
// is a source file like any other, with a path beside the notebook's that exists on no disk.
import { createHash } from "node:crypto";
import { addTo } from "../../base/memo";
import { formatOf } from "../kinds";
import { type CellLanguage, type CellList, languageNamed } from "./cells";
import { hasDatabricksHeader, readDatabricksSource } from "./databricks";
import { readJupyter } from "./jupyter";
import { codeOf } from "./magics";
import { type CellWithCode, Program } from "./program";

export interface Notebook extends Omit<CellList, "dialect"> {
  /** The keys are the programs' paths. */
  readonly programs: ReadonlyMap<string, Program>;
  /** Why the notebook could not be read, if so. */
  readonly damage?: string;
}

const SUFFIXES: Record<CellLanguage, string> = {
  python: "#cells.py",
  scala: "#cells.scala",
  sql: "#cells.sql",
};
const SUFFIX = /(?<=\.(?:ipynb|py|scala|sql))#cells\.(?:py|scala|sql)\b/g;

/** Returns the paths that a notebook's programs would have. */
export function programPathsOf(notebook: string): string[] {
  return Object.values(SUFFIXES).map((suffix) => notebook + suffix);
}

/** Puts a notebook's path in place of its program's, in a path or in a message. */
export function writtenPath(text: string): string {
  return text.includes("#cells.") ? text.replace(SUFFIX, "") : text;
}

export function isProgramPath(path: string): boolean {
  return writtenPath(path) !== path;
}

export function isJupyter(path: string): boolean {
  return path.endsWith(".ipynb");
}

export function isNotebook(path: string, text: string): boolean {
  return isJupyter(path) || (hasDatabricksHeader(text) && /\.(?:py|scala|sql)$/.test(path));
}

function cellsIn(path: string, text: string): CellList {
  const language = languageNamed(formatOf(path) ?? "");
  return language ? readDatabricksSource(path, text, language) : readJupyter(path, text);
}

export function readNotebook(path: string, text: string): Notebook {
  let list: CellList;
  try {
    list = cellsIn(path, text);
  } catch (error) {
    return { cells: [], programs: new Map(), damage: (error as Error).message };
  }
  const { cells, dialect } = list;
  const byLanguage = new Map<CellLanguage, CellWithCode[]>();
  for (const cell of cells) {
    const code = codeOf(cell, dialect);
    if (code) addTo(byLanguage, code.language, { cell, code });
  }
  const id = createHash("sha256").update(path).digest("hex").slice(0, 8);
  const programs = Array.from(
    byLanguage,
    ([language, own]) =>
      [path + SUFFIXES[language], new Program(language, own, dialect, id)] as const,
  );
  return { ...list, programs: new Map(programs) };
}
