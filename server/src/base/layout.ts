// How a file is laid out, so that what a fix writes looks like the rest.

export function lineEnding(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !"\r\n".includes(text.charAt(start - 1))) start--;
  return start === 0 && text.startsWith("\uFEFF") ? Math.min(1, offset) : start;
}

export function lineEnd(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && !"\r\n".includes(text.charAt(end))) end++;
  return end;
}

/** The blanks that start the line of `offset`. */
export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), lineEnd(text, offset)))?.[0] ?? "";
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

/**
 * One level of indentation: that of the first indented line after a line that opens a block at the
 * margin.
 */
export function indentUnit(text: string, fallback = "    "): string {
  return (
    /^\S.*\{[ \t]*[\r\n]+([ \t]+)(?=[^\s*])/m.exec(text)?.[1] ??
    /^([ \t]+)(?=[^\s*])/m.exec(text)?.[1] ??
    fallback
  );
}

/** Joins lines in which each leading tab stands for one level. */
export function layOut(text: string, lines: readonly string[], indent = ""): string {
  const unit = indentUnit(text);
  return lines
    .map((line) => line && indent + line.replace(/^\t+/, (tabs) => unit.repeat(tabs.length)))
    .join(lineEnding(text));
}
