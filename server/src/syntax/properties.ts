// The format of `java.util.Properties`.
import { type Span, textIn } from "../base/text";
import { lineEnd } from "../base/layout";

export interface PropertiesEntry {
  readonly key: Span;
  /** The span runs to the end of the value's last line, blanks included. */
  readonly value: Span;
}

const BLANKS = " \t\f";
const CONTINUATION = /\\(?:\r\n?|\n|$)[ \t\f]*/y;

/**
 * The first offset from `at` on whose character `stops`, or the end of the logical line. Escapes
 * never stop.
 */
function scan(text: string, at: number, stops: (character: string) => boolean): number {
  while (at < text.length) {
    const character = text.charAt(at);
    CONTINUATION.lastIndex = at;
    if (character === "\\" && CONTINUATION.test(text)) at = CONTINUATION.lastIndex;
    else if (character === "\r" || character === "\n" || stops(character)) break;
    else at += character === "\\" ? 2 : 1;
  }
  return at;
}

function skipBlanks(text: string, at: number): number {
  return scan(text, at, (character) => !BLANKS.includes(character));
}

export function entriesOf(text: string, from = 0): PropertiesEntry[] {
  const entries: PropertiesEntry[] = [];
  for (
    let start = skipBlanks(text, from);
    start < text.length;
    start = skipBlanks(text, start + 1)
  ) {
    if ("#!\r\n".includes(text.charAt(start))) {
      start = lineEnd(text, start);
      continue;
    }
    const key = { start, end: scan(text, start, (character) => `=:${BLANKS}`.includes(character)) };
    let valueStart = skipBlanks(text, key.end);
    if (/[=:]/.test(text.charAt(valueStart))) valueStart = skipBlanks(text, valueStart + 1);
    start = scan(text, valueStart, () => false);
    entries.push({ key, value: { start: valueStart, end: start } });
  }
  return entries;
}

export const ESCAPE = /\\(?:(?:\r\n?|\n|$)[ \t\f]*|u([\da-fA-F]{4})|([^]))/g;
const CONTROLS: Record<string, string> = { t: "\t", n: "\n", r: "\r", f: "\f" };

export function unescaped(text: string, span: Span): string {
  return textIn(text, span).replace(
    ESCAPE,
    (_, code: string | undefined, other: string | undefined) =>
      code ? String.fromCharCode(parseInt(code, 16)) : (CONTROLS[other ?? ""] ?? other ?? ""),
  );
}

export function escapedValue(value: string): string {
  return value
    .replace(/[\\\r\n]/g, (character) => JSON.stringify(character).slice(1, -1))
    .replace(/^[=:]/, "\\$&");
}

export function escapedKey(key: string): string {
  return key.replace(/[\\=: ]/g, "\\$&");
}
