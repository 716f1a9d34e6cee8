// One tree for JSON, YAML and Terraform, so that what looks for settings is written once.
import type { Location, Span } from "../base/text";
import type { Fragment } from "../documents/fragment";

/** Each span is one of the file, also where the data stands in a string of another format. */
export type DataNode = DataMap | DataList | DataText | DataBlank;

export interface DataMap {
  readonly kind: "map";
  readonly span: Span;
  readonly entries: readonly DataEntry[];
}

export interface DataEntry {
  readonly key: DataText;
  readonly value: DataNode;
  /** Returns the edit that takes the entry out of its map, where its format has one. */
  readonly removal?: () => (Location & { readonly text: string }) | undefined;
}

export interface DataList {
  readonly kind: "list";
  readonly span: Span;
  readonly items: readonly DataNode[];
}

/** A string, a number or a boolean. Its span leaves out the quotes. */
export interface DataText {
  readonly kind: "text";
  readonly span: Span;
  readonly content: Fragment;
  /** It is a block whose lines stand in the text as they are, apart from their indentation. */
  readonly isVerbatim?: boolean;
}

/** A null, or an expression whose value is not known. */
export interface DataBlank {
  readonly kind: "null" | "computed";
  readonly span: Span;
  /** The terms or the arguments of the expression. */
  readonly parts?: readonly DataNode[];
}

/** Data that nests deeper than this is not read. */
export const MAX_DATA_DEPTH = 100;

export function textOfData(node: DataNode | undefined): string | undefined {
  return node?.kind === "text" ? node.content.text : undefined;
}

/** Returns the value of a field, whatever the case of its name and its underscores. */
export function fieldOf(node: DataNode | undefined, name: string): DataNode | undefined {
  if (node?.kind !== "map") return undefined;
  return node.entries.findLast(({ key }) => fieldName(key.content.text) === name)?.value;
}

/** Spells `SparkConf`, `sparkConf` and `spark_conf` alike. */
export function fieldName(written: string): string {
  return written.replace(/[_-]/g, "").toLowerCase();
}

/** Returns where a span of a fragment stands in its file. */
export function spanInFile(source: Fragment, span: Span): Span {
  const { start = 0, end = 0 } = source.locate(span) ?? {};
  return { start, end };
}
