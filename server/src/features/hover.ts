import type { Span } from "../base/text";
import type { SourceFile } from "../project/workspace";
import { settingHover } from "./hovers/config";
import { typeHover } from "./hovers/flink-type";

export interface Hover {
  readonly span: Span;
  /** Users' text in it is escaped. */
  readonly markdown: string;
}

export function hoverAt(file: SourceFile, offset: number): Hover | undefined {
  return typeHover(file, offset) ?? settingHover(file, offset);
}
