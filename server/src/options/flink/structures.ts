// Lists and maps in a single text: the legacy `a;b` and `a:1,b:2`, and YAML.
import { parseDocument, stringify } from "yaml";
import type { SettingValue } from "../setting";
import { javaTrim } from "./units";

export type ValueMap = { readonly [key: string]: SettingValue };

export function isList(value: SettingValue | undefined): value is readonly SettingValue[] {
  return Array.isArray(value);
}

export function isMap(value: SettingValue | undefined): value is ValueMap {
  return value instanceof Object && !isList(value);
}

/** The index after the quote that closes the one at `start`. A doubled quote stands for itself. */
function endOfQuote(text: string, start: number): number | undefined {
  const quote = text.charAt(start);
  for (let at = text.indexOf(quote, start + 1); at >= 0; at = text.indexOf(quote, at + 2)) {
    if (text[at + 1] !== quote) return at + 1;
  }
  return undefined;
}

/** Flink's legacy split. Undefined where a quote is left open, or text follows one. */
export function splitEscaped(text: string, delimiter: string): string[] | undefined {
  const items: string[] = [];
  let previous: "quoted" | "delimiter" | "plain" = "plain";
  for (let at = 0; at < text.length;) {
    const char = text.charAt(at);
    if (char === delimiter) {
      if (previous === "delimiter") items.push("");
      [previous, at] = ["delimiter", at + 1];
    } else if (/[ \t-\r]/.test(char)) at++;
    else if (previous === "quoted") return undefined;
    else if (char === "'" || char === '"') {
      const end = endOfQuote(text, at);
      if (end === undefined) return undefined;
      items.push(text.slice(at + 1, end - 1).replaceAll(char + char, char));
      [previous, at] = ["quoted", end];
    } else {
      const next = text.indexOf(delimiter, at);
      const end = next < 0 ? text.length : next;
      items.push(javaTrim(text.slice(at, end)));
      [previous, at] = ["plain", end];
    }
  }
  return items;
}

/** What keeps a text from being a legacy map. */
export function legacyMapFault(text: string): "quotes" | "pair" | "duplicate" | undefined {
  const pairs = splitEscaped(text, ",")?.map((item) => splitEscaped(item, ":"));
  if (!pairs || pairs.includes(undefined)) return "quotes";
  if (pairs.some((pair) => pair?.length !== 2)) return "pair";
  return new Set(pairs.map((pair) => pair?.[0])).size < pairs.length ? "duplicate" : undefined;
}

/** The text as YAML, with every scalar left as text. Undefined where it is not YAML. */
export function asYaml(text: string): SettingValue | undefined {
  try {
    const document = parseDocument(text, { schema: "failsafe", logLevel: "silent" });
    return document.errors.length > 0
      ? undefined
      : ((document.toJS() as SettingValue | null) ?? undefined);
  } catch {
    return undefined;
  }
}

/** Flink's loader turns a list back into one line of YAML, and the option's parser gets that. */
export function asFlowText(list: readonly SettingValue[]): string {
  return stringify(list, {
    schema: "failsafe",
    collectionStyle: "flow",
    flowCollectionPadding: false,
    lineWidth: 0,
  }).trimEnd();
}
