// Replaces a file's contents so that it stays the same file to its users: its owner, its mode and
// its other names.
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

const OWNER_ONLY = 0o600;

/** New contents that lie in a temporary file beside their place until they are committed. */
export class StagedFile {
  private readonly temporary: string;
  /**
   * A rename would part the file from its hard links or give it another owner, so the file itself
   * is written.
   */
  private writesInPlace = false;

  constructor(
    private readonly target: string,
    private readonly bytes: Buffer,
  ) {
    this.temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
  }

  /** `original` describes the file that this one replaces, if any. */
  write(original: Stats | undefined): void {
    mkdirSync(dirname(this.target), { recursive: true });
    writeFileSync(this.temporary, this.bytes, {
      flag: "wx",
      flush: true,
      mode: original && OWNER_ONLY,
    });
    if (!original) return;
    const keepsOwner = this.giveTo(original);
    chmodSync(this.temporary, original.mode);
    this.writesInPlace = (!keepsOwner || original.nlink > 1) && existsSync(this.target);
  }

  commit(): void {
    if (this.writesInPlace) writeFileSync(this.target, this.bytes, { flush: true });
    else renameSync(this.temporary, this.target);
  }

  discard(): void {
    rmSync(this.temporary, { force: true });
  }

  /** Returns false if this user may not give files away. */
  private giveTo({ uid, gid }: Stats): boolean {
    const own = statSync(this.temporary);
    try {
      if (own.uid !== uid || own.gid !== gid) chownSync(this.temporary, uid, gid);
      return true;
    } catch {
      return false;
    }
  }
}

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Lets the synchronous work at hand finish before an interrupt ends the process. Node calls a
 * signal's listener only from its event loop, and the listener then raises the signal again.
 */
export function holdInterrupts(): void {
  const release = (): void => {
    for (const signal of INTERRUPTS) process.off(signal, raise);
  };
  const raise = (signal: NodeJS.Signals): void => {
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.on(signal, raise);
  // The loop polls for signals between one round of immediates and the next.
  setImmediate(() => setImmediate(release));
}
