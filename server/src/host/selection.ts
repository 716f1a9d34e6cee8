// The files that only their content shows to be worth loading. All others are loaded by their name.
import { closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { isRelevant, kindOf, mayBeScript, SHELL_SHEBANG, showsEngine } from "../documents/kinds";
import { mayHoldSettings } from "../documents/mentions";
import { readText } from "./text";

/** A file of data, a script or a dump of this size is hardly written by hand. */
const LARGE_KILOBYTES = 512;
const LARGE = LARGE_KILOBYTES * 1024;
const SHEBANG_BYTES = 80;

const SOURCE_OPTIONS = /\bOPTIONS\s*\(/i;

let scratch: Buffer | undefined;

/** Returns the start of a file, with one character for each byte. */
function headOf(path: string, bytes: number): string {
  scratch ??= Buffer.allocUnsafe(LARGE);
  // Without this flag, a pipe of that name would keep the check waiting.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return scratch.toString("latin1", 0, readSync(descriptor, scratch, 0, bytes, null));
  } finally {
    closeSync(descriptor);
  }
}

/** Tells whether a file is of a kind that is read: by its name, or as a script by its first line. */
export function isReadable(path: string): boolean {
  if (isRelevant(path)) return true;
  if (!mayBeScript(path)) return false;
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LARGE && SHELL_SHEBANG.test(headOf(path, SHEBANG_BYTES));
  } catch {
    return false;
  }
}

/**
 * Returns the text of a file that the user has not named, unless it has nothing for kryolens. It
 * throws as `readText` does.
 */
export function textWorthLoading(path: string): string | undefined {
  const kind = kindOf(path);
  if (!kind || !isReadable(path)) return undefined;
  if (kind.isMostlyForeign) {
    const head = headOf(path, LARGE);
    if (!mayHoldSettings(head)) return undefined;
    if (head.length === LARGE) throw new Error(`it is larger than ${LARGE_KILOBYTES} KB`);
  }
  const text = readText(path);
  const mayBeDump = kind.id === "sql" && text.length > LARGE;
  return mayBeDump && !showsEngine(path, () => text) && !SOURCE_OPTIONS.test(text)
    ? undefined
    : text;
}
