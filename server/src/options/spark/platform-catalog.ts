// Spark's catalog as it holds on a managed platform.
import { memoBy } from "../../base/memo";
import type { Platform } from "../../project/platforms";
import type { Catalog } from "../catalog";
import { type Setting, textOf } from "../setting";

/** The values that a platform takes for a key of Spark's, although Apache Spark refuses them. */
const OWN_VALUES: Partial<Record<Platform, ReadonlyMap<string, RegExp>>> = {
  Databricks: new Map([["spark.sql.shuffle.partitions", /^auto$/i]]),
};

/**
 * A platform adds keys to any namespace, and takes over keys of later releases. So a key that Spark
 * lacks is at fault only where it is a slip away from a real one.
 */
export const onPlatform = memoBy((apache: Catalog, platform: Platform): Catalog => {
  const isOfLaterRelease = (key: string): boolean => apache.absence(key)?.removed === false;
  const isOwnValue = (setting: Setting): boolean =>
    OWN_VALUES[platform]?.get(setting.key)?.test(textOf(setting)?.trim() ?? "") ?? false;
  return {
    schema: apache.schema,
    title: apache.title,
    keys: () => apache.keys(),
    find: (key) => apache.find(key),
    absence: (key) => (isOfLaterRelease(key) ? undefined : apache.absence(key)),
    owns: () => false,
    isAddOn: (key) => apache.isAddOn(key) || isOfLaterRelease(key),
    refusal: (setting) => (isOwnValue(setting) ? undefined : apache.refusal(setting)),
    plain: (setting) => apache.plain(setting),
    link: (key) => apache.link(key),
  };
});
