import { renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Writes by renaming, so that a program that starts during a build never reads half a file. */
export function publish(path: string, contents: Uint8Array, executable = false): void {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}`);
  writeFileSync(draft, contents, { mode: executable ? 0o755 : 0o644 });
  renameSync(draft, path);
}
