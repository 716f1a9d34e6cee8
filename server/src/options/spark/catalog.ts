import { memoBy } from "../../base/memo";
import { atLeast, type Version } from "../../base/version";
import type { Toolkit } from "../../project/workspace";
import type { Absence, Catalog, KeyFacts, Refusal } from "../catalog";
import { type Setting, textOf } from "../setting";
import { guesses } from "./corrections";
import { type ConfigEntry, type Period, sparkData } from "./data";
import { ADD_ONS, FAMILIES, NAMES_CLASS, OWNED, pageOf, PLAIN_KEYS } from "./namespaces";
import { parseQuantity, showQuantity, unitName } from "./quantities";
import { CHOICES, startupRefusal } from "./startup-checks";
import { boundsOf, fault, hasReference } from "./values";

const TYPE_NAMES = {
  boolean: "boolean",
  int: "integer",
  long: "integer",
  double: "number",
  size: "size",
  time: "duration",
  regex: "regular expression",
  zone: "time zone",
  string: "string",
};

const FAMILY_PATTERNS = FAMILIES.map((key) => ({
  key,
  pattern: new RegExp(`^${key.replaceAll(".", "\\.").replace(/<\w+>/g, ".+")}$`),
}));

/** The state store reads its keys in any letter case. */
const ROCKSDB = "spark.sql.streaming.statestore.rocksdb.";

export class SparkCatalog implements Catalog {
  readonly schema = "spark";
  readonly title: string;
  private readonly entries = new Map<string, ConfigEntry>();
  private facts: readonly KeyFacts[] | undefined;

  constructor(
    private readonly toolkit: Toolkit,
    readonly version: Version,
  ) {
    this.title = `Spark ${version}`;
    for (const [key, periods] of sparkData(toolkit).keys) {
      const entry = this.current(periods);
      if (entry && entry.type !== "removed") this.entries.set(key, entry);
    }
    for (const [key, entry] of PLAIN_KEYS) {
      if (this.entries.get(key)?.plain ?? !this.entries.has(key))
        this.entries.set(key, { ...entry, plain: true });
    }
  }

  entry(key: string): ConfigEntry | undefined {
    return this.entries.get(key);
  }

  keys(): readonly KeyFacts[] {
    return (this.facts ??= [
      ...[...this.entries].map(([key, entry]) => factsOf(key, entry)),
      ...FAMILIES.map(familyFacts),
    ]);
  }

  find(key: string): KeyFacts | undefined {
    const entry = this.entry(key);
    if (entry) return factsOf(key, entry);
    const folded = key.toLowerCase();
    if (folded.startsWith(ROCKSDB))
      return this.keys().find((facts) => facts.key.toLowerCase() === folded);
    const family = FAMILY_PATTERNS.find(({ pattern }) => pattern.test(key));
    return family && familyFacts(family.key);
  }

  absence(key: string): Absence | undefined {
    if (this.find(key)) return undefined;
    const periods = sparkData(this.toolkit).keys.get(key) ?? [];
    const read = periods.filter(([, , entry]) => entry.type !== "removed");
    const [first, last] = [read[0], read.at(-1)];
    const versions = first && last && ([first[0], last[1]] as const);
    const now = this.current(periods);
    if (now?.type === "removed") {
      return {
        versions,
        removed: true,
        replacement: now.replacement,
        fails: now.tolerated !== undefined,
        tolerated: now.tolerated,
      };
    }
    // A text that leaves a jar may only be put together in another way now.
    if (
      !versions ||
      read.every(([, , entry]) => entry.type !== "removed" && (entry.plain ?? entry.unchecked))
    )
      return undefined;
    const removed = !atLeast(versions[1], this.version);
    // A later patch of this version may have it.
    if (!removed && first[2].type !== "removed" && isPatchOfEarlier(first[2].since, this.version))
      return undefined;
    const old =
      last[2].type === "removed" ? undefined : (last[2].aliasOf ?? last[2].deprecated?.replacement);
    return {
      versions,
      removed,
      replacement: removed ? old && this.find(old)?.key : this.formerName(key, versions[0]),
    };
  }

  owns(key: string): boolean {
    return OWNED.test(key) && !this.isAddOn(key);
  }

  isAddOn(key: string): boolean {
    return ADD_ONS.test(key);
  }

  refusal(setting: Setting): Refusal | undefined {
    const [entry, text] = [this.entry(setting.key), textOf(setting)];
    if (!entry || text === undefined || hasReference(text)) return undefined;
    const { zones } = sparkData(this.toolkit);
    const dialect = { zones, binarySuffixes: atLeast(this.version, "4.2") };
    const reason = fault(entry, text, dialect);
    const refusal: Refusal | undefined = reason
      ? { when: entry.plain ? "start" : "read", reason, corrections: guesses(entry, text, zones) }
      : startupRefusal(setting, text);
    const accepted = (value: string): boolean =>
      value !== "" && !fault(entry, value, dialect) && !startupRefusal(setting, value);
    return refusal && { ...refusal, corrections: refusal.corrections.filter(accepted) };
  }

  plain(setting: Setting): string | undefined {
    const [unit, text] = [this.entry(setting.key)?.unit, textOf(setting)];
    if (!unit || text === undefined || this.refusal(setting)) return undefined;
    const count = parseQuantity(text, unit);
    return count === undefined || count < 0n ? undefined : showQuantity(count, unit);
  }

  link(key: string): string {
    return `https://spark.apache.org/docs/${this.version}.0/${pageOf(key)}`;
  }

  private current(periods: readonly Period[]): Period[2] | undefined {
    return periods.find(
      ([from, to]) => atLeast(this.version, from) && atLeast(to, this.version),
    )?.[2];
  }

  /** The key of this version that a later one reads as `key`. */
  private formerName(key: string, later: Version): string | undefined {
    const { entries } = sparkCatalog(this.toolkit, later);
    return [...entries].find(([old, { aliasOf }]) => aliasOf === key && this.entries.has(old))?.[0];
  }
}

export const sparkCatalog = memoBy(
  (toolkit: Toolkit, version: Version) => new SparkCatalog(toolkit, version),
);

function isPatchOfEarlier(release: string | undefined, version: Version): boolean {
  return release !== undefined && /^[3-9]\.\d+\.[1-9]/.test(release) && atLeast(version, release);
}

function factsOf(key: string, entry: ConfigEntry): KeyFacts {
  const { type, list, unit, scope } = entry;
  return {
    key,
    type: list ? `list of ${TYPE_NAMES[type]}s` : TYPE_NAMES[type],
    default: entry.default,
    fallback: entry.fallback,
    values:
      entry.values ?? CHOICES.get(key) ?? (type === "boolean" ? ["true", "false"] : undefined),
    bounds: boundsOf(entry),
    unit: unit && unitName(unit),
    since: entry.since,
    deprecated: entry.deprecated,
    namesClass: type === "string" && NAMES_CLASS.test(key),
    live: scope && scope === "session",
    internal: entry.internal,
  };
}

function familyFacts(key: string): KeyFacts {
  return { key, type: "string", namesClass: NAMES_CLASS.test(key) };
}
