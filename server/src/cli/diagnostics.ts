// Findings as the CLI prints them: relative paths, and lines and columns that count from 1.
import { Lines } from "../base/lines";
import type { Location } from "../base/text";
import { isJupyter } from "../documents/notebooks/notebook";
import type { Fix } from "../fixes/fix";
import { reasonOf } from "../host/text";
import type { Severity } from "../rules/rule";
import type { Finding } from "../features/findings";
import { linesToShow } from "../features/secrets";
import {
  cellSpanAt,
  checkedAt,
  positionInCell,
  savedPosition,
  writtenAt,
} from "../project/notebooks";
import type { Workspace } from "../project/workspace";
import { lineHash } from "./formats/line-hash";
import { note, shownPath } from "./terminal";

export interface PrintedPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The column after the last character. */
  readonly endColumn: number;
  /** In a notebook, the cell's number among all cells, and the position in its source. */
  readonly cell?: { readonly number: number; readonly line: number; readonly column: number };
}

/** The first line of a place, without its secrets. The columns are those of that text. */
export interface Excerpt {
  readonly text: string;
  readonly line: number;
  readonly column: number;
  /** This is absent if the place goes on in the next line. */
  readonly endColumn: number | undefined;
}

/** Returns the words that name a place's cell before a message, if it is in a notebook. */
export function cellPrefix({ cell }: PrintedPlace): string {
  return cell ? `cell ${cell.number}, line ${cell.line}: ` : "";
}

export interface Diagnostic extends PrintedPlace {
  readonly severity: Severity;
  readonly rule: string;
  readonly message: string;
  readonly related: readonly (PrintedPlace & { readonly message: string })[];
  readonly fixes: readonly { readonly title: string; readonly safe: boolean }[];
  readonly source: Excerpt;
  /** Identifies the line, even after it has moved. */
  readonly lineHash: () => string;
}

export function placeOf(workspace: Workspace, place: Location): PrintedPlace {
  const at = writtenAt(workspace, place);
  const file = workspace.file(at.file);
  const [start, end] = [at.start, at.end].map((offset) => file && savedPosition(file, offset));
  const span = cellSpanAt(workspace, at);
  const inCell = span && positionInCell(span);
  const fromOne = (index = 0): number => index + 1;
  return {
    file: shownPath(at.file),
    line: fromOne(start?.line),
    column: fromOne(start?.column),
    endLine: fromOne(end?.line),
    endColumn: fromOne(end?.column),
    ...(span && {
      cell: {
        number: span.cell.number,
        line: fromOne(inCell?.line),
        column: fromOne(inCell?.column),
      },
    }),
  };
}

/** A Jupyter notebook shows the line of its cell, and not the JSON that holds it. */
function excerptOf(workspace: Workspace, at: Location, place: PrintedPlace): Excerpt {
  const shown = isJupyter(at.file) ? checkedAt(workspace, at) : at;
  const file = shown && workspace.file(shown.file);
  if (!file) return { text: "", line: place.line, column: 1, endColumn: 1 };
  const lines = linesToShow(file);
  const [start, end] = [lines.position(shown.start), lines.position(shown.end)];
  return {
    text: lines.content(start.line),
    line: shown === at ? place.line : (place.cell?.line ?? place.line),
    column: start.column + 1,
    endColumn: end.line === start.line ? end.column + 1 : undefined,
  };
}

/** A fix that cannot be worked out does not cost the user the finding. */
export function fixesOf(finding: Finding): readonly Fix[] {
  try {
    return finding.fixes();
  } catch (error) {
    note(
      `no fix for ${finding.rule} in ${shownPath(finding.at.file)}, after an internal error: ${reasonOf(error)}`,
    );
    return [];
  }
}

export function diagnosticOf(workspace: Workspace, finding: Finding): Diagnostic {
  const place = placeOf(workspace, finding.at);
  return {
    ...place,
    severity: finding.severity,
    rule: finding.rule,
    message: finding.message,
    related: finding.related.map(({ at, message }) => ({ ...placeOf(workspace, at), message })),
    fixes: fixesOf(finding).map(({ title, safe }) => ({ title, safe })),
    source: excerptOf(workspace, finding.at, place),
    lineHash: () => {
      const file = workspace.file(finding.at.file);
      const lines = file ? linesToShow(file) : new Lines("");
      return lineHash(lines, lines.position(finding.at.start).line);
    },
  };
}
