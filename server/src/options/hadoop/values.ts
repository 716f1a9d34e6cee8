// Values, as the getters of Hadoop's `Configuration` read them.
import type { Refusal } from "../catalog";
import type { HadoopEntry } from "./entry";

const PREFIXES = "kmgtpe";

function fits(value: bigint | undefined, bits: number): boolean {
  return value !== undefined && BigInt.asIntN(bits, value) === value;
}

function wholeNumber(text: string): bigint | undefined {
  const [, sign, digits] = /^([+-]?)(\d+|(?<!\+)0x[\da-f]+)$/i.exec(text) ?? [];
  return digits === undefined ? undefined : BigInt(digits) * (sign === "-" ? -1n : 1n);
}

export function bytesOf(text: string): bigint | undefined {
  const [, digits, prefix] = /^([+-]?\d+)([kmgtpe])?$/.exec(text.toLowerCase()) ?? [];
  return digits === undefined
    ? undefined
    : BigInt(digits) * 1024n ** BigInt(prefix ? PREFIXES.indexOf(prefix) + 1 : 0);
}

function isDuration(text: string): boolean {
  const digits = /^([+-]?\d+)(?:ns|us|ms|s|m|h|d)?$/i.exec(text)?.[1];
  return digits !== undefined && fits(BigInt(digits), 64);
}

interface Parser {
  readonly accepts: (text: string) => boolean;
  readonly reason: string;
  readonly correct?: (text: string) => string;
}

const PARSERS: Partial<Record<NonNullable<HadoopEntry["type"]>, Parser>> = {
  boolean: {
    accepts: (text) => /^(?:true|false)$/i.test(text),
    reason: "it takes true or false",
    correct: (text) => text.replace(/^(?:yes|on|1)$/i, "true").replace(/^(?:no|off|0)$/i, "false"),
  },
  integer: {
    accepts: (text) => fits(wholeNumber(text), 32),
    reason: "it takes a whole number up to 2147483647, with no unit",
  },
  long: {
    accepts: (text) => fits(wholeNumber(text), 64),
    reason: "it takes a whole number, with no unit",
  },
  number: {
    accepts: (text) =>
      /^[+-]?(?:NaN|Infinity|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?|0[xX][\da-fA-F.]+[pP][+-]?\d+)[fFdD]?)$/.test(
        text,
      ),
    reason: "it takes a number, such as 0.5",
  },
  size: {
    accepts: (text) => fits(bytesOf(text), 64),
    reason:
      "it takes a whole number of bytes, or one with a suffix of one letter: k, m, g, t, p or e",
    correct: (text) => text.toLowerCase().replace(/^(\d+)\s*([kmgtpe]?)i?b?$/, "$1$2"),
  },
  duration: {
    accepts: isDuration,
    reason: "it takes a whole number, with one of the units ns, us, ms, s, m, h and d",
    correct: (text) =>
      text
        .toLowerCase()
        .replace(
          /^(\d+)\s*(?:(ms)|(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:(?:ou)?rs?)?|(d)(?:ays?)?)$/,
          "$1$2$3$4$5$6",
        ),
  },
};

/**
 * Hadoop expands `${...}` from keys, properties and the environment, so such a value is unknown.
 */
export function refusalOf(type: HadoopEntry["type"], value: string): Refusal | undefined {
  const text = value.trim();
  const parser = type && PARSERS[type];
  if (!parser || text === "" || text.includes("${") || parser.accepts(text)) return undefined;
  const correction = parser.correct?.(text) ?? text;
  return {
    when: type === "boolean" ? "ignored" : "read",
    reason: parser.reason,
    corrections: parser.accepts(correction) ? [correction] : [],
  };
}
