// What a refused value was meant to say.
import { distance } from "fastest-levenshtein";
import type { ConfigEntry } from "./data";

type Scale = readonly (readonly [suffix: string, size: number, spellings: RegExp])[];

const SIZES: Scale = [
  ["p", 2 ** 50, /^p(?:i?b?|e(?:ta|bi)bytes?)$/],
  ["t", 2 ** 40, /^t(?:i?b?|e(?:ra|bi)bytes?)$/],
  ["g", 2 ** 30, /^g(?:i?b?|igs?|i(?:ga|bi)bytes?)$/],
  ["m", 2 ** 20, /^m(?:i?b?|egs?|e(?:ga|bi)bytes?)$/],
  ["k", 2 ** 10, /^k(?:i?b?|i(?:lo|bi)bytes?)$/],
  ["b", 1, /^b(?:ytes?)?$/],
];

const TIMES: Scale = [
  ["", 604_800e6, /^w(?:eeks?)?$/],
  ["d", 86_400e6, /^d(?:ays?)?$/],
  ["h", 3_600e6, /^h(?:rs?|ours?)?$/],
  ["min", 60e6, /^m(?:ins?|inutes?)?$/],
  ["s", 1e6, /^s(?:ecs?|econds?)?$/],
  ["ms", 1e3, /^m(?:s|secs?|illis?|illiseconds?)$/],
  ["us", 1, /^(?:[uµ]s|micros?|microseconds?)$/],
];

const LONGEST_VALUE = 200;

/** Guesses, likeliest first. The caller keeps those that the entry accepts. */
export function guesses(entry: ConfigEntry, text: string, zones: ReadonlySet<string>): string[] {
  if (text.length > LONGEST_VALUE) return [];
  const bare = text
    .replace(/\s#.*/s, "")
    .trim()
    .replace(/[;,]$/, "")
    .replace(/^(["'])(.*)\1$/, "$2");
  return [...new Set([bare, ...respelled(entry, bare, zones)])];
}

function respelled(
  { type, values }: ConfigEntry,
  text: string,
  zones: ReadonlySet<string>,
): string[] {
  if (values) return nearest(text, values);
  const plain = text.toLowerCase().replace(/[,_](?=\d{3}(?!\d))/g, "");
  switch (type) {
    case "boolean":
      if (/^(?:y|yes|on|1|enabled?)$/.test(plain)) return ["true"];
      return /^(?:n|no|off|0|disabled?)$/.test(plain)
        ? ["false"]
        : nearest(plain, ["true", "false"]);
    case "int":
    case "long":
      return [plain.replace(/(?:\.0+|l)$/, "")];
    case "double":
      return [
        /^\d+%$/.test(plain)
          ? String(parseInt(plain) / 100)
          : text.replace(/^(\d),(\d\d?)$/, "$1.$2"),
      ];
    case "size":
      return [...rescaled(plain, SIZES), plain];
    case "time":
      return [...rescaled(plain.replace(/^pt/, ""), TIMES), plain];
    case "zone":
      return nearest(text.replaceAll(" ", "_"), [...zones], text.includes("/") ? 2 : 0);
    default:
      return [];
  }
}

/**
 * The same amount as a whole number, in the unit written or the largest smaller one that allows it.
 */
function rescaled(text: string, scale: Scale): string[] {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)\s*([a-zµ]+)$/.exec(text) ?? [];
  const index = scale.findIndex(([, , spellings]) => spellings.test(unit));
  const written = scale[index];
  if (!written) return [];
  const counts = scale
    .slice(index, index + 3)
    .map(([suffix, size]) => ({ suffix, count: (Number(amount) * written[1]) / size }));
  const whole = counts.find(
    ({ suffix, count }) => suffix && Math.abs(count - Math.round(count)) < 1e-6,
  );
  return whole ? [`${Math.round(whole.count)}${whole.suffix}`] : [];
}

/** The choices that are nearest to a text, if they are near. */
export function nearest(
  text: string,
  choices: readonly string[],
  reach = text.length > 3 ? 2 : 1,
): string[] {
  const fold = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "");
  const gaps = choices.map((choice) => distance(fold(text), fold(choice)));
  const least = Math.min(reach, ...gaps);
  return choices.filter((_, index) => gaps[index] === least).slice(0, 3);
}
