import { removeSetting } from "../../../fixes/settings";
import { atKey, type Setting, textOf } from "../../../options/setting";
import { refusalOf } from "../../../jobs/refusals";
import { type Subject, subjectOf, variantOf } from "../../../options/subject";
import { type Fix, fixBy } from "../../../fixes/fix";
import { mergeRegistrationKeys } from "../../../fixes/flink/merge-registration-keys";
import { SERIALIZATION_CONFIG } from "../../../options/flink/serialization";
import { isUnderVersionTest } from "../../../options/sources/code/version-tests";
import type { Rule } from "../../rule";
import { eachKeyToKeep } from "./each-setting";
import { renameFixes, type UnrecognizedKey, unrecognizedAs } from "./unrecognized-key";

/**
 * A bare number may have counted buffers or megabytes, where the new key would take it for bytes.
 */
function takesValue(setting: Setting, key: string): boolean {
  const renamed = variantOf(setting, key);
  const isBareSize =
    subjectOf(renamed).facts?.type === "size" && /^\d+$/.test(textOf(setting) ?? "");
  return !refusalOf(renamed) && !(isBareSize && setting.group.schema === "flink");
}

/** Says in one plain sentence that another version has a key. The hover shows it too. */
export function absenceText({ catalog, prefix, key }: Subject): string | undefined {
  const absence = catalog.absence(key);
  if (!absence) return undefined;
  const { versions, removed, replacement, fails } = absence;
  const effect = `${catalog.title} ${fails ? "fails on it" : "ignores it"}`;
  const advice = replacement ? `; use ${prefix}${replacement}` : "";
  if (removed)
    return `${prefix}${key} was removed${versions ? ` after ${versions[1]}` : ""}, and ${effect}${advice}`;
  return `${prefix}${key} is read only ${versions ? `from ${versions[0]}` : "by later versions"}, and ${effect}${advice}`;
}

function fixesFor(setting: Setting, unrecognized: UnrecognizedKey): Fix[] {
  const [key] = unrecognized.meant;
  if (key === SERIALIZATION_CONFIG) {
    return fixBy(
      `Move the classes to ${key} (they then take effect)`,
      false,
      mergeRegistrationKeys(setting.group),
    );
  }
  // Removing it would hide that the job has lost a protection.
  if (key === undefined && setting.key.startsWith("security.")) return [];
  if (
    key === undefined ||
    setting.group.settings.some((other) => other.key === key && !other.conditional)
  ) {
    return fixBy("Remove the setting (another version may read it)", false, removeSetting(setting));
  }
  return takesValue(setting, key) ? renameFixes(setting, unrecognized) : [];
}

export const keyOfOtherVersion: Rule = {
  id: "config/key-of-other-version",
  severity: "warning",
  docs: {
    summary: "A key was removed before the project's engine version, or came after it.",
    why: "The engine ignores it, so the default applies. Spark fails on some removed SQL keys, and those are errors.",
    example: {
      file: "conf/flink-conf.yaml",
      flink: "1.18",
      bad: "execution.checkpointing.dir: s3://shop/checkpoints\n",
      good: "state.checkpoints.dir: s3://shop/checkpoints\n",
    },
    fixes:
      "An unsafe fix changes to the key that does the job in this version, if it takes the same value. Where there is none, or it is set already, a fix removes the setting, unless it is a `security.` key without a successor. Flink 1's lists of classes are [rewritten](../../flink-2.md#keys).",
    limits:
      "It is silent where the project's version is not supported, and where code makes the setting under a test of a version. Where no version is known, it reports only what holds on all.",
  },
  check: eachKeyToKeep((setting) => {
    const unrecognized = unrecognizedAs("version", setting);
    if (!unrecognized || isUnderVersionTest(setting)) return undefined;
    const subject = subjectOf(setting);
    const absence = subject.catalog.absence(subject.key);
    return {
      at: atKey(setting),
      severity: absence?.fails && textOf(setting) !== absence.tolerated ? "error" : "warning",
      message: absenceText(subject) ?? "",
      fixes: () => fixesFor(setting, unrecognized),
    };
  }),
};
