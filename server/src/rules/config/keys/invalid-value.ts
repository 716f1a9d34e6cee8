import { VALUE_REFUSED } from "../../failure-messages";
import type { Rule } from "../../rule";
import { eachSetting } from "./each-setting";
import { valueReport } from "./value-report";

export const invalidValue: Rule = {
  id: "config/invalid-value",
  severity: "error",
  failures: VALUE_REFUSED,
  docs: {
    summary: "The engine refuses a value when it reads the key.",
    why:
      "Each key has a parser, and each engine has its own units: neither takes `4Gi` or `1.5g`, and Spark takes no space before a unit. " +
      "The job fails on the cluster, when the key is first read. In `flink-conf.yaml` and in properties files, quotes are part of the value.",
    example: {
      file: "conf/spark-defaults.conf",
      spark: "3.5",
      bad: "spark.executor.memory 7.5g\n",
      good: "spark.executor.memory 7680m\n",
    },
    fixes:
      "Where an accepted value says the same, a safe fix writes it. A guess is an unsafe fix: a word that is near the written one, or a number such as `2.000` that has two readings.",
    limits:
      "A computed or templated value is not judged, nor is one that a later setting replaces.",
  },
  check: eachSetting((setting) => valueReport(setting, "read")),
};
