// Findings as the CLI prints them: relative paths, and lines and columns that count from 1.
import type { Location } from "../base/text";
import type { Fix } from "../fixes/fix";
import { reasonOf } from "../host/files";
import type { Severity } from "../rules/rule";
import type { Finding } from "../features/findings";
import { linesToShow } from "../features/secrets";
import { linesOf } from "../project/lines";
import type { Workspace } from "../project/workspace";
import { note, shownPath } from "./terminal";

export interface PrintedPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The column after the last character. */
  readonly endColumn: number;
}

export interface Diagnostic extends PrintedPlace {
  readonly severity: Severity;
  readonly rule: string;
  readonly message: string;
  readonly related: readonly (PrintedPlace & { readonly message: string })[];
  readonly fixes: readonly { readonly title: string; readonly safe: boolean }[];
  /** The first line of the place, without its secrets. */
  readonly source: string;
}

export function placeOf(workspace: Workspace, at: Location): PrintedPlace {
  const file = workspace.file(at.file);
  const [start, end] = [at.start, at.end].map((offset) => file && linesOf(file).position(offset));
  const fromOne = (index = 0): number => index + 1;
  return {
    file: shownPath(at.file),
    line: fromOne(start?.line),
    column: fromOne(start?.column),
    endLine: fromOne(end?.line),
    endColumn: fromOne(end?.column),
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
  const file = workspace.file(finding.at.file);
  return {
    ...place,
    severity: finding.severity,
    rule: finding.rule,
    message: finding.message,
    related: finding.related.map(({ at, message }) => ({ ...placeOf(workspace, at), message })),
    fixes: fixesOf(finding).map(({ title, safe }) => ({ title, safe })),
    source: file ? linesToShow(file).content(place.line - 1) : "",
  };
}
