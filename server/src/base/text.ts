/** A range of a file's text, in UTF-16 code units. A byte order mark counts as text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Location extends Span {
  /** An absolute path with forward slashes. */
  readonly file: string;
}

export function locate(file: string, { start, end }: Span): Location {
  return { file, start, end };
}

/** Tells whether two locations start at the same offset of one file. */
export function isSamePlace(a: Location, b: Location): boolean {
  return a.file === b.file && a.start === b.start;
}

export function contains(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function spanAt(start: number, length = 0): Span {
  return { start, end: start + length };
}

export function textIn(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}

/** Returns a span without the blanks and control characters at its ends, as Java's `trim` does. */
export function trimmed(text: string, { start, end }: Span): Span {
  while (start < end && text.charAt(start) <= " ") start++;
  while (end > start && text.charAt(end - 1) <= " ") end--;
  return { start, end };
}

/** The lines that are not empty. */
export function linesIn(text: string, region: Span): Span[] {
  return [...textIn(text, region).matchAll(/[^\r\n]+/g)].map((line) =>
    spanAt(region.start + line.index, line[0].length),
  );
}

/**
 * A span around every offset of a file. It must not end at `Infinity`: a single float in a span makes
 * V8 box the offsets of all spans and syntax nodes, which slows every check down.
 */
export const EVERYWHERE: Span = { start: 0, end: 0x3fffffff };

/** Splits a list that is written as words with white space between them. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(words(list));
}

export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}
