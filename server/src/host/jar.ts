// Reads single class files out of a jar (PKWARE's APPNOTE, section 4.3), and never the whole of it.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { entry } from "../base/memo";

const MAX_DIRECTORY_MEGABYTES = 64;
const MAX_CLASS_MEGABYTES = 8;

const END = Buffer.from("PK\x05\x06", "latin1");
const END_64 = 0x06064b50;
const LOCATOR_64 = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const SIZES = { end: 22, end64: 56, locator: 20, entry: 46, header: 30, longestComment: 0xffff };
const STORED = 0;
const SLASH = 0x2f;
const DAMAGED = "it is damaged, or not a jar";

interface ZipEntry {
  readonly method: number;
  readonly size: number;
  readonly offset: number;
}

/** One entry cannot be read, though the others may be. */
export class EntryError extends Error {}

/**
 * The part of the file that lists a folder's entries. Those of other folders may lie between them.
 */
interface Listing {
  readonly start: number;
  end: number;
  /**
   * The entries are read only once the folder is asked for, since a project's jars hold far more
   * names than are worth keeping.
   */
  entries?: ReadonlyMap<string, ZipEntry>;
}

/**
 * Calls `visit` for each entry of a list, with the offsets of its record, its name, the end of
 * that, and the next record.
 */
function scan(
  list: Buffer,
  visit: (at: number, name: number, nameEnd: number, next: number) => void,
): void {
  for (let at = 0; at < list.length;) {
    if (at + SIZES.entry > list.length || list.readUInt32LE(at) !== DIRECTORY_ENTRY)
      throw new Error(DAMAGED);
    const nameEnd = at + SIZES.entry + list.readUInt16LE(at + 28);
    const next = nameEnd + list.readUInt16LE(at + 30) + list.readUInt16LE(at + 32);
    if (next > list.length) throw new Error(DAMAGED);
    visit(at, at + SIZES.entry, nameEnd, next);
    at = next;
  }
}

/** Each method throws for a jar that is unreadable, damaged or past a limit. */
export class Jar {
  private stamp = "";
  private size = 0;
  private shift = 0;
  private folders: ReadonlyMap<string, Listing> | undefined;

  constructor(private readonly path: string) {}

  /** The bytes of an entry such as `a/b/C.class`. */
  read(name: string): Buffer | undefined {
    const folder = name.slice(0, name.lastIndexOf("/") + 1);
    if (this.folders && !this.folders.has(folder)) return undefined;
    this.forgetIfReplaced();
    const listing = (this.folders ??= this.index()).get(folder);
    const found = listing && (listing.entries ??= this.entriesIn(folder, listing)).get(name);
    return found && this.unpack(found);
  }

  private forgetIfReplaced(): void {
    const stats = statSync(this.path);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    const stamp = `${stats.size} ${stats.mtimeMs}`;
    if (stamp !== this.stamp) this.folders = undefined;
    [this.stamp, this.size] = [stamp, stats.size];
  }

  private index(): Map<string, Listing> {
    const { start, length, shift } = this.directory();
    const list = this.bytes(start, length);
    const folders = new Map<string, Listing>();
    let last: { listing: Listing; name: number; length: number } | undefined;
    scan(list, (at, name, nameEnd, next) => {
      let length = nameEnd - name;
      while (length > 0 && list[name + length - 1] !== SLASH) length--;
      // Most entries follow another of their folder, and need no decoding.
      let same = 0;
      if (last?.length === length)
        while (same < length && list[name + same] === list[last.name + same]) same++;
      if (last?.length !== length || same < length) {
        const listing = entry(folders, list.toString("utf8", name, name + length), () => ({
          start: start + at,
          end: 0,
        }));
        last = { listing, name, length };
      }
      last.listing.end = start + next;
    });
    this.shift = shift;
    return folders;
  }

  private entriesIn(folder: string, { start, end }: Listing): Map<string, ZipEntry> {
    const list = this.bytes(start, end - start);
    const entries = new Map<string, ZipEntry>();
    scan(list, (at, nameStart, nameEnd) => {
      const name = list.toString("utf8", nameStart, nameEnd);
      if (!name.startsWith(folder) || name.includes("/", folder.length)) return;
      const offset = list.readUInt32LE(at + 42) + this.shift;
      entries.set(name, {
        method: list.readUInt16LE(at + 10),
        size: list.readUInt32LE(at + 20),
        offset,
      });
    });
    return entries;
  }

  /** `shift` is the length of what precedes the archive, such as a launch script. */
  private directory(): { start: number; length: number; shift: number } {
    const tailStart = Math.max(
      this.size - SIZES.end64 - SIZES.locator - SIZES.end - SIZES.longestComment,
      0,
    );
    const tail = this.bytes(tailStart, this.size - tailStart);
    const end = tail.length < SIZES.end ? -1 : tail.lastIndexOf(END, tail.length - SIZES.end);
    if (end < 0) throw new Error(DAMAGED);
    const end64 = end - SIZES.locator - SIZES.end64;
    const is64 =
      end64 >= 0 &&
      tail.readUInt32LE(end - SIZES.locator) === LOCATOR_64 &&
      tail.readUInt32LE(end64) === END_64;
    const length = is64 ? Number(tail.readBigUInt64LE(end64 + 40)) : tail.readUInt32LE(end + 12);
    const offset = is64 ? Number(tail.readBigUInt64LE(end64 + 48)) : tail.readUInt32LE(end + 16);
    if (length > MAX_DIRECTORY_MEGABYTES * 2 ** 20)
      throw new Error(`its list of entries is larger than ${MAX_DIRECTORY_MEGABYTES} MB`);
    const start = tailStart + (is64 ? end64 : end) - length;
    return { start, length, shift: start - offset };
  }

  private unpack({ method, size, offset }: ZipEntry): Buffer {
    const maxOutputLength = MAX_CLASS_MEGABYTES * 2 ** 20;
    const tooLarge = `it is larger than ${MAX_CLASS_MEGABYTES} MB`;
    if (size > maxOutputLength) throw new EntryError(tooLarge);
    try {
      const header = this.bytes(offset, SIZES.header);
      if (header.readUInt32LE(0) !== LOCAL_HEADER) throw new Error(DAMAGED);
      const packed = this.bytes(
        offset + SIZES.header + header.readUInt16LE(26) + header.readUInt16LE(28),
        size,
      );
      return method === STORED ? packed : inflateRawSync(packed, { maxOutputLength });
    } catch (cause) {
      throw new EntryError(cause instanceof RangeError ? tooLarge : "it is damaged", { cause });
    }
  }

  private bytes(position: number, length: number): Buffer {
    if (position < 0 || position + length > this.size) throw new Error(DAMAGED);
    const buffer = Buffer.allocUnsafe(length);
    const descriptor = openSync(this.path, "r");
    try {
      if (readSync(descriptor, buffer, 0, length, position) < length) throw new Error(DAMAGED);
      return buffer;
    } finally {
      closeSync(descriptor);
    }
  }
}
