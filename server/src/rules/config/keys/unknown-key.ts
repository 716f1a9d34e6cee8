import { didYouMean } from "../../../options/near";
import { atKey } from "../../../options/setting";
import { subjectOf } from "../../../options/subject";
import type { Rule } from "../../rule";
import { eachSetting } from "./each-setting";
import { renameFixes, unrecognizedAs } from "./unrecognized-key";

export const unknownKey: Rule = {
  id: "config/unknown-key",
  severity: "warning",
  docs: {
    summary: "The engine has no such key, and ignores the setting.",
    why:
      "Flink, Spark and Hadoop take any key without a word, so a misspelled one leaves the default in force. " +
      "A key is reported when it is close to a real one, or lies in a namespace that the engine owns whole. Letter case and separators count.",
    example: {
      file: "conf/spark-defaults.conf",
      spark: "3.5",
      bad: "spark.executor.memoryOverheat 2g\n",
      good: "spark.executor.memoryOverhead 2g\n",
    },
    fixes:
      "One for each near match, up to three. They are unsafe, because the setting then takes effect.",
    limits:
      "Keys of well-known add-ons are left alone, as are those under `configPrefixes` in `kryolens.json` and those that the project's code reads or declares. A near miss of a real key is still reported if the code only prints it, or reads it back in the file that sets it.",
  },
  check: eachSetting((setting) => {
    const unrecognized = unrecognizedAs("unknown", setting);
    return (
      unrecognized && {
        at: atKey(setting),
        message: `${subjectOf(setting).catalog.title} has no key "${setting.key}" and ignores it${didYouMean(unrecognized.meant)}`,
        fixes: () => renameFixes(setting, unrecognized),
      }
    );
  }),
};
