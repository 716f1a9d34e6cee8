// The id under which Flink saves an operator's state: the 128-bit MurmurHash3 of its uid.

const C1 = 0x87c37b91114253d5n;
const C2 = 0x4cf5ad432745937fn;

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, bits: bigint): bigint =>
  wrap((value << bits) | (value >> (64n - bits)));

function avalanche(value: bigint): bigint {
  const first = wrap((value ^ (value >> 33n)) * 0xff51afd7ed558ccdn);
  const second = wrap((first ^ (first >> 33n)) * 0xc4ceb9fe1a85ec53n);
  return second ^ (second >> 33n);
}

/** Returns the 32 hexadecimal digits that Flink logs. */
export function operatorIdOf(uid: string): string {
  const bytes = Buffer.from(uid, "utf8");
  // The last block is padded with zeros, which change nothing when they are mixed in.
  const blocks = Buffer.concat([bytes, Buffer.alloc(16)]);
  let low = 0n;
  let high = 0n;
  for (let start = 0; start < bytes.length; start += 16) {
    const isWhole = start + 16 <= bytes.length;
    low ^= wrap(rotate(wrap(blocks.readBigUInt64LE(start) * C1), 31n) * C2);
    if (isWhole) low = wrap((rotate(low, 27n) + high) * 5n + 0x52dce729n);
    high ^= wrap(rotate(wrap(blocks.readBigUInt64LE(start + 8) * C2), 33n) * C1);
    if (isWhole) high = wrap((rotate(high, 31n) + low) * 5n + 0x38495ab5n);
  }
  const length = BigInt(bytes.length);
  low = wrap((low ^ length) + (high ^ length));
  high = avalanche(wrap((high ^ length) + low));
  low = wrap(avalanche(low) + high);
  const id = Buffer.alloc(16);
  id.writeBigUInt64LE(low, 0);
  id.writeBigUInt64LE(wrap(high + low), 8);
  return id.toString("hex");
}
