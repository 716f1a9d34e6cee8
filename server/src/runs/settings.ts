import { isSecretName, MASK, masked, revealsNothing } from "../base/secrets";
import type { RunRecord } from "./api";
import { effectiveValue, type SparkKeys } from "./defaults";
import type { SettingDifference } from "./report";

const REDACTED = "*********(redacted)";

/**
 * Keys that Spark or its cluster manager sets anew for each run, and the run's name, which the
 * report shows anyway.
 */
const PER_RUN = [
  /^spark\.app\.(id|name|attempt\.id|startTime|submitTime|initial\.(jar|file|archive)\.urls)$/,
  /^spark\.(driver\.(host|bindAddress|appUIAddress)|executor\.id|ui\.proxyBase)$/,
  /^spark\.(driver|blockManager|driver\.blockManager|ui)\.port$/,
  /^spark\.repl\.class\.(uri|outputDir)$/,
  /^spark\.yarn\.app\.(id|attemptId|container\.log\.dir)$/,
  /^spark\.org\.apache\.[\w.]+\.AmIpFilter\.param\./,
  /^spark\.kubernetes\.(driver\.pod\.name|executor\.podNamePrefix)$/,
];

export function serializerOf({ settings }: RunRecord): string {
  return settings.get("spark.serializer")?.trim() ?? "org.apache.spark.serializer.JavaSerializer";
}

/** Staging and log paths hold the application's id. */
function comparable({ run, settings }: RunRecord, key: string): string | undefined {
  return settings.get(key)?.replaceAll(settings.get("spark.app.id") ?? run.id, "");
}

/**
 * Spark's own redaction misses many secrets, such as an account key or the password in
 * `scheme://user:password@host`.
 */
function shown(key: string, value: string): string {
  return isSecretName(key) && !revealsNothing(value) ? MASK : masked(value, "line");
}

export function settingDifferences(
  first: RunRecord,
  second: RunRecord,
  keys: SparkKeys,
): SettingDifference[] {
  return [...new Set([...first.settings.keys(), ...second.settings.keys()])]
    .sort()
    .flatMap((key) => {
      const [a, b] = [first.settings.get(key), second.settings.get(key)];
      if (
        a === b ||
        a === REDACTED ||
        b === REDACTED ||
        PER_RUN.some((pattern) => pattern.test(key))
      )
        return [];
      if (effectiveValue(keys, first, key) === effectiveValue(keys, second, key)) return [];
      if (comparable(first, key) === comparable(second, key)) return [];
      return {
        key,
        ...(a !== undefined && { a: shown(key, a) }),
        ...(b !== undefined && { b: shown(key, b) }),
      };
    });
}
