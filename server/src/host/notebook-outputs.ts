// Leaves the outputs out of a Jupyter notebook as its bytes stream by, so that they never take
// memory, and puts them back around an edit.
import { closeSync, openSync, readSync } from "node:fs";
import type { Span } from "../base/text";
import { omission } from "../documents/notebooks/jupyter";

/** The keys whose values are left out, by their depth in the JSON. */
const BULKY = new Map([
  [2, ["widgets"]],
  [3, ["outputs", "attachments"]],
  // In nbformat 3, the cells lie in a list of worksheets.
  [5, ["outputs"]],
]);
const LONGEST_KEY = 16;
const CHUNK_BYTES = 1 << 20;

const [QUOTE, BACKSLASH, LF, CR] = [0x22, 0x5c, 0x0a, 0x0d];
const opens = (byte: number): boolean => byte === 0x5b || byte === 0x7b;
const closes = (byte: number): boolean => byte === 0x5d || byte === 0x7d;

/** How many UTF-16 code units the character has that starts with a byte. */
function unitsOf(byte: number): number {
  return byte >= 0xf0 ? 2 : Number((byte & 0xc0) !== 0x80);
}

/** A value that is being left out. */
interface Gap {
  readonly start: number;
  readonly depth: number;
  lineBreaks: number;
  columns: number;
}

/** A value that was left out, and where its stand-in is among the kept bytes. */
interface Omitted extends Span {
  readonly standIn: Span;
}

class OutputFilter {
  readonly omitted: Omitted[] = [];
  keptSize = 0;
  private readonly kept: Buffer[] = [];
  private read = 0;
  private depth = 0;
  private inString = false;
  private isEscaped = false;
  private previous = 0;
  /** The start of the latest string. Before a bracket, that is the key. */
  private key = "";
  private gap: Gap | undefined;

  push(chunk: Buffer): this {
    let from = 0;
    for (let i = 0; i < chunk.length; i++) {
      const byte = chunk[i] ?? 0;
      if (this.gap) this.measure(this.gap, byte);
      if (this.inString) this.inText(byte);
      else if (byte === QUOTE) [this.inString, this.key] = [true, ""];
      else if (opens(byte)) {
        if (!this.gap && BULKY.get(this.depth)?.includes(this.key)) {
          this.keep(chunk.subarray(from, i));
          this.gap = { start: this.read + i, depth: this.depth, lineBreaks: 0, columns: 1 };
        }
        this.depth++;
      } else if (closes(byte) && --this.depth === this.gap?.depth) {
        from = i + 1;
        this.close(this.gap, this.read + from);
      }
    }
    if (!this.gap) this.keep(chunk.subarray(from));
    this.read += chunk.length;
    return this;
  }

  /** A file that breaks off in a value that is left out gives JSON that breaks off on that line. */
  bytes(): Buffer {
    if (this.gap) this.close(this.gap, this.read);
    return Buffer.concat(this.kept);
  }

  private inText(byte: number): void {
    if (this.isEscaped) this.isEscaped = false;
    else if (byte === BACKSLASH) this.isEscaped = true;
    else if (byte === QUOTE) this.inString = false;
    else if (!this.gap && this.key.length < LONGEST_KEY) this.key += String.fromCharCode(byte);
  }

  private measure(gap: Gap, byte: number): void {
    if (byte === CR || (byte === LF && this.previous !== CR)) gap.lineBreaks++;
    gap.columns = byte === CR || byte === LF ? 0 : gap.columns + unitsOf(byte);
    this.previous = byte;
  }

  private close({ start, lineBreaks, columns }: Gap, end: number): void {
    const before = this.keptSize;
    this.keep(Buffer.from(omission(lineBreaks, columns)));
    this.omitted.push({ start, end, standIn: { start: before, end: this.keptSize } });
    [this.gap, this.key] = [undefined, ""];
  }

  private keep(bytes: Buffer): void {
    this.kept.push(Buffer.from(bytes));
    this.keptSize += bytes.length;
  }
}

export function withoutOutputs(bytes: Buffer): Buffer {
  return new OutputFilter().push(bytes).bytes();
}

/** Stops reading once it has kept more than `limit` bytes. */
export function readWithoutOutputs(path: string, limit: number): Buffer {
  const filter = new OutputFilter();
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const descriptor = openSync(path, "r");
  try {
    while (filter.keptSize <= limit) {
      const size = readSync(descriptor, chunk);
      if (size === 0) break;
      filter.push(chunk.subarray(0, size));
    }
  } finally {
    closeSync(descriptor);
  }
  return filter.bytes();
}

/** Applies `edit` to a notebook without its outputs, and puts each back byte for byte. */
export function editAroundOutputs(bytes: Buffer, edit: (kept: Buffer) => Buffer): Buffer {
  const filter = new OutputFilter().push(bytes);
  const kept = filter.bytes();
  const edited = edit(kept);
  const pieces: Buffer[] = [];
  let done = 0;
  for (const { start, end, standIn } of filter.omitted) {
    const mark = kept.subarray(standIn.start, standIn.end);
    const at = edited.indexOf(mark, done);
    if (at < 0) throw new Error("a fix would change a notebook's outputs");
    pieces.push(edited.subarray(done, at), bytes.subarray(start, end));
    done = at + mark.length;
  }
  return Buffer.concat([...pieces, edited.subarray(done)]);
}
