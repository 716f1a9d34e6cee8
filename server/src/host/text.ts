// Reading one file as text, and why that can fail.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { UNDECODABLE } from "../documents/encoding";
import { traitsOf } from "../documents/formats";
import { readJupyter } from "../documents/notebooks/jupyter";
import { isJupyter } from "../documents/notebooks/notebook";
import { readWithoutOutputs } from "./notebook-outputs";

export const MAX_FILE_MEGABYTES = 16;

/**
 * Keeps a byte order mark. Throws for a file that is unreadable, huge or not text: see `reasonOf`.
 */
export function readText(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (isJupyter(path)) return notebookText(path);
  requireSmall(stats.size);
  const text = withoutNul(decoded(path));
  if (traitsOf(path).needsLineFeeds && !text.includes("\n") && text.trimEnd().includes("\r"))
    throw new Error("its lines end in CR alone; save it with LF or CRLF");
  return text;
}

function decoded(path: string): string {
  const text = readFileSync(path, "utf8");
  const isInDoubt = /(?:^|[\\/])config\.yaml$/.test(path) && text.includes("\uFFFD");
  const isMarked = isInDoubt && !isUtf8(readFileSync(path));
  return isMarked ? text.replaceAll("\uFFFD", UNDECODABLE) : text;
}

/** The limit on a notebook's size does not count its outputs. */
function notebookText(path: string): string {
  const text = textOf(readWithoutOutputs(path, MAX_FILE_MEGABYTES * 2 ** 20));
  // This throws for a damaged notebook.
  readJupyter(path, text);
  return text;
}

function requireSmall(size: number): void {
  if (size > MAX_FILE_MEGABYTES * 2 ** 20)
    throw new Error(`it is larger than ${MAX_FILE_MEGABYTES} MB`);
}

/** Does what `readText` does, for bytes that come from elsewhere. */
export function textOf(bytes: Buffer): string {
  requireSmall(bytes.length);
  return withoutNul(bytes.toString());
}

function withoutNul(text: string): string {
  if (text.includes("\0")) throw new Error("it is binary or UTF-16, not UTF-8 text");
  return text;
}

/** Why a file operation failed, in a few words and without the path. */
export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
