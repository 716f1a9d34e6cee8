// Turns what each Spark tells of itself into the periods of the data file.
import { atLeast } from "../../../server/src/base/version";
import type { ConfigEntry, Period, Tombstone } from "../../../server/src/options/spark/data";

/** What Dump.java writes. */
export interface Dump {
  entries: Record<string, ConfigEntry & { alternatives: string[] }>;
  joined: Record<string, ConfigEntry>;
  constants: string[];
  renamed: [old: string, since: string, key: string, translated: boolean][];
  deprecated: [key: string, since: string, comment: string][];
  removed: [key: string, tolerated: string, comment: string][];
  zones: string[];
}

export type Keys = Map<string, ConfigEntry | Tombstone>;

/** Their defaults describe the machine that runs Spark. */
const LOCAL_DEFAULTS = /^spark\.(?:driver\.host|sql\.warehouse\.dir)$/;

export function keysOf(dump: Dump): Keys {
  const entries = new Map<string, ConfigEntry>();
  for (const [key, { alternatives, ...entry }] of Object.entries(dump.entries)) {
    entries.set(key, LOCAL_DEFAULTS.test(key) ? { ...entry, default: undefined } : entry);
    for (const old of alternatives.filter((name) => !(name in dump.entries)))
      entries.set(old, alias(key, entry));
  }
  for (const [old, since, key, translated] of dump.renamed) {
    const entry = entries.get(old) ?? {
      ...alias(key, translated ? undefined : entries.get(key)),
      scope: undefined,
    };
    entries.set(old, { ...entry, deprecated: { since, replacement: key } });
  }
  for (const [key, { type, default: otherwise, scope }] of Object.entries(dump.joined)) {
    // The network layer takes any text for a boolean.
    const lenient = type === "boolean" && !scope;
    if (!entries.has(key))
      entries.set(key, {
        type,
        default: otherwise,
        scope,
        plain: true,
        unchecked: lenient || undefined,
      });
  }
  return withHistory(dump, entries);
}

function alias(key: string, entry: ConfigEntry = { type: "string" }): ConfigEntry {
  return {
    ...entry,
    aliasOf: key,
    internal: true,
    default: undefined,
    fallback: undefined,
    since: undefined,
  };
}

function withHistory(dump: Dump, entries: Map<string, ConfigEntry>): Keys {
  const keys: Keys = new Map(entries);
  const named = (key: string, comment: string): string | undefined => {
    const others = [...new Set(comment.match(/spark(?:\.\w+)+/g))].filter(
      (other) => other !== key && entries.has(other),
    );
    return others.length === 1 ? others[0] : undefined;
  };
  for (const [key, since, comment] of dump.deprecated) {
    const entry = entries.get(key);
    const successor = entry?.aliasOf ?? named(key, comment);
    // A comment may also name a key that does something else.
    const sameMeaning =
      entry?.aliasOf !== undefined || entries.get(successor ?? "")?.fallback === key;
    const replacement = sameMeaning ? successor : undefined;
    keys.set(
      key,
      entry
        ? { ...entry, deprecated: entry.deprecated ?? { since, replacement } }
        : { type: "removed", replacement: successor },
    );
  }
  for (const [key, tolerated, comment] of dump.removed) {
    keys.set(key, { type: "removed", tolerated, replacement: named(key, comment) });
  }
  const prefixes = new Set([...keys.keys()].map((key) => key.slice(0, key.lastIndexOf("."))));
  for (const key of dump.constants) {
    const whole = !key.endsWith(".") && !key.startsWith("spark.hadoop.") && !prefixes.has(key);
    if (whole && !keys.has(key)) keys.set(key, { type: "string", plain: true, internal: true });
  }
  return keys;
}

/**
 * Gives a version the keys of a module whose jar is missing, from a version that has it. Their
 * values are not judged.
 */
export function borrow(keys: Keys, version: string, module: string, lender: Keys): void {
  const inModule = new RegExp(`^spark\\.(?:sql\\.)?${module}\\.`);
  for (const [key, entry] of lender) {
    if (
      !inModule.test(key) ||
      keys.has(key) ||
      entry.type === "removed" ||
      !atLeast(version, entry.since ?? "0")
    )
      continue;
    keys.set(key, { ...entry, unchecked: true });
  }
}

/** Takes the versions oldest first. */
export function periodsOf(versions: ReadonlyMap<string, Keys>): [string, Period[]][] {
  const names = new Set([...versions.values()].flatMap((keys) => [...keys.keys()]));
  return [...names].sort().map((name) => {
    const periods: [string, string, ConfigEntry | Tombstone][] = [];
    let previous: string | undefined;
    for (const [version, keys] of versions) {
      const [entry, last] = [keys.get(name), periods.at(-1)];
      if (last && entry && JSON.stringify(entry) === previous) last[1] = version;
      else if (entry) periods.push([version, version, entry]);
      previous = JSON.stringify(entry);
    }
    return [name, periods];
  });
}
