import { once } from "../base/memo";
import type { Version } from "../base/version";

export type Engine = "flink" | "spark";

export const ENGINES: readonly Engine[] = ["flink", "spark"];

export const ENGINE_NAMES: Record<Engine, string> = { flink: "Flink", spark: "Spark" };

/** Oldest first. */
export const SUPPORTED: Record<Engine, readonly Version[]> = {
  flink: ["1.17", "1.18", "1.19", "1.20", "2.0", "2.1", "2.2", "2.3"],
  spark: ["3.3", "3.4", "3.5", "4.0", "4.1", "4.2", "4.3"],
};

/** The "1.20" of "1.20.1" or "1.20-SNAPSHOT". */
export function minorOf(release: string): Version | undefined {
  return /^\d+\.\d+(?=$|[-.+_])/.exec(release)?.[0];
}

/** The supported version that a user's "1.20" or "1.20.1" names. */
export function supportedVersion(engine: Engine, release: string): Version | undefined {
  return SUPPORTED[engine].find((version) => version === minorOf(release));
}

/**
 * Names some of an engine's supported versions: "Flink" for all, or such as "Flink 1.17 to 1.20"
 * and "Flink 1.18 or 1.20".
 */
export function describeVersions(engine: Engine, versions: readonly Version[]): string {
  const [name, all] = [ENGINE_NAMES[engine], SUPPORTED[engine]];
  if (versions.length === all.length) return name;
  const [first = "", last = ""] = [versions[0], versions.at(-1)];
  const isRun =
    versions.length > 2 && all.indexOf(last) - all.indexOf(first) === versions.length - 1;
  return `${name} ${isRun ? `${first} to ${last}` : versions.join(" or ")}`;
}

const byNumbers = once(() => new Intl.Collator("en", { numeric: true }));

/** Orders releases such as "3.3.6" and "3.10.0" by their numbers. */
export function compareReleases(a: string, b: string): number {
  return a === b ? 0 : byNumbers().compare(a, b);
}
