// Settings that a later one replaces before anything sees them.
import { memo } from "../base/memo";
import type { Group, Setting } from "./setting";

/**
 * All that may stand between two settings if nothing uses the first before the second replaces it.
 */
const ONLY_SETTERS = {
  sql: /\bSET\b|[\s;='"`]/gi,
  code: /\.\s*(?:set\w*|config|appName|master)\s*\(|\b\w+(?=\.)|[\s;,.'"()\\]/g,
};

function isUsedBetween({ group, keySpan }: Setting, later: Setting): boolean {
  if (group.medium !== "code" && group.medium !== "sql") return false;
  const isBetween = (start: number): boolean =>
    start >= keySpan.start && start <= later.keySpan.start;
  const following = group.settings.filter(
    (each) => each.keySpan.start > keySpan.start && isBetween(each.keySpan.start),
  );
  if (later.keySpan.start <= keySpan.start || following.some((each) => each.mayReadSettings?.()))
    return true;
  const spans = group.settings
    .flatMap((setting) => [setting.keySpan, setting.valueSpan])
    .filter(({ start }) => isBetween(start))
    .sort((a, b) => a.start - b.start);
  const between = spans.slice(1).map(({ start }, i) => group.file.text.slice(spans[i]?.end, start));
  const setters = ONLY_SETTERS[group.medium];
  return between.some((text) => text.replace(setters, "") !== "");
}

const overridersIn = memo((group: Group): ReadonlyMap<Setting, Setting> => {
  const overriders = new Map<Setting, Setting>();
  const latest = new Map<string, Setting>();
  for (const setting of group.settings) {
    const earlier = latest.get(setting.key);
    latest.set(setting.key, setting);
    if (earlier && !earlier.conditional && !setting.conditional && !isUsedBetween(earlier, setting))
      overriders.set(earlier, setting);
  }
  return overriders;
});

/**
 * The next setting of the same key, if it is sure to replace this one before the engine sees it.
 */
export function overriderOf(setting: Setting): Setting | undefined {
  return overridersIn(setting.group).get(setting);
}
