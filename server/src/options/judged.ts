import { usesEngine } from "../project/engines";
import { isTestSource } from "../project/modules";
import type { SourceFile } from "../project/workspace";
import { readingOf } from "./groups";
import type { System } from "./setting";

/**
 * Whether a system's version bears on a file: its project uses the engine, or it holds settings of
 * that system.
 */
export function isJudgedBy(file: SourceFile, system: System): boolean {
  if (system !== "hadoop" && usesEngine(file, system)) return true;
  return !isTestSource(file) && readingOf(file).groups.some((group) => group.system === system);
}
