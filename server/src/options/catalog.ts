// What one version of an engine knows of its keys, and what it makes of a value.
import type { Version } from "../base/version";
import type { Setting, SchemaId } from "./setting";

export interface KeyFacts {
  /** A member of a family has a placeholder, as in `metrics.reporter.<name>.interval`. */
  readonly key: string;
  /** For people, such as "boolean", "size" or "list of durations". */
  readonly type: string;
  readonly default?: string;
  /** The key whose value applies where this one is not set. */
  readonly fallback?: string;
  /** Another name of the same option. */
  readonly alias?: string;
  /** The values to choose from, where there is such a list. */
  readonly values?: readonly string[];
  /** For people, such as "from 0 to 1". */
  readonly bounds?: string;
  /** What a bare number means, such as "MiB". */
  readonly unit?: string;
  /** The release that brought it, where that is known. */
  readonly since?: string;
  /** The engine still reads it. */
  readonly deprecated?: { readonly since?: string; readonly replacement?: string };
  /** A table of this connector cannot do without it. */
  readonly required?: boolean;
  /** The value names a class, or a list of them. */
  readonly namesClass?: boolean;
  /** Of Spark's keys: a running session can change it. */
  readonly live?: boolean;
  /** The engine does not document it. */
  readonly internal?: boolean;
}

/** A key that this version does not read, and another does. */
export interface Absence {
  /**
   * The oldest and the newest supported version that read it. Absent if it went before all of them.
   */
  readonly versions?: readonly [Version, Version];
  /** It is gone, rather than still to come. */
  readonly removed: boolean;
  /** The key that does its job in this version. */
  readonly replacement?: string;
  /** The engine fails on it, rather than ignoring it. */
  readonly fails?: boolean;
  /** The one value on which it does not fail. */
  readonly tolerated?: string;
}

export interface Refusal {
  /**
   * `read`: the key's own parser refuses it. `start`: something else does, later. `ignored`: the
   * default applies instead.
   */
  readonly when: "read" | "start" | "ignored";
  /**
   * The rest of the message `"VALUE" is not valid for KEY: `. It names the allowed values or units.
   */
  readonly reason: string;
  /** Accepted values that say the same, likeliest first. */
  readonly corrections: readonly string[];
  /** Spark took the value before this release, which is older than all that are supported. */
  readonly takenBefore?: string;
  /** Spark refuses the value only where the driver runs in client mode. */
  readonly clientModeOnly?: boolean;
  /** A key of Spark's with which the value may be accepted after all. */
  readonly unlessSet?: string;
}

export interface Catalog {
  readonly schema: SchemaId;
  /** Such as "Flink 1.20". */
  readonly title: string;
  /** Deprecated keys and the patterns of families included. */
  keys(): readonly KeyFacts[];
  /** Also finds the members of families, and subkeys of maps. */
  find(key: string): KeyFacts | undefined;
  /** The keys that the engine tries in turn where this one is not set, such as its older names. */
  otherNames?(key: string): readonly string[];
  /** The keys that an unknown one may stand for, where `near.ts` is no judge of that. */
  meant?(key: string): string[];
  absence(key: string): Absence | undefined;
  /**
   * Whether the key lies in a namespace of which the catalog has every key, and which no add-on
   * uses.
   */
  owns(key: string): boolean;
  /** Whether the key lies in the namespace of an add-on or a platform. */
  isAddOn(key: string): boolean;
  /** Undefined where the value is accepted, or that cannot be known. */
  refusal(setting: Setting): Refusal | undefined;
  /** A size or a time in plain units, such as "1 GiB" for `1024m`. */
  plain(setting: Setting): string | undefined;
  /** The engine's own documentation of a key, for this version. */
  link(key: string): string;
}
