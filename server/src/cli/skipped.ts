// What a check could not look at, for the summary, JSON and SARIF.
import { skippedIn, type SkippedPart } from "../features/skipped";
import { cellPrefix, type PrintedPlace, placeOf } from "./diagnostics";
import type { Project } from "./project";
import { count } from "./terminal";

export interface SkippedPlace extends PrintedPlace {
  readonly kind: SkippedPart["kind"] | "unreadable" | "state";
  readonly reason: string;
}

/** An unreadable file counts wherever it is, since the files that were asked about may need it. */
export function skippedPlaces(project: Project): SkippedPlace[] {
  const parts = project.writtenFiles().flatMap(skippedIn);
  const unread = project.unread.map(
    ({ path, reason }) =>
      ({ kind: "unreadable", at: { file: path, start: 0, end: 0 }, reason }) as const,
  );
  return [...unread, ...parts].map(({ at, kind, reason }) => ({
    ...placeOf(project.workspace, at),
    kind,
    reason,
  }));
}

export function skippedLines(skipped: readonly SkippedPlace[], listsEach: boolean): string[] {
  if (skipped.length === 0) return listsEach ? ["Skipped nothing."] : [];
  const total = `Skipped ${count(skipped.length, "part")} that could not be checked`;
  if (!listsEach) return [`${total}; --show-skipped says where and why.`];
  return [`${total}:`, ...skipped.map(skippedLine)];
}

export function skippedLine(place: SkippedPlace): string {
  return `  ${place.file}:${place.line}:${place.column}: ${cellPrefix(place)}${place.reason}`;
}
