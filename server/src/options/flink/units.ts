// Sizes and durations, as Flink's MemorySize and TimeUtils read them.
import { atLeast, type Version } from "../../base/version";

export const MAX_LONG = 2n ** 63n - 1n;
export const MIB = 1n << 20n;
const SECOND = 1_000_000_000n;
export const MILLISECOND = 1_000_000n;

type Units = ReadonlyMap<string, bigint>;

function units(...rows: [bigint, string][]): Units {
  return new Map(
    rows.flatMap(([factor, labels]) => labels.split(" ").map((label) => [label, factor] as const)),
  );
}

/** In bytes. */
export const SIZE_UNITS = units(
  [1n, "b bytes"],
  [1n << 10n, "k kb kibibytes"],
  [MIB, "m mb mebibytes"],
  [1n << 30n, "g gb gibibytes"],
  [1n << 40n, "t tb tebibytes"],
);

/** In nanoseconds. */
export const TIME_UNITS = units(
  [1n, "ns nano nanos nanosecond nanoseconds"],
  [1000n, "µs micro micros microsecond microseconds"],
  [MILLISECOND, "ms milli millis millisecond milliseconds"],
  [SECOND, "s sec secs second seconds"],
  [60n * SECOND, "min m minute minutes"],
  [3600n * SECOND, "h hour hours"],
  [86_400n * SECOND, "d day days"],
);

/** Java's `String.trim`, which leaves a no-break space and takes control characters. */
export function javaTrim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}

function measure(
  text: string,
  table: Units,
  bare: bigint,
): { count: bigint; total: bigint } | undefined {
  const trimmed = javaTrim(text);
  const digits = /^\d{1,400}/.exec(trimmed)?.[0];
  if (!digits) return undefined;
  const label = javaTrim(trimmed.slice(digits.length)).toLowerCase();
  const factor = label === "" ? bare : table.get(label);
  return factor === undefined
    ? undefined
    : { count: BigInt(digits), total: BigInt(digits) * factor };
}

/** In bytes. Undefined where Flink refuses the text. */
export function parseSize(text: string): bigint | undefined {
  const total = measure(text, SIZE_UNITS, 1n)?.total;
  return total !== undefined && total <= MAX_LONG ? total : undefined;
}

/** In nanoseconds. Undefined where that version refuses the text. */
export function parseDuration(text: string, version: Version): bigint | undefined {
  const found = measure(text, TIME_UNITS, MILLISECOND);
  if (found && !atLeast(version, "2.0") && found.count > MAX_LONG) return undefined;
  const total = found?.total ?? (atLeast(version, "2.1") ? parseIsoDuration(text) : undefined);
  return total !== undefined && total >= 0n && total / SECOND <= MAX_LONG ? total : undefined;
}

const ISO =
  /^([-+]?)P(?=.)(?:([-+]?\d{1,19})D)?(?:T(?=.)(?:([-+]?\d{1,19})H)?(?:([-+]?\d{1,19})M)?(?:([-+]?\d{1,19})(?:[.,](\d{0,9}))?S)?)?$/i;

/** In nanoseconds, as Java's `Duration.parse` reads it. */
export function parseIsoDuration(text: string): bigint | undefined {
  const match = ISO.exec(javaTrim(text));
  if (!match) return undefined;
  const [, sign, days = "0", hours = "0", minutes = "0", seconds = "0", fraction = ""] = match;
  const whole =
    ((BigInt(days) * 24n + BigInt(hours)) * 60n + BigInt(minutes)) * 60n + BigInt(seconds);
  const total =
    whole * SECOND + BigInt(fraction.padEnd(9, "0")) * (seconds.startsWith("-") ? -1n : 1n);
  return sign === "-" ? -total : total;
}

function inLargest(amount: bigint, table: Units, labels: readonly string[]): [bigint, string] {
  const label = labels.find((it) => amount % (table.get(it) ?? 1n) === 0n) ?? "";
  return [amount / (table.get(label) ?? 1n), label];
}

/** A size as Flink reads it back, such as `1536m`. */
export function spellSize(bytes: bigint): string {
  return bytes === 0n ? "0" : inLargest(bytes, SIZE_UNITS, ["t", "g", "m", "k", "b"]).join("");
}

/** A duration as Flink reads it back, such as `90s`. */
export function spellDuration(nanos: bigint): string {
  return nanos === 0n
    ? "0ms"
    : inLargest(nanos, TIME_UNITS, ["d", "h", "min", "s", "ms", "micros", "ns"]).join("");
}

/** For people, such as "1.5 GiB". Rounded to two decimals. */
export function showSize(bytes: bigint): string {
  const names = ["bytes", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.max(
    0,
    names.findLastIndex((_, index) => bytes >= 1n << BigInt(10 * index)),
  );
  return bytes === 1n
    ? "1 byte"
    : `${Number((Number(bytes) / 1024 ** power).toFixed(2))} ${names[power]}`;
}

/** For people, such as "1 min 30 s". */
export function showDuration(nanos: bigint): string {
  const parts = [];
  let rest = nanos;
  for (const label of ["d", "h", "min", "s", "ms", "µs", "ns"]) {
    const factor = TIME_UNITS.get(label) ?? 1n;
    if (rest >= factor) parts.push(`${rest / factor} ${label}`);
    rest %= factor;
  }
  return parts.join(" ") || "0 ms";
}
