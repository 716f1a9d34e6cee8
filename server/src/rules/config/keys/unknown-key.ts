import { locate } from "../../../base/text";
import { fixBy } from "../../../fixes/fix";
import { renameParent } from "../../../fixes/settings";
import { isOperatorKey } from "../../../options/flink/namespaces";
import { didYouMean } from "../../../options/near";
import { atKey, type Setting } from "../../../options/setting";
import { subjectOf } from "../../../options/subject";
import type { Rule } from "../../rule";
import { eachSetting } from "./each-setting";
import { parentTypoOf } from "./parent-typo";
import { renameFixes, unrecognizedAs } from "./unrecognized-key";

function readerOf(setting: Setting): string {
  const isForOperator = setting.group.schema === "flink" && isOperatorKey(setting.key);
  return isForOperator ? "Flink's Kubernetes operator" : subjectOf(setting).catalog.title;
}

export const unknownKey: Rule = {
  id: "config/unknown-key",
  severity: "warning",
  docs: {
    summary: "The engine has no such key, and ignores the setting.",
    why:
      "Flink, Spark and Hadoop take any key without a word, so a misspelled one leaves the default in force. " +
      "A key is reported when it is close to a real one, or lies in a namespace that the engine owns whole. Letter case and separators count, and so does a word that is cut short or left out. In nested YAML, a misspelled parent is reported once, on that parent.",
    example: {
      file: "conf/spark-defaults.conf",
      spark: "3.5",
      bad: "spark.executor.memoryOverheat 2g\n",
      good: "spark.executor.memoryOverhead 2g\n",
    },
    fixes:
      "One for each near match, up to three. They are unsafe, because the setting then takes effect. There is none for a key of another release that only looks like a real one, such as `spark.storage.memoryFraction`.",
    limits:
      "Keys of well-known add-ons are left alone, as are those under `configPrefixes` in `kryolens.json` and those that the project's code reads or declares. A near miss of a real key is still reported if the code only prints it, or reads it back in the file that sets it.",
  },
  check: eachSetting((setting) => {
    const unrecognized = unrecognizedAs("unknown", setting);
    if (!unrecognized) return undefined;
    const message = `${readerOf(setting)} has no key "${setting.key}" and ignores it${didYouMean(unrecognized.meant)}`;
    const typo = parentTypoOf(setting);
    if (!typo)
      return { at: atKey(setting), message, fixes: () => renameFixes(setting, unrecognized) };
    const { parent, below, name, first } = typo;
    if (setting !== first) return undefined;
    const title = `Change ${parent.name} to ${name} (the keys below it then take effect)`;
    return {
      at: locate(setting.group.file.path, parent.span),
      message,
      fixes() {
        const whole = fixBy(title, false, renameParent(parent, below, name));
        return whole.length > 0 ? whole : renameFixes(setting, unrecognized);
      },
    };
  }),
};
