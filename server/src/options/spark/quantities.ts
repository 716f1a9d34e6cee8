// Sizes and times, as Spark's JavaUtils reads them.
export const BYTES = {
  BYTE: 1n,
  KiB: 1n << 10n,
  MiB: 1n << 20n,
  GiB: 1n << 30n,
  TiB: 1n << 40n,
  PiB: 1n << 50n,
};

export const NANOSECONDS = {
  NANOSECONDS: 1n,
  MICROSECONDS: 1_000n,
  MILLISECONDS: 1_000_000n,
  SECONDS: 1_000_000_000n,
  MINUTES: 60_000_000_000n,
  HOURS: 3_600_000_000_000n,
  DAYS: 86_400_000_000_000n,
};

export type ByteUnit = keyof typeof BYTES;
export type TimeUnit = keyof typeof NANOSECONDS;
export type QuantityUnit = ByteUnit | TimeUnit;

export const LONG_MAX = (1n << 63n) - 1n;

const BYTE_SUFFIXES = new Map<string, ByteUnit>([
  ["b", "BYTE"],
  ...(["KiB", "MiB", "GiB", "TiB", "PiB"] as const).flatMap((unit) =>
    ["", "b", "i", "ib"].map((end): [string, ByteUnit] => [
      unit.charAt(0).toLowerCase() + end,
      unit,
    ]),
  ),
]);

const TIME_SUFFIXES = new Map<string, TimeUnit>([
  ["us", "MICROSECONDS"],
  ["ms", "MILLISECONDS"],
  ["s", "SECONDS"],
  ["m", "MINUTES"],
  ["min", "MINUTES"],
  ["h", "HOURS"],
  ["d", "DAYS"],
]);

/** Java's `trim`, which leaves a no-break space in place. */
export function javaTrim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}

/** Tells whether a size ends in a unit such as `Gi` or `GiB`, which Spark takes from 4.2. */
export function hasBinarySuffix(text: string): boolean {
  return /ib?$/i.test(javaTrim(text));
}

/**
 * A size in `unit`, rounded toward zero. A bare number is in `unit` already. Undefined where every
 * Spark refuses the text.
 */
export function parseBytes(text: string, unit: ByteUnit = "BYTE"): bigint | undefined {
  const negative = text.startsWith("-");
  const [, digits, suffix] =
    /^0*(\d{1,19})([a-z]*)$/.exec(javaTrim(text.slice(negative ? 1 : 0)).toLowerCase()) ?? [];
  const written = suffix ? BYTE_SUFFIXES.get(suffix) : unit;
  if (!digits || !written || BigInt(digits) > LONG_MAX) return undefined;
  const size = (BigInt(digits) * BYTES[written]) / BYTES[unit];
  if (size > LONG_MAX) return undefined;
  return negative ? -size : size;
}

/**
 * A time in `unit`, rounded toward zero. A bare number is in `unit` already. Undefined where Spark
 * refuses the text.
 */
export function parseTime(text: string, unit: TimeUnit = "MILLISECONDS"): bigint | undefined {
  const [, sign = "", digits, suffix] =
    /^(-?)0*(\d{1,19})([a-z]*)$/.exec(javaTrim(text).toLowerCase()) ?? [];
  const written = suffix ? TIME_SUFFIXES.get(suffix) : unit;
  if (!digits || !written) return undefined;
  const count = BigInt(sign + digits);
  if (BigInt.asIntN(64, count) !== count) return undefined;
  const time = (count * NANOSECONDS[written]) / NANOSECONDS[unit];
  return time > LONG_MAX ? LONG_MAX : time < -LONG_MAX ? -LONG_MAX : time;
}

export function isByteUnit(unit: QuantityUnit): unit is ByteUnit {
  return unit in BYTES;
}

export function parseQuantity(text: string, unit: QuantityUnit): bigint | undefined {
  return isByteUnit(unit) ? parseBytes(text, unit) : parseTime(text, unit);
}

export function unitName(unit: QuantityUnit): string {
  if (unit === "BYTE") return "bytes";
  return isByteUnit(unit) ? unit : unit.toLowerCase();
}

/** For people, such as "1.5 GiB" or "2 minutes". */
export function showQuantity(count: bigint, unit: QuantityUnit): string {
  return isByteUnit(unit) ? showBytes(count * BYTES[unit]) : showTime(count * NANOSECONDS[unit]);
}

function showBytes(bytes: bigint): string {
  const [name, size] = Object.entries(BYTES).findLast(([, size]) => bytes >= size) ?? ["BYTE", 1n];
  if (name === "BYTE") return counted(bytes, "bytes");
  const rounded = Number((bytes * 100n) / size) / 100;
  return `${(bytes * 100n) % size === 0n ? "" : "about "}${rounded} ${name}`;
}

function showTime(time: bigint): string {
  if (time === 0n) return "0 seconds";
  const [name, size] = Object.entries(NANOSECONDS).findLast(([, size]) => time % size === 0n) ?? [
    "NANOSECONDS",
    1n,
  ];
  return counted(time / size, name.toLowerCase());
}

function counted(count: bigint, plural: string): string {
  return `${count} ${count === 1n ? plural.slice(0, -1) : plural}`;
}
