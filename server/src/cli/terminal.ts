import { relative, sep } from "node:path";

/**
 * Users' text must not move the cursor, recolour the terminal or reorder a line. Each character
 * stays one character.
 */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");
}

/** One line on standard error. */
export function note(message: string): void {
  process.stderr.write(`kryolens: ${printable(message)}\n`);
}

export function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(""));
}

/** `JSON.stringify` leaves some control characters as they are. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(
    /[\x7F-\x9F]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/** Returns a path relative to the working folder, with forward slashes. */
export function shownPath(path: string): string {
  return relative(process.cwd(), path).replaceAll(sep, "/") || ".";
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}
