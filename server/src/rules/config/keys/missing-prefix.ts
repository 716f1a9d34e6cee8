import { atKey } from "../../../options/setting";
import type { Rule } from "../../rule";
import { eachSetting } from "./each-setting";
import { isSubmitted, renameFixes, unrecognizedAs } from "./unrecognized-key";

export const missingPrefix: Rule = {
  id: "config/missing-prefix",
  severity: "warning",
  docs: {
    summary: "A key lacks `spark.` or `spark.hadoop.`, so it has no effect.",
    why: "spark-submit drops every key that does not start with `spark.`. Spark hands a key on to Hadoop if it starts with `spark.hadoop.`.",
    example: {
      file: "conf/spark-defaults.conf",
      spark: "3.5",
      bad: "spark.master yarn\nfs.s3a.connection.maximum 200\n",
      good: "spark.master yarn\nspark.hadoop.fs.s3a.connection.maximum 200\n",
    },
    fixes: "A fix adds the prefix. It is unsafe, because the setting then takes effect.",
    limits:
      "In code and SQL, a bare Hadoop key is left alone: the session hands it to its queries.",
  },
  check: eachSetting((setting) => {
    const unrecognized = unrecognizedAs("prefix", setting);
    if (!unrecognized) return undefined;
    const { group, key } = setting;
    const effect =
      isSubmitted(group) && !key.startsWith("spark.")
        ? `spark-submit drops "${key}", as it does not start with "spark."`
        : `Spark ignores "${key}", as it lacks a prefix`;
    return {
      at: atKey(setting),
      message: `${effect}; write ${unrecognized.meant.join(" or ")}`,
      fixes: () => renameFixes(setting, unrecognized),
    };
  }),
};
