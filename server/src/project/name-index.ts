// Which files have an identifier. A search for one name would otherwise visit every file's tokens.
import { entry } from "../base/memo";
import type { Tokens } from "../syntax/tokens";

/** A file has a few hundred different identifiers, which leaves most of its bits clear. */
const SLOTS = 8192;

/** Each of the three slots of a hash comes from other bits of it. */
const SHIFTS = [0, 10, 19] as const;

/** The names are divided into this many buckets by their hashes. */
const BUCKETS = 256;

export function bucketOf(hash: number): number {
  return hash & (BUCKETS - 1);
}

/**
 * The Bloom filters of up to 32 files, side by side: each slot has one bit for each file. So three
 * reads tell which of them may have a name.
 */
export class NameIndex<File> {
  /** For each bucket, a checksum of the names in it and of the files that have them. */
  readonly checksums = new Int32Array(BUCKETS);
  private readonly slots = new Int32Array(SLOTS);
  private readonly found = new Map<string, readonly File[]>();

  constructor(
    private readonly files: readonly File[],
    private readonly tokens: readonly Tokens[],
  ) {
    tokens.forEach(({ hashes }, position) => {
      // An iterator would box each hash.
      for (let i = hashes.length - 1; i >= 0; i--) this.add(hashes[i] ?? 0, 1 << position);
    });
  }

  /** Returns a bit for each file that may have a name with this hash. */
  candidatesFor(hash: number): number {
    return this.at(hash, SHIFTS[0]) & this.at(hash, SHIFTS[1]) & this.at(hash, SHIFTS[2]);
  }

  filesWith(name: string, hash: number): readonly File[] {
    const find = (): File[] =>
      this.positionsOf(name, hash, this.candidatesFor(hash)).flatMap((i) => this.files[i] ?? []);
    return entry(this.found, name, find);
  }

  /** Returns the positions of the files that have a name, of those with a bit in `candidates`. */
  positionsOf(name: string, hash: number, candidates: number): number[] {
    const positions: number[] = [];
    for (let bits = candidates; bits !== 0; bits &= bits - 1) {
      const position = 31 - Math.clz32(bits & -bits);
      if (this.tokens[position]?.has(name, hash)) positions.push(position);
    }
    return positions;
  }

  private add(hash: number, bit: number): void {
    const bucket = bucketOf(hash);
    this.checksums[bucket] = (this.checksums[bucket] ?? 0) + mixed(mixed(hash) + bit);
    this.slots[slotOf(hash, SHIFTS[0])] = this.at(hash, SHIFTS[0]) | bit;
    this.slots[slotOf(hash, SHIFTS[1])] = this.at(hash, SHIFTS[1]) | bit;
    this.slots[slotOf(hash, SHIFTS[2])] = this.at(hash, SHIFTS[2]) | bit;
  }

  private at(hash: number, shift: number): number {
    return this.slots[slotOf(hash, shift)] ?? 0;
  }
}

function slotOf(hash: number, shift: number): number {
  return (hash >>> shift) & (SLOTS - 1);
}

/** Spreads each bit of a number over the others, so that sums of such numbers hardly collide. */
function mixed(value: number): number {
  const product = Math.imul(value ^ (value >>> 16), 0x9e3779b1);
  return product ^ (product >>> 15);
}
