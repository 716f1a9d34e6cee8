import { addSetting, removeSetting } from "../../../fixes/settings";
import { anyJobAround } from "../../../jobs/job";
import { settingFor } from "../../../jobs/setting-for";
import { startsSpark } from "../../../jobs/spark";
import { readingOf } from "../../../options/groups";
import { atKey, type Setting, textOf } from "../../../options/setting";
import { type Fix, fixBy } from "../../../fixes/fix";
import { sparkCatalogFor } from "../../../options/spark/schema";
import type { Report, Rule } from "../../rule";
import { eachGroup } from "../each-group";

/** The context reads them once, and a session takes them without complaint. */
const READ_ONCE = new Set(["spark.master", "spark.local.dir", "spark.default.parallelism"]);

/** A session knows these entries only if their module has been loaded. */
const OF_A_MODULE =
  /^spark\.(?:kubernetes|yarn|streaming|kafka|history|connect|deploy|worker|master|r|python|test|testing|ui)\./;

const LENIENT_SESSION = "spark.sql.legacy.setCommandRejectsSparkCoreConfs";

function lateness(setting: Setting): Pick<Report, "message" | "severity"> | undefined {
  const { key, group } = setting;
  const warn = (cause: string) =>
    ({ severity: "warning", message: `${key} has no effect here: ${cause}` }) as const;
  if (group.timing === "copy") return warn("getConf hands out a copy of the context's settings");
  if (group.timing === "spent") {
    const late = "Spark has copied this SparkConf already";
    if (setting.implied && key === "spark.serializer")
      return { severity: "warning", message: `registerKryoClasses has no effect here: ${late}` };
    return key.startsWith("spark.") ? warn(late) : undefined;
  }
  const entry = sparkCatalogFor(group.file).entry(key);
  if (entry?.scope !== "core" && entry?.scope !== "static" && !READ_ONCE.has(key)) return undefined;
  if (group.timing === "second-builder") {
    return setting.implied
      ? undefined
      : warn("a session is running already, and getOrCreate returns that one");
  }
  if (entry?.scope === "static")
    return { message: `${key} is static: a running session refuses to change it` };
  const isLenient =
    settingFor(anyJobAround(group.file, "spark"), LENIENT_SESSION).settings.length > 0;
  if (READ_ONCE.has(key) || entry?.aliasOf || isLenient)
    return warn("the context has read it already");
  const message = `${key} is read when the context starts: a running session refuses to change it`;
  return OF_A_MODULE.test(key) ? warn("it must be set before the context starts") : { message };
}

function fixesFor(setting: Setting): Fix[] {
  const { groups } = readingOf(setting.group.file);
  const [start, ...more] = groups.filter(startsSpark);
  const isSetElsewhere = groups.some(({ settings }) =>
    settings.some((other) => other !== setting && other.key === setting.key),
  );
  const [value, removal] = [textOf(setting), removeSetting(setting)];
  const movable =
    start &&
    more.length === 0 &&
    value !== undefined &&
    !setting.conditional &&
    setting.runsWith?.(start) &&
    !isSetElsewhere;
  const addition = movable ? addSetting(start, setting.key, value) : undefined;
  return [
    ...fixBy(
      "Set it before the session starts (it then takes effect)",
      false,
      addition && removal && [...addition, ...removal],
    ),
    ...fixBy("Remove the setting (the job then runs without it)", false, removal),
  ];
}

const START = "from pyspark.sql import SparkSession\n\nspark = SparkSession.builder";

export const setTooLate: Rule = {
  id: "config/set-too-late",
  severity: "error",
  docs: {
    summary: "A Spark setting is made after the context has read it.",
    why: "`spark.conf.set` throws on a core or static key. A second builder's `getOrCreate` returns the running session without it, `getConf` hands out a copy, and a context copies the `SparkConf` that it is given; those three are warnings.",
    example: {
      file: "job.py",
      bad: `${START}.getOrCreate()\nspark.conf.set("spark.executor.memory", "4g")\n`,
      good: `${START}.config("spark.executor.memory", "4g").getOrCreate()\n`,
    },
    fixes:
      "One unsafe fix moves the setting to the file's only builder, if both are in the same function, branch and loop. Another removes it.",
    limits: "It is silent on keys that Spark does not define.",
  },
  check: eachGroup(function* ({ schema, timing, settings }) {
    if (schema !== "spark" || timing === "start") return;
    for (const setting of settings) {
      const found = lateness(setting);
      if (found) yield { ...found, at: atKey(setting), fixes: () => fixesFor(setting) };
    }
  }),
};
