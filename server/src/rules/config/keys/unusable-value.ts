import { FLINK_START_REFUSED, SPARK_START_REFUSED, VALUE_REFUSED } from "../../failure-messages";
import type { Rule } from "../../rule";
import { eachSetting } from "./each-setting";
import { valueReport } from "./value-report";

export const unusableValue: Rule = {
  id: "config/unusable-value",
  severity: "error",
  failures: [...VALUE_REFUSED, ...FLINK_START_REFUSED, ...SPARK_START_REFUSED],
  docs: {
    summary: "A value parses, but the engine refuses it at start-up or falls back to the default.",
    why:
      "Many keys are read as plain strings or numbers, and checked only by the part that uses them. A value refused there is an error. " +
      "One that is passed over, as Hadoop does with the boolean `yes`, is a warning.",
    example: {
      file: "conf/config.yaml",
      flink: "1.20",
      bad: "restart-strategy.type: fixed_delay\n",
      good: "restart-strategy.type: fixed-delay\n",
    },
    fixes:
      "A fix writes the accepted value. It is unsafe if the engine ran on the default before, or if it guesses at the value.",
    limits:
      "A computed or templated value is not judged, nor is one that a later setting replaces.",
  },
  check: eachSetting((setting) => valueReport(setting, "start", "ignored")),
};
