// The types of Flink SQL's columns.
import type { Span } from "../../base/text";

export interface SqlType extends Span {
  /**
   * In upper case, under one name for all its spellings: `INT` for `INTEGER`, `DECIMAL` for
   * `NUMERIC`, `TIMESTAMP_LTZ` for `TIMESTAMP WITH LOCAL TIME ZONE`, `ARRAY` for `INT ARRAY`. A name
   * that Flink does not know, such as `TEXT`, is kept. It is empty where the type is not known.
   */
  readonly name: string;
  /** The length, or the precision and the scale, as far as they are written. */
  readonly parameters: readonly number[];
  /** A row's fields, a collection's `element`, or a map's `key` and `value`, under those names. */
  readonly children: readonly { readonly name: string; readonly type: SqlType }[];
  readonly isNotNull: boolean;
}
