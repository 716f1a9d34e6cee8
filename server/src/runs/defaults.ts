// The value that a key has in a run, so that two spellings of one value are no difference.
import { atLeast } from "../base/version";
import type { ConfigEntry, Period } from "../options/spark/data";
import { PLAIN_KEYS } from "../options/spark/namespaces";
import { numberOf } from "../options/spark/values";
import type { RunRecord } from "./api";

/** Spark's keys, as in data/config/spark.json. */
export type SparkKeys = ReadonlyMap<string, readonly Period[]>;

const MOST_FALLBACKS = 5;

/** A version that is older or newer than all that are known takes the nearest. */
function entryOf(keys: SparkKeys, { run }: RunRecord, key: string): ConfigEntry | undefined {
  const periods = keys.get(key) ?? [];
  const version = /^\d+\.\d+/.exec(run.sparkVersion)?.[0] ?? "0.0";
  const entry = (periods.findLast(([from]) => atLeast(version, from)) ?? periods[0])?.[2];
  if (entry?.type === "removed") return undefined;
  return !entry || entry.plain ? (PLAIN_KEYS.get(key) ?? entry) : entry;
}

/** A standalone executor takes all cores of its worker, whatever the key's default says. */
function hasDefault({ settings }: RunRecord, key: string): boolean {
  return key !== "spark.executor.cores" || !settings.get("spark.master")?.startsWith("spark:");
}

/** The value as Spark reads it, in one spelling. Undefined if it is neither set nor known. */
export function effectiveValue(
  keys: SparkKeys,
  record: RunRecord,
  key: string,
  depth = 0,
): string | undefined {
  const entry = entryOf(keys, record, key);
  const text = record.settings.get(key) ?? (hasDefault(record, key) ? entry?.default : undefined);
  if (!entry) return text;
  if (text === undefined) {
    const { fallback } = entry;
    return fallback && depth < MOST_FALLBACKS
      ? effectiveValue(keys, record, fallback, depth + 1)
      : undefined;
  }
  const ignoresCase = entry.type === "boolean" || entry.anyCase;
  return String(numberOf(entry, text) ?? (ignoresCase ? text.trim().toLowerCase() : text.trim()));
}
