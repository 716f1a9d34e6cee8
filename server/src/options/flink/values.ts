// Whether an option's own parser takes a value, as Flink's ConfigurationUtils decides.
import { atLeast, type Version } from "../../base/version";
import type { Refusal } from "../catalog";
import type { Medium, SettingValue } from "../setting";
import { correctionsFor } from "./corrections";
import type { OptionKind, FlinkOption } from "./data";
import { asFlowText, asYaml, isList, isMap, legacyMapFault, splitEscaped } from "./structures";
import { javaTrim, parseDuration, parseSize } from "./units";

export interface FlinkDialect {
  readonly version: Version;
  /** Lists and maps may be written in YAML. */
  readonly yaml: boolean;
}

/**
 * 1.19 and 1.20 follow the file that the cluster loads, so a setting from elsewhere gets the
 * benefit of both forms.
 */
export function dialectOf(version: Version, medium: Medium): FlinkDialect {
  return {
    version,
    yaml: atLeast(version, "2.0") || (atLeast(version, "1.19") && medium !== "flink-conf.yaml"),
  };
}

const DECIMAL = /^[-+]?(?:NaN|Infinity|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)[fFdD]?)$/;
const HEXADECIMAL = /^[-+]?0x(?:[\da-f]+(?:\.[\da-f]*)?|\.[\da-f]+)p[-+]?\d+[fd]?$/i;

/** As Java's `Double.parseDouble` reads it, but for the hexadecimal form. */
export function parseDecimal(text: string): number | undefined {
  const trimmed = javaTrim(text);
  return DECIMAL.test(trimmed) ? Number(trimmed.replace(/[fFdD]$/, "")) : undefined;
}

export function parseWhole(text: string, bits: 32 | 64): bigint | undefined {
  const number = /^[-+]?\d{1,400}$/.test(text) ? BigInt(text) : undefined;
  return number !== undefined && BigInt.asIntN(bits, number) === number ? number : undefined;
}

function takes(
  { kind, values = [] }: FlinkOption,
  text: string,
  { version, yaml }: FlinkDialect,
): boolean {
  switch (kind) {
    case "string":
      return true;
    case "boolean":
      return /^(?:true|false)$/i.test(text);
    case "int":
    case "long":
      return parseWhole(text, kind === "int" ? 32 : 64) !== undefined;
    case "float":
    case "double":
      return parseDecimal(text) !== undefined || HEXADECIMAL.test(javaTrim(text));
    case "enum":
      return values.some((value) => value.toUpperCase() === text.toUpperCase());
    case "duration":
      return parseDuration(text, version) !== undefined;
    case "size":
      return parseSize(text) !== undefined;
    case "map":
      return !legacyMapFault(text) || (yaml && isMap(asYaml(text)));
  }
}

function accepts(option: FlinkOption, value: SettingValue, dialect: FlinkDialect): boolean {
  if (isList(value)) return accepts(option, asFlowText(value), dialect);
  if (isMap(value)) return option.kind === "string" || option.kind === "map";
  if (!option.list) return takes(option, value, dialect);
  if (splitEscaped(value, ";")?.every((item) => takes(option, item, dialect))) return true;
  const items = dialect.yaml ? asYaml(value) : undefined;
  const single = { ...option, list: undefined };
  return (
    isList(items) &&
    items.every((item) => (option.kind === "map" ? isMap(item) : accepts(single, item, dialect)))
  );
}

const DECIMAL_FORM = "a number, such as 0.5, with no unit";

const FORMS: Record<Exclude<OptionKind, "enum">, string> = {
  boolean: "true or false",
  int: "a whole number up to 2147483647, with no unit",
  long: "a whole number, with no unit",
  float: DECIMAL_FORM,
  double: DECIMAL_FORM,
  string: "text in which every quote is closed",
  duration: "a whole number and one of the units ms, s, min, h or d",
  size: "a whole number and one of the units b, k, m, g or t (also kb, mb, gb, tb)",
  map: "key:value pairs with commas between them",
};

function expectation(option: FlinkOption, value: SettingValue): string {
  const form = option.kind === "enum" ? `one of ${option.values?.join(", ")}` : FORMS[option.kind];
  if (option.list)
    return `a list${isList(value) ? "" : " with semicolons between its items"}, in which each item is ${form}`;
  if (typeof value !== "string") return `${form}, not a ${isList(value) ? "list" : "map"}`;
  const fault = option.kind === "map" && legacyMapFault(value);
  if (fault === "duplicate") return `${form}, and each key once`;
  return fault
    ? `${form}, and quotes around a pair and its value where that holds a colon or a comma`
    : form;
}

export function readRefusal(
  option: FlinkOption,
  value: SettingValue,
  dialect: FlinkDialect,
): Refusal | undefined {
  if (option.lenient || accepts(option, value, dialect)) return undefined;
  const guesses = typeof value === "string" ? correctionsFor(option, value) : [];
  const corrections = [...new Set(guesses)].filter(
    (guess) => guess !== "" && accepts(option, guess, dialect),
  );
  return {
    when: "read",
    reason: `Flink ${dialect.version} expects ${expectation(option, value)}`,
    corrections: corrections.slice(0, option.kind === "enum" ? 3 : 1),
  };
}
