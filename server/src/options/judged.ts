import { usesEngine } from "../project/engines";
import { isTestSource } from "../project/modules";
import type { SourceFile } from "../project/workspace";
import { readingOf } from "./groups";
import type { SchemaId } from "./setting";

/**
 * Whether a system's version bears on a file: its project uses the engine, or it holds settings of
 * that system.
 */
export function isJudgedBy(file: SourceFile, schema: SchemaId): boolean {
  if (schema !== "hadoop" && usesEngine(file, schema)) return true;
  return !isTestSource(file) && readingOf(file).groups.some((group) => group.schema === schema);
}
