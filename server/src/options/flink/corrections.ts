// What a refused value may have meant. The caller keeps the guesses that Flink accepts.
import { distance } from "fastest-levenshtein";
import { type FlinkOption, own } from "./data";
import {
  MILLISECOND,
  parseIsoDuration,
  SIZE_UNITS,
  spellDuration,
  spellSize,
  TIME_UNITS,
} from "./units";

const LONGEST = 200;

const TRUTHS = {
  yes: "true",
  on: "true",
  enabled: "true",
  1: "true",
  no: "false",
  off: "false",
  disabled: "false",
  0: "false",
};
const TIME_SLIPS = {
  mins: "min",
  hr: "h",
  hrs: "h",
  msec: "ms",
  msecs: "ms",
  us: "micros",
  l: "ms",
};

function scaled(text: string, factorOf: (label: string) => bigint | undefined): bigint | undefined {
  const [, whole = "", fraction = "", label = ""] =
    /^(\d+)(?:\.(\d+))? *([a-z]*)$/i.exec(text) ?? [];
  const factor = whole ? factorOf(label.toLowerCase()) : undefined;
  if (factor === undefined) return undefined;
  const [total, divisor] = [BigInt(whole + fraction) * factor, 10n ** BigInt(fraction.length)];
  return total % divisor === 0n ? total / divisor : undefined;
}

function meantSize(text: string): bigint | undefined {
  return scaled(text, (label) =>
    SIZE_UNITS.get(label.replace(/^([kmgt])(?:ib?|(?:ilo|ega|iga|era)bytes?|igs?)$/, "$1")),
  );
}

function meantDuration(text: string): bigint | undefined {
  const factorOf = (label: string): bigint | undefined =>
    /^w(?:eeks?)?$/.test(label)
      ? 604_800_000n * MILLISECOND
      : TIME_UNITS.get(own(TIME_SLIPS, label) ?? label);
  return scaled(text, factorOf) ?? parseIsoDuration(text);
}

/** The choices that differ from a text only in case and separators, or else by a slip. */
export function nearChoices(text: string, choices: readonly string[]): string[] {
  const fold = (it: string): string => it.toLowerCase().replace(/[-_ ]/g, "");
  const word = fold(text.slice(0, LONGEST));
  const same = choices.filter((choice) => fold(choice) === word);
  if (same.length > 0 || word.length < 4) return same;
  return choices.filter(
    (choice) => distance(fold(choice), word) <= 2 || fold(choice).startsWith(word),
  );
}

function byKind({ kind, values = [], list }: FlinkOption, text: string): (string | undefined)[] {
  if (list) return [text.replace(/^\[(.*)\]$/, "$1").replace(/, */g, ";")];
  const digits = /^\d{1,3}(?:[,_]\d{3})+(?!\d)/.test(text) ? text.replace(/[,_]/g, "") : text;
  const spelled = (amount: bigint | undefined, spell: (amount: bigint) => string): string[] =>
    amount === undefined || amount < 0n ? [] : [spell(amount)];
  switch (kind) {
    case "boolean":
      return [own(TRUTHS, text.toLowerCase()), ...nearChoices(text, ["true", "false"])];
    case "enum":
      return nearChoices(text, values);
    case "size":
      return [digits, ...spelled(meantSize(digits), spellSize)];
    case "duration":
      return [digits, ...spelled(meantDuration(digits), spellDuration)];
    case "int":
    case "long":
      return [
        digits.replace(/(?:\.0+|L)$/, ""),
        text === "Integer.MAX_VALUE" ? "2147483647" : undefined,
      ];
    case "float":
    case "double":
      return [
        text.endsWith("%")
          ? String(Number(text.slice(0, -1)) / 100).replace("NaN", "")
          : text.replace(/^(\d+),(\d{1,2})$/, "$1.$2"),
      ];
    case "map":
      return [text.replaceAll("=", ":")];
    case "string":
      return [];
  }
}

/** The text without the quotes, or the final comma or semicolon, that a loader has left on it. */
export function unwrapped(text: string): string {
  return text
    .trim()
    .replace(/[,;]$/, "")
    .replace(/^(["'])(.*)\1$/, "$2");
}

export function correctionsFor(option: FlinkOption, text: string): string[] {
  if (text.length > LONGEST) return [];
  const bare = unwrapped(text);
  const guesses = [bare, ...byKind(option, bare)].filter((guess) => guess !== undefined);
  const nanos = option.millis ? meantDuration(bare) : undefined;
  return nanos !== undefined && nanos % MILLISECOND === 0n
    ? [...guesses, String(nanos / MILLISECOND)]
    : guesses;
}
