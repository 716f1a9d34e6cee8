// Reads the declarations in a JVM class file (The Java Virtual Machine Specification, chapter 4).

export interface CompiledClass {
  /** The binary name, dotted: `a.B$C`. */
  readonly name: string;
  /**
   * For a nested class, the flags of its InnerClasses entry: only those tell `static` and
   * `private`.
   */
  readonly access: number;
  /** The Signature attribute, or the same form built from the superclass and the interfaces. */
  readonly signature: string;
  readonly fields: readonly CompiledMember[];
  readonly methods: readonly CompiledMember[];
}

export interface CompiledMember {
  readonly name: string;
  readonly access: number;
  /** The Signature attribute, or else the descriptor. */
  readonly signature: string;
}

/** The bits of `access`. Fields and methods give some bits different meanings. */
export const Access = {
  public: 0x1,
  private: 0x2,
  protected: 0x4,
  static: 0x8,
  final: 0x10,
  transient: 0x80,
  varargs: 0x80,
  interface: 0x200,
  abstract: 0x400,
  synthetic: 0x1000,
  annotation: 0x2000,
  enum: 0x4000,
} as const;

export class ClassFileError extends Error {}

const MAGIC = 0xcafebabe;
const UTF8 = 1;
const LONG = 5;
const DOUBLE = 6;
/** The size in bytes of each kind of constant but UTF8, by tag. */
const CONSTANT_SIZES: Partial<Record<number, number>> = {
  ...{ 3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4 },
  ...{ 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2 },
};
const CLASS = 7;
/** ACC_SUPER says nothing about the declaration, and InnerClasses entries lack it. */
const SUPER_FLAG = 0x20;
const decoder = new TextDecoder();

class Cursor {
  private offset = 0;

  constructor(private readonly bytes: Uint8Array) {}

  take(length: number): Uint8Array {
    if (length > this.bytes.length - this.offset)
      throw new ClassFileError("The class file is cut short.");
    return this.bytes.subarray(this.offset, (this.offset += length));
  }

  /** An unsigned big-endian number. */
  number(size: 1 | 2 | 4): number {
    return this.take(size).reduce((value, byte) => value * 256 + byte, 0);
  }

  /** A 16-bit count, then that many items. */
  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number(2) }, read);
  }
}

class ConstantPool {
  private readonly constants = new Map<number, { tag: number; bytes: Uint8Array }>();

  constructor(cursor: Cursor) {
    const count = cursor.number(2);
    for (let index = 1; index < count; index++) {
      const tag = cursor.number(1);
      const size = tag === UTF8 ? cursor.number(2) : CONSTANT_SIZES[tag];
      if (size === undefined)
        throw new ClassFileError(`The class file has a constant of unknown kind ${tag}.`);
      this.constants.set(index, { tag, bytes: cursor.take(size) });
      if (tag === LONG || tag === DOUBLE) index++; // These take two slots.
    }
  }

  text(index: number): string {
    return decoder.decode(this.constant(index, UTF8));
  }

  /** With slashes. */
  className(index: number): string {
    return this.text(new Cursor(this.constant(index, CLASS)).number(2));
  }

  private constant(index: number, tag: number): Uint8Array {
    const constant = this.constants.get(index);
    if (constant?.tag !== tag)
      throw new ClassFileError(`The class file has a bad reference to constant ${index}.`);
    return constant.bytes;
  }
}

type Attributes = ReadonlyMap<string, Cursor>;

/** Throws a `ClassFileError` if the bytes are not a well-formed class file. */
export function readClassFile(bytes: Uint8Array): CompiledClass {
  const cursor = new Cursor(bytes);
  if (cursor.number(4) !== MAGIC) throw new ClassFileError("This is not a class file.");
  cursor.take(4); // The format's version: what is read here is the same in all.
  const pool = new ConstantPool(cursor);
  const access = cursor.number(2) & ~SUPER_FLAG;
  const name = pool.className(cursor.number(2));
  const superclass = cursor.number(2); // Zero for java.lang.Object.
  const interfaces = cursor.list(() => cursor.number(2));
  const fields = cursor.list(() => readMember(cursor, pool));
  const methods = cursor.list(() => readMember(cursor, pool));
  const attributes = readAttributes(cursor, pool);
  const supertypes = (superclass ? [superclass, ...interfaces] : interfaces).map(
    (index) => `L${pool.className(index)};`,
  );
  return {
    name: name.replaceAll("/", "."),
    access: nestedAccess(name, attributes, pool) ?? access,
    signature: signatureIn(attributes, pool) ?? supertypes.join(""),
    fields,
    methods,
  };
}

function readMember(cursor: Cursor, pool: ConstantPool): CompiledMember {
  const access = cursor.number(2);
  const name = pool.text(cursor.number(2));
  const descriptor = cursor.number(2);
  return {
    name,
    access,
    signature: signatureIn(readAttributes(cursor, pool), pool) ?? pool.text(descriptor),
  };
}

function readAttributes(cursor: Cursor, pool: ConstantPool): Attributes {
  return new Map(
    cursor.list(
      () => [pool.text(cursor.number(2)), new Cursor(cursor.take(cursor.number(4)))] as const,
    ),
  );
}

function signatureIn(attributes: Attributes, pool: ConstantPool): string | undefined {
  const signature = attributes.get("Signature");
  return signature && pool.text(signature.number(2));
}

function nestedAccess(
  name: string,
  attributes: Attributes,
  pool: ConstantPool,
): number | undefined {
  const table = attributes.get("InnerClasses");
  const entries = table?.list(() => {
    const inner = pool.className(table.number(2));
    table.take(4); // The outer class and the simple name.
    return { inner, access: table.number(2) };
  });
  return entries?.find(({ inner }) => inner === name)?.access;
}
