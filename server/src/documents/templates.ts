// Text that another tool fills in before the engine reads it: Helm, Jinja, ERB, envsubst, Maven's
// filters and the like.
import { lineEnd, lineStart } from "../base/layout";

const PLACEHOLDER = new RegExp(
  [
    String.raw`\{\{[^]{0,2000}?\}\}+|\{%[^]{0,2000}?%\}|\{#[^]{0,2000}?#\}|<%[^]{0,2000}?%>`,
    String.raw`[$#%]\{[^\r\n}]{0,200}\}+|\$\([^\r\n)]{0,200}\)|(?<![\w$])\$(?!internal\b)[A-Za-z_]\w*`,
    String.raw`(?<!\w)@[\w.-]{1,100}@|\{[A-Z][A-Z\d_]{2,100}\}|%[A-Z][A-Z\d_]{2,100}%|\b__[A-Z][A-Z\d_]{0,100}__`,
  ].join("|"),
  "g",
);

/** Stands for each character of a placeholder. It is plain text in every format. */
export const HOLE = "\uE000";

export interface Masked {
  /**
   * The text is as long as the original. A placeholder is a run of holes, or of blanks where it
   * controls or supplies whole lines.
   */
  readonly text: string;
  /** A template adds, repeats or leaves out lines. */
  readonly generated: boolean;
}

const CONTROL =
  /^(?:\{[%#]|<%(?!=)|\{\{-?\s*(?:\/\*|[#/^]|(?:if|else|end|range|with|define)\b))|\bn?indent\b/;

export function mask(original: string): Masked {
  const blanked = original.replace(PLACEHOLDER, (found) =>
    found.replace(/[^\r\n]/g, CONTROL.test(found) ? " " : HOLE),
  );
  const controlled = [...original.matchAll(PLACEHOLDER)].filter(([found]) => CONTROL.test(found));
  let text = blanked.replace(/^[ \t]*\uE000[ \t\uE000]*$/gm, (line) => " ".repeat(line.length));
  const generated = controlled.length > 0 || text !== blanked;
  if (controlled.length > 0)
    text = text.replace(/[^\r\n]+/g, (line, at: number) => hideValue(line, original, at));
  return { text, generated };
}

/**
 * What stands beside a control tag may be either branch of it, so nothing after the tag is known.
 */
function hideValue(line: string, original: string, at: number): string {
  const written = original.slice(at, at + line.length);
  const tag = [...written.matchAll(PLACEHOLDER)].find(([found]) => CONTROL.test(found));
  if (!tag || line.trim() === "") return line;
  const filler = line.slice(0, tag.index).trim() === "" ? " " : HOLE;
  return line.slice(0, tag.index) + filler.repeat(line.length - tag.index);
}

/** Tells whether a masked text has a part that is not known. */
export function hasHole(text: string): boolean {
  return text.includes(HOLE);
}

export function lineHasHole(text: string, offset: number): boolean {
  return hasHole(text.slice(lineStart(text, offset), lineEnd(text, offset)));
}
