import { fixBy } from "../../../fixes/fix";
import { changeValue, removeSetting, renameSetting } from "../../../fixes/settings";
import { atKey, type Change, type Setting, settingIn, textOf } from "../../../options/setting";
import { mythOf, subjectOf } from "../../../options/subject";
import type { Rule } from "../../rule";
import { eachSetting } from "./each-setting";
import { unrecognizedAs } from "./unrecognized-key";

function turnedOff(setting: Setting, key: string): Change {
  if (textOf(setting)?.toLowerCase() !== "true" || settingIn(setting.group, key)) return undefined;
  const [name, value] = [renameSetting(setting, key), changeValue(setting, "false")];
  if (!name || !value) return undefined;
  const clash = name.some((a) =>
    value.some((b) => a.file === b.file && a.start < b.end && b.start < a.end),
  );
  return clash ? undefined : [...name, ...value];
}

export const falseAdvice: Rule = {
  id: "config/false-advice",
  severity: "warning",
  docs: {
    summary: "A key is passed around as advice, but no release has it.",
    why:
      "`pipeline.strict-pojo-validation` is said to stop Kryo fallbacks, and does nothing: `pipeline.generic-types: false` is the real switch. " +
      "Hadoop has no `net.topology.script.number.of.cached.filenames` either.",
    example: {
      file: "conf/config.yaml",
      flink: "1.20",
      bad: "parallelism.default: 4\npipeline.strict-pojo-validation: true\n",
      good: "parallelism.default: 4\npipeline.generic-types: false\n",
    },
    fixes:
      "An unsafe fix changes to the real key, where one does the same job. Otherwise a safe fix removes the setting.",
  },
  check: eachSetting((setting) => {
    if (!unrecognizedAs("myth", setting)) return undefined;

    const { truth = "", opposite } = mythOf(subjectOf(setting)) ?? {};
    const fixes = () => {
      const change = opposite === undefined ? undefined : turnedOff(setting, opposite);
      return change
        ? fixBy(
            `Change to ${opposite ?? ""}: false (a job with a Kryo fallback then fails)`,
            false,
            change,
          )
        : fixBy("Remove the setting", true, removeSetting(setting));
    };
    return { at: atKey(setting), message: `${setting.key} ${truth}`, fixes };
  }),
};
