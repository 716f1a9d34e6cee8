// Settings that a later one replaces before anything sees them.
import { memo } from "../base/memo";
import type { Group, Setting } from "../options/setting";
import { mayBeUsedBetween } from "../options/sources/setter-chains";

const overridersIn = memo((group: Group): ReadonlyMap<Setting, Setting> => {
  const overriders = new Map<Setting, Setting>();
  const latest = new Map<string, Setting>();
  for (const setting of group.settings) {
    const earlier = latest.get(setting.key);
    latest.set(setting.key, setting);
    if (!earlier || earlier.conditional || setting.conditional) continue;
    const isUsed = group.medium === "code" && mayBeUsedBetween(earlier, setting);
    if (!isUsed) overriders.set(earlier, setting);
  }
  return overriders;
});

/**
 * Returns the next setting of the same key, if it is sure to replace this one before the engine
 * sees it.
 */
export function overriderOf(setting: Setting): Setting | undefined {
  return overridersIn(setting.group).get(setting);
}
