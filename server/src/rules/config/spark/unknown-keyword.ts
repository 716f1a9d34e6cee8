import { fixBy } from "../../../fixes/fix";
import { renameSetting } from "../../../fixes/settings";
import { didYouMean } from "../../../options/near";
import { atKey } from "../../../options/setting";
import { sourceCatalogOf } from "../../../options/spark-sources/schema";
import type { Rule } from "../../rule";
import { eachSetting } from "../keys/each-setting";

const START =
  "from pyspark.sql import SparkSession\n\nspark = SparkSession.builder.getOrCreate()\n";

export const unknownKeyword: Rule = {
  id: "config/unknown-keyword",
  severity: "error",
  failures: [/got an unexpected keyword argument '(\w+)'/],
  docs: {
    summary: "A PySpark method such as `csv` or `json` has no such keyword argument.",
    why: "These methods declare a fixed list of options, so Python raises a `TypeError` on any other. Unlike the keys of `option`, the keywords have one spelling and no aliases.",
    example: {
      file: "job.py",
      bad: `${START}plots = spark.read.csv("plots.csv", delimiter=";")\n`,
      good: `${START}plots = spark.read.csv("plots.csv", sep=";")\n`,
    },
    fixes: "An unsafe fix changes to each keyword that may be meant.",
    limits:
      "The lists are those of PySpark 4.0. On a later version or a managed platform, a keyword that may have been added is reported only if it is close to one of them.",
  },
  check: eachSetting((setting) => {
    const { key, group } = setting;
    const catalog = sourceCatalogOf(group);
    if (!catalog?.lacksKeyword(key)) return undefined;
    const meant = catalog.meant(key);
    return {
      at: atKey(setting),
      message: `PySpark's ${catalog.variant.format}() has no parameter "${key}" and raises a TypeError${didYouMean(meant)}`,
      fixes: () =>
        meant.flatMap((name) =>
          fixBy(`Change to ${name} (it then takes effect)`, false, renameSetting(setting, name)),
        ),
    };
  }),
};
