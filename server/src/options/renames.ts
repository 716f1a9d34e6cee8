// Whether a key that takes over from another is only a new name for it.
import { memo } from "../base/memo";
import { atLeast } from "../base/version";
import type { Toolkit } from "../project/workspace";
import { flinkData } from "./flink/data";
import { SERIALIZATION_CONFIG } from "./flink/serialization";
import type { Setting } from "./setting";
import { subjectOf, variantOf } from "./subject";

/**
 * The successors of these keys measure or decide something else, so the value cannot be carried
 * over.
 */
const REPLACED_BY_ANOTHER_OPTION = new Set([
  // A process also holds metaspace and overhead, so the same size leaves a smaller heap.
  "jobmanager.heap.size",
  "jobmanager.heap.mb",
  "taskmanager.heap.size",
  "taskmanager.heap.mb",
  "taskmanager.network.numberOfBuffers",
  // Spark converts the values of these two: from megabytes, and from tries of ten seconds.
  "spark.kryoserializer.buffer.mb",
  "spark.yarn.applicationMaster.waitTries",
  "spark.sql.hive.verifyPartitionPath",
  "spark.sql.parquet.int64AsTimestampMillis",
]);

/**
 * The old Flink keys that one version reads for several options, such as `web.port`. No single new
 * key does all that.
 */
const splitFlinkKeys = memo((toolkit: Toolkit): ReadonlySet<string> => {
  const live = Object.entries(flinkData(toolkit).keys).flatMap(([key, eras]) =>
    eras.flatMap((era) =>
      era.deprecated || era.readAs
        ? []
        : (era.otherKeys ?? []).map((old) => ({ ...era, key, old })),
    ),
  );
  const isShared = (a: (typeof live)[number]): boolean =>
    live.some(
      (b) => a.old === b.old && a.key !== b.key && atLeast(a.to, b.from) && atLeast(b.to, a.from),
    );
  return new Set(live.filter(isShared).map(({ old }) => old));
});

/** The key, in full, that the catalog names in place of a deprecated or absent one. */
function successorKey(setting: Setting): string | undefined {
  const { catalog, facts, prefix, key } = subjectOf(setting);
  const successor = facts ? facts.deprecated?.replacement : catalog.absence(key)?.replacement;
  return successor && prefix + successor;
}

/** Tells whether the key has a successor that is more than a new name for it. */
export function changesMeaning(setting: Setting): boolean {
  if (successorKey(setting) === undefined) return false;
  return (
    REPLACED_BY_ANOTHER_OPTION.has(setting.key) ||
    splitFlinkKeys(setting.group.file.workspace.toolkit).has(setting.key)
  );
}

const MAX_RENAMES = 5;

/** The newest name of a setting's key, which all the names of one option have in common. */
export function currentName(setting: Setting): string {
  let current = setting;
  for (let step = 0; step < MAX_RENAMES; step++) {
    const next = successorKey(current);
    // Flink 2 gathers three separate lists under this key.
    if (next === undefined || next === SERIALIZATION_CONFIG) break;
    current = variantOf(current, next);
  }
  return current.key;
}
