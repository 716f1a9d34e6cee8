// Streams a log through the scanner.
import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { fileOfFrame, filesByName } from "../logs/code";
import { type LogScan, Scanner } from "../logs/scanner";
import type { Workspace } from "../project/workspace";
import { reasonOf } from "./text";

export interface Log {
  readonly stream: Readable;
  /** Returns how much has been read, from 0 to 1, or undefined if the size is not known. */
  share(): number | undefined;
}

export async function openLog(path: string): Promise<Log> {
  const file = await open(path);
  const { size } = await file.stat();
  const bytes = file.createReadStream();
  return {
    // An error of either stream reaches the reader of the last.
    stream: path.toLowerCase().endsWith(".gz")
      ? pipeline(bytes, createGunzip(), () => undefined)
      : bytes,
    share: () => (size > 0 ? Math.min(bytes.bytesRead / size, 1) : undefined),
  };
}

const PROGRESS_MS = 250;

/** `onProgress` gets such as "40%", a few times a second. Destroying the stream stops the scan. */
export async function scanLog(
  workspace: Workspace,
  log: Log,
  onProgress: (done: string, percent?: number) => void,
): Promise<LogScan> {
  const files = filesByName(workspace);
  const scanner = new Scanner(
    (frame) => fileOfFrame(workspace, frame) !== undefined,
    (fileName) => files.has(fileName),
  );
  let read = 0;
  let told = Date.now();
  for await (const text of log.stream.setEncoding("utf8") as AsyncIterable<string>) {
    scanner.write(text);
    read += text.length;
    if (Date.now() - told < PROGRESS_MS) continue;
    told = Date.now();
    const share = log.share();
    const percent = share && Math.floor(100 * share);
    onProgress(percent === undefined ? `${Math.round(read / 1e6)} MB` : `${percent}%`, percent);
  }
  return scanner.end();
}

/** zlib numbers its errors in its own way. */
export function whyUnread(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return code?.startsWith("Z_") ? `it is not a whole gzip file (${message})` : reasonOf(error);
}
