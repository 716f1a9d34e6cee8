// Translates places between a notebook's file, its cells, and the programs that the rules read.
import { Lines, type Position } from "../base/lines";
import type { Location } from "../base/text";
import { positionOnDisk } from "../documents/notebooks/jupyter";
import { isJupyter, writtenPath } from "../documents/notebooks/notebook";
import type { CellSpan, Program } from "../documents/notebooks/program";
import { linesOf } from "./lines";
import { notebookOf, type SourceFile, type Workspace } from "./workspace";

/** Returns the notebook that a program is made from. Any other file is its own written file. */
export function writtenFileOf(file: SourceFile): SourceFile {
  const path = writtenPath(file.path);
  return (path === file.path ? undefined : file.workspace.file(path)) ?? file;
}

/** Returns the files that the rules read for a written file: its programs, or else itself. */
export function checkedFilesOf(file: SourceFile): SourceFile[] {
  const programs = notebookOf(file)?.programs;
  return programs
    ? [...programs.keys()].flatMap((path) => file.workspace.file(path) ?? [])
    : [file];
}

export function programAt(workspace: Workspace, path: string): Program | undefined {
  const written = writtenPath(path);
  const file = written === path ? undefined : workspace.file(written);
  return file && notebookOf(file)?.programs.get(path);
}

/**
 * Returns where a place is written. For code that a program has and no cell does, such as the
 * definition of `spark`, this is the start of the notebook.
 */
export function writtenAt(workspace: Workspace, at: Location): Location {
  const program = programAt(workspace, at.file);
  if (!program) return at;
  const span = program.cellSpanOf(at);
  return span?.cell.source.locate(span) ?? { file: writtenPath(at.file), start: 0, end: 0 };
}

/** Returns the cell that holds a place in a notebook's file, and the place in that cell's source. */
export function cellSpanAt(workspace: Workspace, at: Location): CellSpan | undefined {
  const file = workspace.file(at.file);
  for (const cell of (file && notebookOf(file)?.cells) ?? []) {
    const start = cell.source.offsetAt(at.file, at.start);
    if (start === undefined) continue;
    return { cell, start, end: cell.source.offsetAt(at.file, at.end) ?? start };
  }
  return undefined;
}

/** Returns where the rules read a written place. Prose and magics are read nowhere. */
export function checkedAt(workspace: Workspace, at: Location): Location | undefined {
  const file = workspace.file(at.file);
  const notebook = file && notebookOf(file);
  if (!notebook) return at;
  const span = cellSpanAt(workspace, at);
  if (!span) return undefined;
  for (const [path, program] of notebook.programs) {
    const start = program.offsetOf(span.cell, span.start);
    if (start !== undefined)
      return { file: path, start, end: program.offsetOf(span.cell, span.end) ?? start };
  }
  return undefined;
}

/** Returns the position of an offset in the file as it is saved, with a notebook's outputs. */
export function savedPosition(file: SourceFile, offset: number): Position {
  const lines = linesOf(file);
  return isJupyter(file.path) ? positionOnDisk(lines, offset) : lines.position(offset);
}

export function positionInCell({ cell, start }: CellSpan): Position {
  return new Lines(cell.source.text).position(start);
}
