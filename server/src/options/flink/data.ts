// The catalog's data file, as `npm run generate:flink-catalog` writes it.
import { entry } from "../../base/memo";
import type { Version } from "../../base/version";
import type { Toolkit } from "../../project/workspace";

export type OptionKind =
  "boolean" | "int" | "long" | "float" | "double" | "string" | "enum" | "duration" | "size" | "map";

export interface FlinkOption {
  readonly kind: OptionKind;
  readonly list?: true;
  readonly default?: string;
  readonly values?: readonly string[];
  readonly deprecated?: true;
  /** The option that reads this key where its own is not set. */
  readonly readAs?: string;
  /** The keys that are read, in this order, where this one is not set. */
  readonly otherKeys?: readonly string[];
  readonly internal?: true;
  /** A number of milliseconds, which a later version reads as a duration. */
  readonly millis?: true;
  /** Flink's parser for its kind may not be the one that reads it, so no value is refused. */
  readonly lenient?: true;
}

/** An option, in a run of versions that agree on it. */
export interface Era extends FlinkOption {
  readonly from: Version;
  readonly to: Version;
}

export interface FlinkData {
  /** Oldest era first. */
  readonly keys: Readonly<Record<string, readonly Era[]>>;
  /**
   * By simple class name and field: each key that the constant has held, with the first version in
   * which it did.
   */
  readonly constants: Readonly<
    Record<string, Readonly<Record<string, Readonly<Record<Version, string>>>>>
  >;
}

const loaded = new WeakMap<Toolkit, FlinkData>();

export function flinkData(toolkit: Toolkit): FlinkData {
  return entry(loaded, toolkit, () => JSON.parse(toolkit.data("config/flink.json")) as FlinkData);
}

/** The value of a record's own property: a user's key may be `constructor`. */
export function own<T>(
  record: Readonly<Record<string, T>> | undefined,
  name: string,
): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}
