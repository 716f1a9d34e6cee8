// Whether a corrected value only spells what was written in another way, or guesses at what was
// meant.
import { typos } from "../options/near";
import { type Setting, textOf } from "../options/setting";
import { parseQuantity } from "../options/spark/quantities";
import { withoutTrailingComment } from "../options/sources/comments";
import { refusalOf } from "../jobs/refusals";
import { sparkCatalogFor } from "../options/spark/schema";
import { subjectOf } from "../options/subject";

const TRUTHS = /^(?:y|yes|on|1|enabled?|n|no|off|0|disabled?)$/i;
const AMOUNT = /^(?:pt)?(\d[\d.,_]*)\s*([a-zµ%]*)$/i;

/** Without letter case and separators. The sign of a number stays. */
function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}*+-]|(?<=\D)-(?!\d)/gu, "");
}

/** `2.000` and `1,500g` are thousands to some writers, and fractions to others. */
function hasTwoReadings(number: string, unit: string): boolean {
  return /^[1-9]\d{0,2}\.\d{3}$/.test(number) || (unit !== "" && /^\d{1,3},\d{3}$/.test(number));
}

/**
 * Spark rounds an amount down to the key's own unit, so `1500ms` is one second to a key that counts
 * seconds.
 */
function isRounded({ group, key }: Setting, value: string): boolean {
  const unit = group.schema === "spark" ? sparkCatalogFor(group.file).entry(key)?.unit : undefined;
  const count = unit && parseQuantity(value, unit);
  return (
    unit !== undefined &&
    count !== undefined &&
    parseQuantity(value.replace(/^\d+/, "$&000"), unit) !== count * 1000n
  );
}

function isSameAmount(setting: Setting, number: string, unit: string, value: string): boolean {
  if (hasTwoReadings(number, unit) || isRounded(setting, value)) return false;
  if (unit === "%") return !/percent/i.test(setting.key);
  if (refusalOf(setting)?.when === "read") return true;
  // At start-up, an amount that parses may be out of range. Another number or an added unit is then
  // a guess.
  return unit !== "" && (/\D/.test(number) || AMOUNT.exec(value)?.[1] === number);
}

/**
 * Tells whether a guess names another place: `Asia/Dili` is two letters and three and a half hours
 * from `Asia/Delhi`.
 */
export function isOtherZone(setting: Setting, value: string): boolean {
  if (subjectOf(setting).facts?.type !== "time zone" || isRespelling(setting, value)) return false;
  return typos(letters(textOf(setting) ?? ""), letters(value)) > 1;
}

/**
 * Tells whether `value`, a correction of the setting's refused value, is the only thing that can be
 * meant by it.
 */
export function isRespelling(setting: Setting, value: string): boolean {
  const written = withoutTrailingComment(textOf(setting) ?? "")
    .trim()
    .replace(/[,;]$/, "")
    .replace(/^(["'])(.*)\1$/s, "$2")
    .replace(/[\u00A0\u202F]/g, " ");
  if (written === value || written === "Integer.MAX_VALUE") return true;
  if (subjectOf(setting).facts?.type === "boolean" && TRUTHS.test(written)) return true;
  const [, number, unit = ""] = AMOUNT.exec(written) ?? [];
  if (number !== undefined && AMOUNT.test(value)) return isSameAmount(setting, number, unit, value);
  const isIsoDuration = /^P(?=.)(?:\d+D)?(?:T(?:\d+[HMS])+)?$/i.test(written);
  const isSimpleClassName = /^[\w.]+\.[A-Z]\w+$/.test(value) && value.endsWith(`.${written}`);
  return isIsoDuration || isSimpleClassName || letters(written) === letters(value);
}
