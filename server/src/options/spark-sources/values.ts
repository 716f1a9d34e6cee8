// What Spark makes of an option's value.
import type { Refusal } from "../catalog";
import type { SourceOption } from "./data";
import { slipsFor } from "./slips";

const TRUTHS = { true: /^(?:y|yes|on|1|t)$/i, false: /^(?:n|no|off|0|f)$/i };
const LIMITS = { int: 2n ** 31n, long: 2n ** 63n };
const DECIMAL = /^\s*[+-]?(?:NaN|Infinity|0x.*|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[fd]?)\s*$/i;
const OTHER_WORDS = new Map([
  ["gz", "gzip"],
  ["bz2", "bzip2"],
  ["beginning", "earliest"],
  ["smallest", "earliest"],
]);

function refused(reason: string, corrections: readonly string[] = []): Refusal {
  return { when: "read", reason, corrections };
}

function listed(values: readonly string[]): string {
  return [values.slice(0, -1).join(", "), ...values.slice(-1)].filter(Boolean).join(" or ");
}

function ofBoolean(text: string): Refusal | undefined {
  if (/^(?:true|false)$/i.test(text)) return undefined;
  const said = Object.entries(TRUTHS).flatMap(([value, words]) => (words.test(text) ? value : []));
  const corrections = [...said, ...slipsFor(text, ["true", "false"])];
  return refused("it takes true or false", corrections);
}

function ofInteger(type: "int" | "long", { min, max }: SourceOption, text: string) {
  // Java takes the digits of every script.
  if (!/^[+-]?\p{Nd}+$/u.test(text)) {
    const plain = text.trim().replace(/[,_](?=\d{3}\b)|_/g, "");
    return refused("it takes a whole number", /^\d+$/.test(plain) ? [plain] : []);
  }
  if (!/^[+-]?\d+$/.test(text)) return undefined;
  const [least, limit] = [
    BigInt(min ?? -LIMITS[type]),
    max === undefined ? LIMITS[type] : BigInt(max + 1),
  ];
  const fits = least <= BigInt(text) && BigInt(text) < limit;
  return fits ? undefined : refused(`it takes a whole number from ${least} to ${limit - 1n}`);
}

function ofChoice(key: string, option: SourceOption, text: string): Refusal | undefined {
  const { values = [], anyCase, takesClass } = option;
  const takesJson = key.endsWith("Offsets");
  const written = takesJson ? text.trim() : text;
  const isWritten = (value: string): boolean =>
    anyCase ? value.toLowerCase() === written.toLowerCase() : value === written;
  if (values.some(isWritten) || (takesClass && text.includes("."))) return undefined;
  if (takesJson && written.startsWith("{")) return undefined;
  const meant = slipsFor(OTHER_WORDS.get(text.toLowerCase()) ?? text, values);
  const more = takesJson ? ["offsets in JSON"] : takesClass ? ["the name of a codec's class"] : [];
  const reason = `it takes ${listed([...values, ...more])}`;
  if (key !== "mode" || !values.includes("PERMISSIVE")) return refused(reason, meant);
  return { when: "ignored", reason: `${reason}, and falls back to PERMISSIVE`, corrections: meant };
}

/** Spark 3 dropped the letters that count by weeks. `YYYY` is nearly always meant as the year. */
function ofDatePattern(text: string): Refusal | undefined {
  const parts = text.split("'");
  const letter = /[YWwuec]/.exec(parts.filter((_, i) => i % 2 === 0).join(""))?.[0];
  if (letter === undefined) return undefined;
  const mended = parts.map((part, i) => (i % 2 === 0 ? part.replaceAll("Y", "y") : part)).join("'");
  // In such a pattern, `DD` is the day of the year, and would turn a failure into wrong dates.
  const isMended = !mended.includes("D") && mended !== text && !ofDatePattern(mended);
  const hint = letter === "Y" ? "; the year is yyyy, and the day of the month is dd" : "";
  return {
    ...refused(`Spark refuses the pattern letter ${letter}${hint}`, isMended ? [mended] : []),
    unlessSet: "spark.sql.legacy.timeParserPolicy",
  };
}

export function refusalOfValue(
  key: string,
  option: SourceOption,
  text: string,
): Refusal | undefined {
  switch (option.type) {
    case "boolean":
      return ofBoolean(text);
    case "int":
    case "long":
      return ofInteger(option.type, option, text);
    case "double":
      return DECIMAL.test(text) ? undefined : refused("it takes a number");
    case "character":
      return text.length > 1 ? refused("it takes a single character") : undefined;
    case "choice":
      return ofChoice(key, option, text);
    default:
      return /^(?:date|timestamp)Format$/.test(key) ? ofDatePattern(text) : undefined;
  }
}
