// Changes to files on disk. They are collected first, so that a failure leaves every file as it
// was.
import {
  accessSync,
  constants,
  lstatSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename } from "node:path";
import { isJupyter } from "../documents/notebooks/notebook";
import type { Edit } from "../fixes/fix";
import { targetOf } from "../features/edits";
import { reasonOf } from "./text";
import { editAroundOutputs, withoutOutputs } from "./notebook-outputs";
import { holdInterrupts, StagedFile } from "./staged-file";

/**
 * Returns a function from offsets in the decoded text to offsets in the bytes. A file in Latin-1
 * decodes with replacement characters, whose width in bytes is lost, but its runs of ASCII and of
 * other bytes still pair up with those of the text.
 */
function byteOffsets(bytes: Buffer): (offset: number) => number {
  const runs = [...bytes.toString("latin1").matchAll(/[\x80-\xff]+/g)].map(({ 0: run, index }) => {
    return {
      start: index,
      size: run.length,
      text: bytes.toString("utf8", index, index + run.length),
    };
  });
  return (offset) => {
    for (const { start, size, text } of runs) {
      if (offset <= start) break;
      if (offset < start + text.length)
        return start + Math.min(size, Buffer.byteLength(text.slice(0, offset - start)));
      offset += size - text.length;
    }
    return offset;
  };
}

/** `edits` are in order. No byte outside them changes. */
export function editedBytes(bytes: Buffer, edits: readonly Edit[]): Buffer {
  const at = byteOffsets(bytes);
  const pieces = edits.flatMap((edit, i) => [
    bytes.subarray(at(edits[i - 1]?.end ?? 0), at(edit.start)),
    Buffer.from(edit.text),
  ]);
  return Buffer.concat([...pieces, bytes.subarray(at(edits.at(-1)?.end ?? 0))]);
}

interface Draft {
  /** Where the file lies on disk, until it is saved. */
  readonly source: string;
  readonly original: Buffer | undefined;
  bytes: Buffer;
}

/** A new file has no `original`. */
export interface FileChange extends Readonly<Draft> {
  readonly target: string;
}

function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

export class Drafts {
  private readonly drafts = new Map<string, Draft>();

  get paths(): string[] {
    return [...this.drafts.keys()];
  }

  get changes(): FileChange[] {
    return Array.from(this.drafts, ([target, draft]) => ({ ...draft, target }));
  }

  /** Throws, with the reason, if an edit cannot be made without harm. */
  admit({ file, create, renameTo }: Edit): void {
    if (create && (this.drafts.has(file) || isTaken(file))) throw new Error("the file exists");
    if (!create && !this.drafts.has(file)) accessSync(file, constants.W_OK);
    if (renameTo && (this.drafts.has(renameTo) || isTaken(renameTo)))
      throw new Error(`${basename(renameTo)} exists`);
    if (renameTo && lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new Error("it is a link");
  }

  /** `text` is what the edits were made for, and absent for a new file. */
  edit(path: string, text: string | undefined, edits: readonly Edit[]): void {
    let draft = this.drafts.get(path);
    if (!draft) {
      const original = text === undefined ? undefined : readFileSync(path);
      const loaded = original && isJupyter(path) ? withoutOutputs(original) : original;
      if (loaded?.toString() !== text) throw changedMeanwhile(path);
      draft = { source: path, original, bytes: original ?? Buffer.alloc(0) };
    }
    const edited = (bytes: Buffer): Buffer => editedBytes(bytes, edits);
    draft.bytes = isJupyter(path) ? editAroundOutputs(draft.bytes, edited) : edited(draft.bytes);
    this.drafts.delete(path);
    this.drafts.set(targetOf(path, edits), draft);
  }

  /**
   * Writes every file beside its place, and then moves them all there. A link stays a link. A file
   * that moves is removed last.
   */
  save(): void {
    const staged: StagedFile[] = [];
    holdInterrupts();
    try {
      for (const [path, { source, original, bytes }] of this.drafts) {
        if (original && !original.equals(readFileSync(source))) throw changedMeanwhile(source);
        if (source !== path && isTaken(path)) throw changedMeanwhile(path);
        const file = new StagedFile(original && source === path ? realpathSync(path) : path, bytes);
        staged.push(file);
        try {
          file.write(original && statSync(source));
        } catch (cause) {
          throw new Error(`cannot write ${path}: ${reasonOf(cause)}. No file was changed.`, {
            cause,
          });
        }
      }
      for (const file of staged) file.commit();
      for (const [path, { source }] of this.drafts)
        if (source !== path) rmSync(source, { force: true });
    } finally {
      for (const file of staged) file.discard();
    }
  }
}

function changedMeanwhile(path: string): Error {
  return new Error(`${path} changed during the check, so nothing was fixed`);
}
