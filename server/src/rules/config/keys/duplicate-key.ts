import { fixBy } from "../../../fixes/fix";
import { removeSetting } from "../../../fixes/settings";
import { overriderOf } from "../../../jobs/replaced-settings";
import { changesMeaning } from "../../../options/renames";
import { atKey, type Setting, settingIn, textOf } from "../../../options/setting";
import { subjectOf } from "../../../options/subject";
import type { Report, Rule } from "../../rule";
import { eachSetting, isMisread } from "./each-setting";

/** The setting of the same group that has the new name of a deprecated key. */
export function successorOf(setting: Setting): Setting | undefined {
  const { facts, prefix } = subjectOf(setting);
  const replacement = facts?.deprecated?.replacement;
  const successor =
    replacement === undefined ? undefined : settingIn(setting.group, prefix + replacement);
  return setting.implied || setting.conditional || successor?.conditional || successor === setting
    ? undefined
    : successor;
}

function repeated(earlier: Setting): Report | undefined {
  const later = overriderOf(earlier);
  if (!later || isMisread(earlier) || isMisread(later)) return undefined;
  const [lost, kept] = [textOf(earlier), textOf(later)].map((text) =>
    text === undefined ? text : JSON.stringify(text),
  );
  // A call such as `registerKryoClasses` does more than set the key, and users set it beside the
  // call to be plain.
  if (lost === kept && earlier.implied !== later.implied) return undefined;
  // A field of a SparkApplication is the operator's way to override `sparkConf`.
  if (later.implied && later.group.schema === "spark" && later.group.program?.resourceKind)
    return undefined;
  const values = lost === kept ? ", to the same value" : `: ${kept ?? ""} replaces ${lost ?? ""}`;
  return {
    at: atKey(later),
    message: `${later.key} is set twice${lost && kept ? values : ", and this setting wins"}`,
    related: [{ at: atKey(earlier), message: "this setting has no effect" }],
    fixes: () => fixBy("Remove the setting that has no effect", true, removeSetting(earlier)),
  };
}

function renamed(old: Setting): Report | undefined {
  const successor = successorOf(old);
  return (
    successor && {
      at: atKey(old),
      message: `${old.key} is deprecated in favour of ${successor.key}, which is set too`,
      related: [{ at: atKey(successor), message: "the new name" }],
      fixes: () =>
        changesMeaning(old)
          ? []
          : fixBy(`Remove ${old.key} (something may still read it)`, false, removeSetting(old)),
    }
  );
}

export const duplicateKey: Rule = {
  id: "config/duplicate-key",
  severity: "warning",
  docs: {
    summary: "A key is set twice, or under both its old and its new name.",
    why: "One setting wins without a word, and whoever edits the other sees no effect.",
    example: {
      file: "conf/spark-defaults.conf",
      spark: "3.5",
      bad: "spark.executor.instances 12\nspark.executor.cores 4\nspark.executor.instances 20\n",
      good: "spark.executor.cores 4\nspark.executor.instances 20\n",
    },
    fixes: "A safe fix removes the setting that loses. Removing an old name is unsafe.",
    limits:
      "Settings in different files or commands are not compared, nor are those in a branch or a loop. In code and SQL, only other settings may stand between the two, and none whose value may read the first.",
  },
  check: eachSetting((setting) => repeated(setting) ?? renamed(setting)),
};
