import { fixBy } from "../../../fixes/fix";
import { atKey, type Setting, textOf } from "../../../options/setting";
import { PLATFORM_KEYS, SAVE_MODES } from "../../../options/spark-sources/additions";
import { type SourceCatalog, USE_NAMES } from "../../../options/spark-sources/catalog";
import { sourceCatalogOf } from "../../../options/spark-sources/schema";
import { removeSetting } from "../../../fixes/settings";
import type { Report, Rule } from "../../rule";
import { eachSetting } from "../keys/each-setting";

/** A save mode or an output mode is set by a method. Other formats may well have such an option. */
function methodMeant({ variant }: SourceCatalog, setting: Setting): string | undefined {
  const key = setting.key.toLowerCase();
  if (variant.use === "writeStream" && key === "outputmode") return "outputMode";
  const isSaveMode = SAVE_MODES.includes(textOf(setting)?.toLowerCase() ?? "");
  return variant.use === "write" && /^(?:save)?mode$/.test(key) && isSaveMode ? "mode" : undefined;
}

function faultOf(
  catalog: SourceCatalog,
  setting: Setting,
): Pick<Report, "message" | "severity"> | undefined {
  const { key } = setting;
  const { title, variant } = catalog;
  const reason = catalog.reservation(key);
  if (reason) return { severity: "error", message: `${title} refuses ${key}: ${reason}` };
  if (variant.format === "other" || !["options", "open"].includes(variant.form)) return undefined;
  const method = methodMeant(catalog, setting);
  if (method)
    return {
      message: `${title} ignores the option ${key}: only a method, such as ${method}(...), sets that`,
    };
  const option = catalog.ofOtherUse(key);
  const mayBeRead = variant.form === "open" || variant.format === "delta";
  if (!option || mayBeRead || PLATFORM_KEYS.has(key.toLowerCase())) return undefined;
  const [use = "table"] = option.uses;
  const advice = `it is an option of the ${USE_NAMES[use]}`;
  if (variant.use === "readStream" && /^ending(?:Offsets|OffsetsByTimestamp)$/.test(option.key))
    return { severity: "error", message: `${title} refuses ${key}: a stream has no end` };
  const subscribing = option.key === "topic" ? "; use subscribe" : "";
  return { message: `${title} ignores ${key}: ${advice}${subscribing}` };
}

const START =
  "from pyspark.sql import SparkSession\n\nspark = SparkSession.builder.getOrCreate()\n";

export const misplacedOption: Rule = {
  id: "config/misplaced-option",
  severity: "warning",
  failures: [
    /Kafka option '([^']+)' is not supported/,
    { pattern: /ending (?:offset|timestamp) not valid in streaming queries/, subject: "end" },
  ],
  docs: {
    summary: "An option is given to a Spark reader or writer that has no use for it.",
    why:
      'A format\'s options are for reading or for writing, and some only for batches or only for streams. Spark ignores the others without a word: `checkpointLocation` on a stream\'s reader keeps no checkpoint, and `option("mode", "overwrite")` sets no save mode. ' +
      "The Kafka source throws on an end for a stream, and on the client's keys that Spark sets itself; those are errors.",
    example: {
      file: "job.py",
      bad: `${START}spark.range(9).write.option("mode", "overwrite").csv("out")\n`,
      good: `${START}spark.range(9).write.mode("overwrite").csv("out")\n`,
    },
    fixes: "An unsafe fix removes an option on which Spark throws.",
    limits:
      "It is silent where the format is not known or is not Spark's own, and on a map of options that other code reads too.",
  },
  check: eachSetting((setting) => {
    const catalog = sourceCatalogOf(setting.group);
    const fault = catalog && faultOf(catalog, setting);
    const removal = () => (fault?.severity === "error" ? removeSetting(setting) : undefined);
    return (
      fault && {
        ...fault,
        at: atKey(setting),
        fixes: () => fixBy("Remove the option (the job then runs without it)", false, removal()),
      }
    );
  }),
};
