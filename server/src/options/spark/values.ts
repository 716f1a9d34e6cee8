// What an entry's own converter makes of a value.
import type { ConfigEntry, Range } from "./data";
import { hasBinarySuffix, javaTrim, parseQuantity, showQuantity, unitName } from "./quantities";
import { isZone } from "./zones";

/** What the parsers of one version know. */
export interface SparkDialect {
  readonly zones: ReadonlySet<string>;
  readonly binarySuffixes: boolean;
}

const DECIMAL = /^[+-]?(?:NaN|Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?[fFdD]?)$/;

/** Java reads these too: digits of other scripts, and hexadecimal floats. */
const RARE_NUMBER = /(?!\d)\p{Nd}|^[+-]?0x[\da-f.]+p/iu;

/** Spark expands `${...}` before it converts a value. */
export function hasReference(text: string): boolean {
  return text.includes("${");
}

/**
 * A number in the entry's own unit. Undefined where the entry is not numeric, or the text is no
 * number of its type.
 */
export function numberOf({ type, unit }: ConfigEntry, text: string): bigint | number | undefined {
  if (unit) return parseQuantity(text, unit);
  const trimmed = javaTrim(text);
  if (type === "double")
    return DECIMAL.test(trimmed) ? Number(trimmed.replace(/[fFdD]$/, "")) : undefined;
  if ((type !== "int" && type !== "long") || !/^[+-]?0*\d{1,19}$/.test(trimmed)) return undefined;
  const whole = BigInt(trimmed);
  return BigInt.asIntN(type === "int" ? 32 : 64, whole) === whole ? whole : undefined;
}

/** Why the entry refuses a value, if it does. */
export function fault(entry: ConfigEntry, text: string, dialect: SparkDialect): string | undefined {
  if (entry.unchecked) return undefined;
  const items = entry.list ? text.split(",").map(javaTrim).filter(Boolean) : [text];
  return items.map((item) => itemFault(entry, item, dialect)).find(Boolean);
}

function itemFault(entry: ConfigEntry, text: string, dialect: SparkDialect): string | undefined {
  const { type, values } = entry;
  if (values)
    return isAmong(entry, values, text)
      ? undefined
      : `it takes ${either(values)}${caseNote(entry, text)}`;
  if (type === "string") return undefined;
  if (type === "boolean")
    return /^(?:true|false)$/i.test(javaTrim(text)) ? undefined : "it takes true or false";
  if (type === "regex")
    return isBrokenRegex(text) ? "it takes a Java regular expression" : undefined;
  if (type === "zone") {
    return isZone(text, dialect.zones)
      ? undefined
      : "it takes a zone such as UTC, Europe/Paris or +01:00, and letter case matters";
  }
  const number = numberOf(entry, text);
  if (number === undefined)
    return !entry.unit && RARE_NUMBER.test(text) ? undefined : numberForm(entry, text);
  if (type === "size" && hasBinarySuffix(text) && !dialect.binarySuffixes) {
    return `${numberForm(entry, text)}; units such as Gi need Spark 4.2`;
  }
  if (!entry.ranges || entry.ranges.some((range) => isWithin(number, range))) return undefined;
  const rounded =
    entry.unit && number === 0n && /[1-9]/.test(text)
      ? `, and is rounded down to whole ${unitName(entry.unit)}`
      : "";
  return `it must be ${boundsOf(entry) ?? ""}${rounded}`;
}

function isAmong(
  { anyCase, trims }: ConfigEntry,
  values: readonly string[],
  text: string,
): boolean {
  const given = trims ? javaTrim(text) : text;
  return values.some((value) =>
    anyCase ? value.toLowerCase() === given.toLowerCase() : value === given,
  );
}

function caseNote(entry: ConfigEntry, text: string): string {
  return isAmong({ ...entry, anyCase: true }, entry.values ?? [], text)
    ? ", and letter case matters"
    : "";
}

function isWithin(number: bigint | number, [least, most]: Range): boolean {
  const read = typeof number === "bigint" ? BigInt : Number;
  return (least === null || number >= read(least)) && (most === null || number <= read(most));
}

function numberForm({ type }: ConfigEntry, text: string): string {
  if (type === "size")
    return "it takes a whole number and a unit (b, k, m, g, t, p, or kb to pb) with no space between";
  if (type === "time")
    return "it takes a whole number and a unit (us, ms, s, m, min, h, d) with no space between";
  if (type === "double") return "it takes a number, such as 0.5";
  return /^\s*[+-]?\d+\s*$/.test(text)
    ? `it must fit in a Java ${type}`
    : "it takes a whole number";
}

/**
 * Only the faults on which Java and JavaScript agree: a repeat of nothing at the start, and
 * brackets that do not pair.
 */
function isBrokenRegex(text: string): boolean {
  if (/\\[Qc]|\(\?[a-z]*x|\[\^?\]/.test(text)) return false;
  let [groups, classes] = [0, 0];
  for (const character of text.replace(/\\./gs, "x")) {
    if (character === "[") classes++;
    else if (classes > 0) classes -= Number(character === "]");
    else if (character === "(") groups++;
    else if (character === ")" && --groups < 0) return true;
  }
  return groups + classes > 0 || /^[*+?]/.test(text);
}

export function either(choices: readonly string[]): string {
  return choices.length < 2
    ? choices.join()
    : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1) ?? ""}`;
}

export function boundsOf(entry: ConfigEntry): string | undefined {
  return entry.ranges && either(entry.ranges.map((range) => showRange(entry, range)));
}

function showRange(entry: ConfigEntry, [least, most]: Range): string {
  if (least === most && least !== null) return least;
  const [low, high] = [
    showEnd(entry, least, "at least", "above"),
    showEnd(entry, most, "at most", "below"),
  ];
  const words = [low, high].filter(Boolean).join(" and ");
  return words.replace(/^at least (.+) and at most /, "from $1 to ");
}

/**
 * An end that a double just misses, such as 0.9999999999999999, is the open end at the round number
 * beside it.
 */
function showEnd(
  { type, unit }: ConfigEntry,
  end: string | null,
  closed: string,
  open: string,
): string {
  if (end === null) return "";
  if (unit) return `${closed} ${BigInt(end) > 0n ? showQuantity(BigInt(end), unit) : end}`;
  if (type !== "double") return `${closed} ${end}`;
  const round = Number(Number(end).toFixed(9));
  return `${round === Number(end) ? closed : open} ${round}`;
}
