import { renameSetting } from "../../../fixes/settings";
import { changesMeaning } from "../../../options/renames";
import { atKey, type Setting } from "../../../options/setting";
import { refusalOf } from "../../../jobs/refusals";
import { subjectOf, variantOf } from "../../../options/subject";
import { type Fix, fixBy } from "../../../fixes/fix";
import type { Rule } from "../../rule";
import { successorOf } from "./duplicate-key";
import { eachKeyToKeep, isMisread } from "./each-setting";

/**
 * Unsafe: the new name outranks the old one, also where that is set in a place that the project
 * does not hold.
 */
function renameFix(setting: Setting, key: string): Fix[] {
  const renamed = variantOf(setting, key);
  if (!subjectOf(renamed).facts || /[<*]/.test(key) || (refusalOf(renamed) && !refusalOf(setting)))
    return [];
  return fixBy(
    `Change to ${key} (it then outranks any override by the old name)`,
    false,
    renameSetting(setting, key),
  );
}

export const deprecatedKey: Rule = {
  id: "config/deprecated-key",
  severity: "warning",
  docs: {
    summary: "A key is deprecated in the project's engine version.",
    why: "The engine still takes it. A later version may drop it without a word, and the default then applies.",
    example: {
      file: "conf/config.yaml",
      flink: "1.20",
      bad: "state.backend: rocksdb\n",
      good: "state.backend.type: rocksdb\n",
    },
    fixes:
      "An unsafe fix changes to the new name, which outranks an override that still uses the old one. There is none where the new key means something else, as after `taskmanager.heap.size`, where it is set already, or where the project reads the old key.",
    limits:
      "It is silent where the project's version is not supported. Where no version is known, it reports only what holds on all.",
  },
  check: eachKeyToKeep((setting) => {
    const { catalog, facts, prefix } = subjectOf(setting);
    if (!facts?.deprecated || setting.implied || isMisread(setting) || successorOf(setting))
      return undefined;
    const { since, replacement } = facts.deprecated;
    const caution = changesMeaning(setting) ? ", which does not mean the same" : "";
    const advice = replacement ? `; use ${prefix}${replacement}${caution}` : "";
    return {
      at: atKey(setting),
      message: `${setting.key} is deprecated in ${catalog.title}${since ? ` (since ${since})` : ""}${advice}`,
      fixes: () => (replacement ? renameFix(setting, prefix + replacement) : []),
    };
  }),
};
