import type { Span } from "../base/text";
import type { SourceFile } from "../project/workspace";
import { settingHover } from "./hovers/config";
import { typeHover } from "./hovers/flink-type";
import { schemaHover } from "./hovers/spark-schema";

export interface Hover {
  readonly span: Span;
  /** Users' text in it is escaped. */
  readonly markdown: string;
}

export function hoverAt(file: SourceFile, offset: number): Hover | undefined {
  const [flink, spark] = [typeHover(file, offset), schemaHover(file, offset)];
  if (flink && spark) return { ...flink, markdown: `${flink.markdown}\n\n${spark.markdown}` };
  return flink ?? spark ?? settingHover(file, offset);
}
