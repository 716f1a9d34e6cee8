// The XML literals of Scala 2, which the grammar does not have.
import type { Span } from "../../base/text";

/** An element starts after a blank or a bracket, with a name right after the `<` (SLS 1.5). */
const START = /(?<=[\s({])<[A-Za-z_]/y;
const TAG =
  /<(\/?)[A-Za-z_][\w:.-]*(?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|\{[^<]*?\}))*\s*(\/?)>/y;

/** Returns the element that starts at an offset, with all that is nested in it. */
export function xmlLiteralAt(text: string, start: number): Span | undefined {
  START.lastIndex = TAG.lastIndex = start;
  if (!START.test(text) || !TAG.test(text)) return undefined;
  let depth = 0;
  for (let at = start; at >= 0; at = text.indexOf("<", at + 1)) {
    TAG.lastIndex = at;
    const [tag, closes, isEmpty] = TAG.exec(text) ?? [];
    if (tag === undefined) continue;
    if (!isEmpty) depth += closes ? -1 : 1;
    if (depth === 0) return { start, end: TAG.lastIndex };
  }
  return undefined;
}
