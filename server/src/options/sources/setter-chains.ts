// Whether code does anything between two settings other than make more settings.
import { tokensOf } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import type { Setting } from "../setting";

/** The names of setters, their receivers, and the punctuation of a call. */
const SETTER_SYNTAX =
  /\.\s*(?:set\w*|config|option|appName|master)\s*\(|\b\w+(?=\s*\.)|[\s;,.'"()\\]/g;

function codeIn(file: SourceFile, from: number, to: number): string {
  const comments = tokensOf(file)
    .comments()
    .filter(({ start, end }) => from <= start && end <= to);
  return [from, ...comments.map(({ end }) => end)]
    .map((start, i) => file.text.slice(start, comments[i]?.start ?? to))
    .join(" ");
}

/** Tells whether code may use an object after one of its settings, and before a later one. */
export function mayBeUsedBetween({ group, keySpan }: Setting, later: Setting): boolean {
  if (later.keySpan.start <= keySpan.start) return true;
  const isBetween = (start: number): boolean =>
    start >= keySpan.start && start <= later.keySpan.start;
  const following = group.settings.filter(
    (each) => each.keySpan.start > keySpan.start && isBetween(each.keySpan.start),
  );
  if (following.some((each) => each.mayReadSettings?.())) return true;
  const spans = group.settings
    .flatMap((setting) => [setting.keySpan, setting.valueSpan])
    .filter(({ start }) => isBetween(start))
    .sort((a, b) => a.start - b.start);
  const gaps = spans.slice(1).map(({ start }, i) => codeIn(group.file, spans[i]?.end ?? 0, start));
  return gaps.some((code) => code.replace(SETTER_SYNTAX, "") !== "");
}
