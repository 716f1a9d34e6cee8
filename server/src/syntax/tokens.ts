// The identifiers, strings and comments of a source file, as the lexer found them.
import type { Span } from "../base/text";

export const HASH_START = 0x811c9dc5 | 0;
const HASH_FACTOR = 0x01000193;

/** Returns the hash of a name that is one character longer. */
export function hashStep(hash: number, character: number): number {
  return Math.imul(hash ^ character, HASH_FACTOR);
}

/** Returns the FNV-1a hash of a name. The index keeps hashes, since strings cost more. */
export function hashOf(name: string): number {
  let hash = HASH_START;
  for (let at = 0; at < name.length; at++) hash = hashStep(hash, name.charCodeAt(at));
  return hash;
}

const FEW_NAMES = 100;
const FILTER_WORDS = 256;
const SLOTS_PER_NAME = 32;

/** The identifiers that a search looks for. Make one once, and use it for many files. */
export class NameSet {
  readonly names: ReadonlySet<string>;
  /** The hashes of the names, if there are few enough to look each up in a file's filter. */
  readonly fewHashes: readonly number[] | undefined;
  private readonly hashes: ReadonlySet<number>;
  /** A mark for the last bits of each hash, which rules out most tokens without a look-up. */
  private readonly filter: Uint8Array;
  private readonly mask: number;

  constructor(names: Iterable<string>) {
    this.names = new Set(names);
    this.hashes = new Set(Array.from(this.names, (name) => hashOf(name)));
    this.mask = 2 ** Math.ceil(Math.log2(SLOTS_PER_NAME * (this.hashes.size + 1))) - 1;
    this.filter = new Uint8Array(this.mask + 1);
    for (const hash of this.hashes) this.filter[hash & this.mask] = 1;
    this.fewHashes = this.hashes.size <= FEW_NAMES ? [...this.hashes] : undefined;
  }

  hasHash(hash: number): boolean {
    return this.filter[hash & this.mask] === 1 && this.hashes.has(hash);
  }
}

const IDENTIFIER = /[\w$\u0080-\ufefe\uff00-\uffff]+/y;
const WITHOUT_DOLLAR = /[\w\u0080-\ufefe\uff00-\uffff]+/y;

/** Identifiers are numbered from 0 in the order of the text, and keywords count among them. */
export class Tokens {
  /** A Bloom filter of the hashes, with two bits of one word for each. */
  private filter: Int32Array | undefined;

  constructor(
    readonly text: string,
    readonly hashes: Int32Array,
    private readonly starts: Int32Array,
    /** The start and the end of each string literal, quotes included, one after the other. */
    private readonly stringBounds: Int32Array,
    private readonly commentBounds: Int32Array,
  ) {}

  get count(): number {
    return this.hashes.length;
  }

  startOf(index: number): number {
    return this.starts[index] ?? this.text.length;
  }

  nameAt(index: number): string {
    const name = this.read(IDENTIFIER, index);
    // In an interpolated string, a dollar sign ends the name.
    return name.includes("$") && hashOf(name) !== this.hashes[index]
      ? this.read(WITHOUT_DOLLAR, index)
      : name;
  }

  /** Returns what stands between an identifier and the next one, without comments. */
  gapAfter(index: number): string {
    const start = index < 0 ? 0 : this.startOf(index) + this.nameAt(index).length;
    return this.codeBetween(start, this.startOf(index + 1));
  }

  /** Returns a part of the text with a blank in place of each comment. */
  codeBetween(from: number, end: number): string {
    let [start, code] = [from, ""];
    for (let next = firstAtOrAfter(this.commentBounds, start, 2); ; next += 2) {
      const comment = this.commentBounds[next] ?? end;
      if (comment >= end) return code + this.text.slice(start, end);
      code += `${this.text.slice(start, comment)} `;
      start = this.commentBounds[next + 1] ?? end;
    }
  }

