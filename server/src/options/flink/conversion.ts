// The text of a flink-conf.yaml, as a config.yaml that gives Flink the same settings. It goes line
// by line, so comments stay.
import { SERIALIZATION_CONFIG } from "./serialization";
import type { Catalog } from "../catalog";
import type { SettingValue } from "../setting";
import { hasHole, mask } from "../../documents/templates";
import { asYaml, isList, isMap, legacyMapFault, splitEscaped } from "./structures";
import { javaTrim } from "./units";

/** What YAML refuses or may take for a line break, and what was not UTF-8. */
const UNPRINTABLE = /[^\P{Cc}\t\r\n]|[\u2028\u2029\uFFFD-\uFFFF]/u;

/** Numbers and booleans that Java prints as they are written. */
const CANONICAL = /^(?:true|false|0|-?[1-9]\d{0,17}|(?:0|[1-9]\d{0,5})\.(?:0|\d{0,2}[1-9]))$/;
const NOT_TEXT = /^(?:true|false|null|0[xo].*|[\d._]+(?:e[-+]?\d+)?|\.inf|\.nan)$/i;
const PLAIN = /^[\w/.][\w/.,;:=@$+*() -]*$/;

function scalar(text: string): string {
  const isPlain = PLAIN.test(text) && !NOT_TEXT.test(text) && !/:(?: |$)|^\.\.\./.test(text);
  return isPlain || CANONICAL.test(text) ? text : `'${text.replaceAll("'", "''")}'`;
}

function legacyMap(text: string): SettingValue {
  if (legacyMapFault(text)) return text;
  return Object.fromEntries(
    splitEscaped(text, ",")?.map((pair) => splitEscaped(pair, ":") as [string, string]) ?? [],
  );
}

/**
 * With config.yaml, Flink reads a list or a map as YAML first. A value that happens to be YAML is
 * spelled out as it was read.
 */
function unambiguous(value: string, type = ""): string {
  if (type === "map")
    return isMap(asYaml(value)) && !legacyMapFault(value)
      ? JSON.stringify(legacyMap(value))
      : value;
  const items = type.startsWith("list of") ? splitEscaped(value, ";") : undefined;
  if (!items) return value;
  const holdsMaps = type === "list of maps";
  const isYaml = isList(asYaml(value)) || (holdsMaps && items.some((item) => isMap(asYaml(item))));
  return isYaml ? JSON.stringify(holdsMaps ? items.map(legacyMap) : items) : value;
}

interface Line {
  readonly written: string;
  readonly ending: string;
  readonly content: string;
  readonly pair?: { readonly key: string; readonly value: string };
}

function lineOf(written: string, ending: string): Line {
  const content = javaTrim(written.replace(/#.*/, ""));
  const colon = content.indexOf(": ");
  const pair = {
    key: javaTrim(content.slice(0, colon)),
    value: javaTrim(content.slice(colon + 2)),
  };
  // A byte order mark stays in the key, which nothing then reads.
  return {
    written,
    ending,
    content,
    pair: colon > 0 && !content.startsWith("\uFEFF") ? pair : undefined,
  };
}

/** Tells whether a line is still the same to a template's engine once it is quoted. */
function survivesQuoting({ written, pair }: Line): boolean {
  const masked = mask(written).text;
  if (!hasHole(masked.replace(/#.*/, ""))) return true;
  return (
    pair !== undefined && !hasHole(masked.slice(0, written.indexOf(": "))) && !/['#]/.test(written)
  );
}

/**
 * Undefined for a template that makes keys or lines, and for text that YAML cannot hold. A byte
 * order mark is left out.
 */
export function asConfigYaml(text: string, catalog: Catalog): string | undefined {
  const lines = Array.from(
    text.matchAll(/([^\r\n]*)(\r\n?|\n|$)/g),
    ([, written = "", ending = ""]) => lineOf(written, ending),
  );
  if (UNPRINTABLE.test(text) || mask(text).generated || !lines.every(survivesQuoting))
    return undefined;
  const effective = new Map(lines.map((line) => [line.pair?.key, line]));
  const convert = (line: Line): string => {
    const { pair } = line;
    const written = line.written.replace(/^\uFEFF/, "");
    const [, gap = "", comment = ""] = /(?<![ \t])([ \t]*)(#.*)/.exec(written) ?? [];
    const spaces = gap.replaceAll("\t", " ");
    if (/^\uFEFF?[ \t]*$/.test(line.content)) return spaces + comment;
    if (!pair) return `# Had no effect: ${written}`;
    if (effective.get(pair.key) !== line) return `# Overridden below: ${written}`;
    const key = CANONICAL.test(pair.key) ? `'${pair.key}'` : scalar(pair.key);
    // That key has no other reading than YAML.
    const value =
      pair.key === SERIALIZATION_CONFIG
        ? pair.value
        : unambiguous(pair.value, catalog.find(pair.key)?.type);
    return `${key}: ${scalar(value)}${comment && (spaces || " ") + comment}`;
  };
  return lines.map((line) => convert(line) + line.ending).join("");
}
