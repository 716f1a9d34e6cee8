// The shape of data/config/spark-options.json, which `npm run generate:spark-options` writes.
import { memo } from "../../base/memo";
import type { Version } from "../../base/version";
import type { Toolkit } from "../../project/workspace";

export interface SourceOption {
  /** It is absent where the source has no class that parses its options. */
  readonly type?: "string" | "boolean" | "int" | "long" | "double" | "character" | "choice";
  readonly values?: readonly string[];
  readonly anyCase?: boolean;
  /** The name of a class may stand in place of one of `values`. */
  readonly takesClass?: boolean;
  readonly min?: number;
  readonly max?: number;
  readonly default?: string;
  /** Another name of the same option. */
  readonly alias?: string;
}

/** From the first version to the second. */
export type OptionPeriod = readonly [Version, Version, SourceOption];

export interface SourceData {
  /** The options of each format, and those that all file formats share. */
  readonly sets: Readonly<Record<string, Readonly<Record<string, readonly OptionPeriod[]>>>>;
  /** The keys of Kafka's own consumer and producer. */
  readonly kafkaClient: readonly string[];
  /** The parameters of PySpark's methods, by names such as `csv:read`. */
  readonly keywords: Readonly<Record<string, readonly string[]>>;
}

export const sourceData = memo(
  (toolkit: Toolkit) => JSON.parse(toolkit.data("config/spark-options.json")) as SourceData,
);
