import type { Span } from "../base/text";
import type { SourceFile } from "../project/workspace";
import { settingHover } from "./hovers/config";
import { tableTypeHover } from "./hovers/flink-table";
import { typeHover } from "./hovers/flink-type";
import { schemaHover } from "./hovers/spark-schema";

export interface Hover {
  readonly span: Span;
  /** Users' text in it is escaped. */
  readonly markdown: string;
}

/** `shown` has the messages of the diagnostics that the editor puts in the same hover. */
export function hoverAt(
  file: SourceFile,
  offset: number,
  shown: readonly string[] = [],
): Hover | undefined {
  const isShown = (words: string): boolean => shown.some((message) => message.includes(words));
  const hovers = [typeHover, tableTypeHover, schemaHover].flatMap(
    (each) => each(file, offset, isShown) ?? [],
  );
  const markdown = hovers.map((each) => each.markdown).join("\n\n");
  return hovers[0] ? { ...hovers[0], markdown } : settingHover(file, offset, isShown);
}
