import { addSetting, removeSetting, renameSetting } from "../../../fixes/settings";
import { anyJobAround } from "../../../jobs/job";
import { settingFor } from "../../../jobs/setting-for";
import { startsSpark } from "../../../jobs/spark";
import { readingOf } from "../../../options/groups";
import { isUsedByProject } from "../../../options/own-keys";
import { atKey, type Setting, settingIn, textOf } from "../../../options/setting";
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

const HADOOP_PREFIX = "spark.hadoop.";

/** Returns the key that Hadoop was meant to get, where the context would have to pass it on. */
function lostHadoopKey(setting: Setting): string | undefined {
  const { key, group } = setting;
  const isLost = group.timing === "session" && key.startsWith(HADOOP_PREFIX);
  return isLost && !isUsedByProject(setting, key) ? key.slice(HADOOP_PREFIX.length) : undefined;
}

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
  const bare = lostHadoopKey(setting);
  if (bare !== undefined) {
    const cause = "only a starting context passes such a key on to Hadoop";
    return settingIn(group, bare) ? undefined : warn(`${cause}; on a session, set ${bare}`);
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
  const bare = lostHadoopKey(setting);
  return [
    ...(bare
      ? fixBy(`Change to ${bare} (it then takes effect)`, false, renameSetting(setting, bare))
      : []),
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
  failures: [
    /Cannot modify the value of (?:the|a) (?:static Spark|Spark|static) config: "?([\w.]+)/,
  ],
  docs: {
    summary: "A Spark setting is made after the context has read it.",
    why: "`spark.conf.set` throws on a core or static key. A second builder's `getOrCreate` returns the running session without it, `getConf` hands out a copy, and a context copies the `SparkConf` that it is given; those three are warnings. So is a `spark.hadoop.` key on a running session: only a starting context strips that prefix, and a session hands its keys to Hadoop as they are.",
    example: {
      file: "job.py",
      bad: `${START}.getOrCreate()\nspark.conf.set("spark.executor.memory", "4g")\n`,
      good: `${START}.config("spark.executor.memory", "4g").getOrCreate()\n`,
    },
    fixes:
      "One unsafe fix moves the setting to the file's only builder, if both are in the same function, branch and loop. Another removes it. A third drops the prefix of a Hadoop key.",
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
