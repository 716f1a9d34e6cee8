// Why the engine does not read a key. One answer for each setting, so that one rule reports it.
import { posix } from "node:path";
import { addTo, memo } from "../../../base/memo";
import { renameSetting } from "../../../fixes/settings";
import { LOOK_ALIKES } from "../../../options/look-alikes";
import { misspelled, mistyped, nearMatches } from "../../../options/near";
import { hasOwnPrefix, isReadByProject, isUsedByProject } from "../../../options/own-keys";
import { catalogFor } from "../../../options/schemas";
import type { Group, Setting } from "../../../options/setting";
import { mythOf, type Subject, subjectOf } from "../../../options/subject";
import { type Fix, fixBy } from "../../../fixes/fix";
import { isMisread } from "./each-setting";

export interface UnrecognizedKey {
  readonly kind: "myth" | "version" | "prefix" | "unknown";
  /** The keys that may be meant, in full, likeliest first. */
  readonly meant: readonly string[];
}

/** Namespaces of Hadoop and Hive in which file systems and add-ons define keys too. */
const HADOOP_NAMESPACE = /^(?:fs|dfs|mapreduce|mapred|hive|parquet|orc|yarn|ipc|javax\.jdo)\./;

/**
 * Tells whether the settings go through spark-submit, which drops every key that does not start
 * with `spark.`.
 */
export function isSubmitted({ medium, file }: Group): boolean {
  return (
    medium === "command-line" ||
    medium === "manifest" ||
    posix.basename(file.path).startsWith("spark-defaults")
  );
}

const isMostlySpark = memo(
  ({ settings }: Group) =>
    settings.filter(({ key }) => key.startsWith("spark.")).length * 2 > settings.length,
);

function bareKey({ group, key }: Setting, { catalog }: Subject): UnrecognizedKey | undefined {
  const hadoop = catalogFor(group.file, "hadoop");
  const submitted = isSubmitted(group);
  // A properties file of the job's own may hold a few Spark keys among others.
  if (!submitted && group.medium === "spark-properties" && !isMostlySpark(group)) return undefined;
  const lacking = (prefix: string): UnrecognizedKey => ({ kind: "prefix", meant: [prefix + key] });
  const isHadoops = hadoop.find(key) !== undefined;
  if (catalog.find(`spark.${key}`)?.key === `spark.${key}` && !isHadoops) return lacking("spark.");
  if (key.startsWith("hadoop.") && !isHadoops && HADOOP_NAMESPACE.test(key.slice("hadoop.".length)))
    return lacking("spark.");
  const near = mistyped(catalog, key);
  if (near.length > 0) return { kind: "unknown", meant: near };
  // A session hands its bare keys to the Hadoop configuration of its queries.
  if (!submitted) return undefined;
  return isHadoops || HADOOP_NAMESPACE.test(key) ? lacking("spark.hadoop.") : lacking("spark.");
}

function classifyKey(setting: Setting, subject: Subject): UnrecognizedKey | undefined {
  const { catalog, prefix, key } = subject;
  if (mythOf(subject)) return { kind: "myth", meant: [] };
  const absence = catalog.absence(key);
  if (absence)
    return { kind: "version", meant: absence.replacement ? [prefix + absence.replacement] : [] };
  if (catalog.schema === "spark" && !key.startsWith("spark.")) return bareKey(setting, subject);
  if (catalog.isAddOn(key)) return undefined;
  const rest = key.slice("spark.".length);
  if (
    catalog.schema === "spark" &&
    /^d?fs\./.test(rest) &&
    catalogFor(setting.group.file, "hadoop").find(rest)
  ) {
    return { kind: "prefix", meant: [`spark.hadoop.${rest}`] };
  }
  const owned = catalog.owns(key);
  const meant = (owned ? nearMatches : misspelled)(catalog, key).map((each) => prefix + each);
  if (!owned && meant.length === 0) return undefined;
  return { kind: "unknown", meant: LOOK_ALIKES.has(key) ? [] : meant };
}

const unrecognizedKeyOf = memo((setting: Setting): UnrecognizedKey | undefined => {
  if (setting.implied) return undefined;
  const subject = subjectOf(setting);
  if (subject.facts || isMisread(setting) || hasOwnPrefix(setting, subject.key)) return undefined;
  return classifyKey(setting, subject);
});

/** Returns why the engine does not read a setting's key, if the reason is of this kind. */
export function unrecognizedAs(
  kind: UnrecognizedKey["kind"],
  setting: Setting,
): UnrecognizedKey | undefined {
  const unrecognized = unrecognizedKeyOf(setting);
  if (unrecognized?.kind !== kind) return undefined;
  const { catalog, key } = subjectOf(setting);
  // Reading it in code does not help with a key that never arrives, or that stops the engine.
  const isLost = (kind === "prefix" && isSubmitted(setting.group)) || catalog.absence(key)?.fails;
  if (isLost || !isReadByProject(setting, key)) return unrecognized;
  const isTypo = kind === "unknown" && mistyped(catalog, key).length > 0;
  return isTypo && !isUsedByProject(setting, key) ? unrecognized : undefined;
}

/** Maps each key to the settings that most likely stand for it. */
const claimsIn = memo(({ settings }: Group) => {
  const claims = new Map<string, Setting[]>();
  for (const setting of settings) {
    const [key] = unrecognizedKeyOf(setting)?.meant ?? [];
    if (key !== undefined) addTo(claims, key, setting);
  }
  return claims;
});

/**
 * Returns a fix for each key that may be meant. All are unsafe, since the setting then takes
 * effect.
 */
export function renameFixes(setting: Setting, { meant }: UnrecognizedKey): Fix[] {
  // Two keys that stand for the same one would become duplicates.
  const claims = claimsIn(setting.group);
  return meant
    .filter((key) => (claims.get(key) ?? []).every((other) => other === setting))
    .flatMap((key) =>
      fixBy(`Change to ${key} (it then takes effect)`, false, renameSetting(setting, key)),
    );
}
