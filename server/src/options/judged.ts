import { usesEngine } from "../project/engines";
import { isTestSource } from "../project/modules";
import type { SourceFile } from "../project/workspace";
import { readingOf } from "./groups";
import { schemaById } from "./schemas";
import type { SchemaId } from "./setting";

/**
 * Tells whether a schema's version bears on a file: its project uses the engine, or the file holds
 * settings of that schema.
 */
export function isJudgedBy(file: SourceFile, schema: SchemaId): boolean {
  const { engine } = schemaById(schema);
  if (engine && usesEngine(file, engine)) return true;
  return !isTestSource(file) && readingOf(file).groups.some((group) => group.schema === schema);
}
