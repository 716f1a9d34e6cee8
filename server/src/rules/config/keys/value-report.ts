// The wording and the fixes of a refused value.
import { changeValue } from "../../../fixes/settings";
import type { Refusal } from "../../../options/catalog";
import { overriderOf } from "../../../jobs/replaced-settings";
import { isOtherZone, isRespelling } from "../../../fixes/respelling";
import { atValue, type Setting, textOf } from "../../../options/setting";
import { withoutTrailingComment } from "../../../options/sources/comments";
import { refusalOf } from "../../../jobs/refusals";
import { variantOf } from "../../../options/subject";
import { type Fix, fixBy } from "../../../fixes/fix";
import { predates } from "../../../project/engines";
import type { Report } from "../../rule";

const MAX_QUOTED = 80;
const MAX_FIXES = 3;

/** What users take for syntax, and some loaders for part of the value. */
const STRAY_SYNTAX = [
  { cause: "the quotes are part of the value here", title: "Remove the quotes", strip: unquoted },
  { cause: "the trailing comment is part of the value here", strip: withoutTrailingComment },
  {
    cause: "the quotes and the trailing comment are part of the value here",
    strip: (text: string) => unquoted(withoutTrailingComment(text)),
  },
  {
    cause: "it holds a no-break space",
    strip: (text: string) => text.replace(/[\u00A0\u202F]/g, " ").trim(),
  },
];

function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, "$2");
}

function quoted({ value }: Setting): string {
  const text = (typeof value === "string" ? value : JSON.stringify(value)).replace(/[\r\n]/g, " ");
  const shown = text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}...` : text;
  return typeof value === "string" && unquoted(text) === text ? `"${shown}"` : shown;
}

function straySyntaxIn(
  setting: Setting,
): { cause: string; title: string; value: string } | undefined {
  const text = textOf(setting) ?? "";
  for (const { cause, title, strip } of STRAY_SYNTAX) {
    const value = strip(text);
    if (value !== text && value !== "" && !refusalOf(variantOf(setting, setting.key, value))) {
      return { cause, title: title ?? `Change to ${value}`, value };
    }
  }
  return undefined;
}

function isTakenByOlderSpark({ group }: Setting, { takenBefore }: Refusal): boolean {
  return takenBefore !== undefined && predates(group.file, "spark", takenBefore);
}

/**
 * A finding for a value that is refused at one of these times. A value that is replaced never gets
 * to the engine.
 */
export function valueReport(setting: Setting, ...times: Refusal["when"][]): Report | undefined {
  const refusal = refusalOf(setting);
  if (!refusal || !times.includes(refusal.when) || overriderOf(setting)) return undefined;
  if (isTakenByOlderSpark(setting, refusal)) return undefined;
  const stray = straySyntaxIn(setting);
  const ignored = refusal.when === "ignored";
  const reasons = [stray?.cause, refusal.reason].filter(Boolean).join("; ");
  const corrections = refusal.corrections.filter((value) => !isOtherZone(setting, value));
  const changes = stray
    ? [stray]
    : corrections.map((value) => ({ title: `Change to ${value}`, value }));
  const fixFor = ({ title, value }: { title: string; value: string }): Fix[] => {
    const isOnlyReading =
      stray !== undefined || (refusal.corrections.length === 1 && isRespelling(setting, value));
    const safe = !ignored && isOnlyReading;
    const risk = ignored
      ? " (it then takes effect)"
      : safe
        ? ""
        : " (a guess at the value that was meant)";
    return fixBy(title + risk, safe, changeValue(setting, value));
  };
  return {
    at: atValue(setting),
    severity: ignored ? "warning" : "error",
    message: `${quoted(setting)} is not valid for ${setting.key}: ${reasons}`,
    fixes: () => changes.slice(0, MAX_FIXES).flatMap(fixFor),
  };
}
