// The shape of data/config/spark.json, which `npm run generate:spark-catalog` writes.
import { memo } from "../../base/memo";
import type { Version } from "../../base/version";
import type { Toolkit } from "../../project/workspace";
import type { QuantityUnit } from "./quantities";

export type ValueType =
  "boolean" | "int" | "long" | "double" | "size" | "time" | "regex" | "zone" | "string";

/** Both ends are included, in the entry's own unit. An open end is null. */
export type Range = readonly [string | null, string | null];

export interface ConfigEntry {
  readonly type: ValueType;
  readonly unit?: QuantityUnit;
  /** Commas part the items. */
  readonly list?: boolean;
  readonly values?: readonly string[];
  readonly anyCase?: boolean;
  readonly trims?: boolean;
  readonly ranges?: readonly Range[];
  /** Spark checks more than the entry tells. */
  readonly partial?: boolean;
  /** No value is judged. */
  readonly unchecked?: boolean;
  /** It has no `ConfigEntry`, so its value is parsed only where it is used. */
  readonly plain?: boolean;
  readonly default?: string;
  readonly fallback?: string;
  readonly since?: string;
  readonly internal?: boolean;
  /** `session`: a session may change it. `static` and `core`: a session refuses to. */
  readonly scope?: "core" | "static" | "session";
  /** Spark reads it as this key. */
  readonly aliasOf?: string;
  readonly deprecated?: { readonly since?: string; readonly replacement?: string };
}

/** A key that Spark lists only to say that it is gone. */
export interface Tombstone {
  readonly type: "removed";
  readonly replacement?: string;
  /** A session fails on any other value. */
  readonly tolerated?: string;
}

/** From the first version to the second. */
export type Period = readonly [Version, Version, ConfigEntry | Tombstone];

export interface SparkData {
  readonly zones: ReadonlySet<string>;
  readonly keys: ReadonlyMap<string, readonly Period[]>;
}

export const sparkData = memo((toolkit: Toolkit): SparkData => {
  const { zones, keys } = JSON.parse(toolkit.data("config/spark.json")) as {
    zones: string[];
    keys: Record<string, Period[]>;
  };
  return { zones: new Set(zones), keys: new Map(Object.entries(keys)) };
});