  /** Returns the numbers of the identifiers that are among `names`, in a span or in the file. */
  *find(names: NameSet, span?: Span): Generator<number> {
    const to = span ? firstAtOrAfter(this.starts, span.end, 1) : this.count;
    let index = span ? firstAtOrAfter(this.starts, span.start, 1) : 0;
    while ((index = this.next(names, index, to)) < to) yield index++;
  }

  mentions(names: NameSet, span?: Span): boolean {
    const to = span ? firstAtOrAfter(this.starts, span.end, 1) : this.count;
    return this.next(names, span ? firstAtOrAfter(this.starts, span.start, 1) : 0, to) < to;
  }

  /** Returns how many identifiers have the hash of one of `names`. */
  countOf(names: NameSet): number {
    const { hashes } = this;
    let count = 0;
    for (let i = hashes.length - 1; i >= 0; i--) if (names.hasHash(hashes[i] ?? 0)) count++;
    return count;
  }

  /** Tells whether an identifier stands in the file. `hash` is that of `name`. */
  has(name: string, hash: number): boolean {
    let index = -1;
    while ((index = this.hashes.indexOf(hash, index + 1)) >= 0)
      if (this.nameAt(index) === name) return true;
    return false;
  }

  /** Tells whether some identifier has this hash. */
  hasHash(hash: number): boolean {
    return this.mayHave(hash) && this.hashes.includes(hash);
  }

  /** Returns each identifier once, in the order of the text. */
  distinctNames(): string[] {
    const seen = new Set<number>();
    const names: string[] = [];
    this.hashes.forEach((hash, index) => {
      if (seen.size < seen.add(hash).size) names.push(this.nameAt(index));
    });
    return names;
  }

  /** Tells whether a dot stands right before an identifier. */
  followsDot(index: number): boolean {
    return this.text[this.startOf(index) - 1] === ".";
  }

  /** Returns false only if no identifier has this hash. */
  private mayHave(hash: number): boolean {
    this.filter ??= bloomFilterOf(this.hashes);
    return ((this.filter[wordOf(hash)] ?? 0) & bitsOf(hash)) === bitsOf(hash);
  }

  strings(): Span[] {
    return spansOf(this.stringBounds);
  }

  comments(): Span[] {
    return spansOf(this.commentBounds);
  }

  private read(pattern: RegExp, index: number): string {
    const start = (pattern.lastIndex = this.startOf(index));
    return pattern.test(this.text) ? this.text.slice(start, pattern.lastIndex) : "";
  }

  private mayHaveOneOf(hashes: readonly number[]): boolean {
    for (const hash of hashes) if (this.mayHave(hash)) return true;
    return false;
  }

  private next(names: NameSet, from: number, to: number): number {
    const { hashes } = this;
    // Most files lack a given name.
    if (from === 0 && names.fewHashes && !this.mayHaveOneOf(names.fewHashes)) return to;
    for (let index = from; index < to; index++) {
      if (names.hasHash(hashes[index] ?? 0) && names.names.has(this.nameAt(index))) return index;
    }
    return to;
  }
}

function bloomFilterOf(hashes: Int32Array): Int32Array {
  const filter = new Int32Array(FILTER_WORDS);
  // An iterator would box each hash.
  for (let i = hashes.length - 1; i >= 0; i--) {
    const hash = hashes[i] ?? 0;
    filter[wordOf(hash)] = (filter[wordOf(hash)] ?? 0) | bitsOf(hash);
  }
  return filter;
}

function wordOf(hash: number): number {
  return (hash >> 10) & (FILTER_WORDS - 1);
}

function bitsOf(hash: number): number {
  return (1 << (hash & 31)) | (1 << ((hash >>> 5) & 31));
}

/** Searches every `stride`th number of a sorted array, and returns an index into the array. */
function firstAtOrAfter(sorted: Int32Array, offset: number, stride: number): number {
  let low = 0;
  let high = sorted.length / stride;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle * stride] ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low * stride;
}

function spansOf(bounds: Int32Array): Span[] {
  return Array.from({ length: bounds.length / 2 }, (_, i) => ({
    start: bounds[2 * i] ?? 0,
    end: bounds[2 * i + 1] ?? 0,
  }));
}
