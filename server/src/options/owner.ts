// Whose settings a map holds, told by its keys alone, wherever the map stands.
import { FLINK_NAMESPACE } from "../documents/mentions";
import type { Engine } from "../project/supported";
import type { SourceFile } from "../project/workspace";
import { misspelled } from "./near";
import { catalogFor } from "./schemas";

/** The labels and annotations of Kubernetes have a slash, and class names start with a domain. */
const SPARK_KEY = /^spark\.(?!apache\.)[\w-]+(?:\.[^\s=]+)?$/;
const LABEL = /^[\w.-]+\.(?:io|org|com|operator)\//;

/** Only so many unknown keys are compared with the catalog, which is slow. */
const MAX_COMPARED = 20;

/** Returns the keys that an engine or an add-on knows, and those that misspell one of them. */
export function recognized(file: SourceFile, engine: Engine, keys: readonly string[]): string[] {
  const catalog = catalogFor(file, engine);
  let compared = 0;
  return keys.filter(
    (key) =>
      (catalog.find(key) ?? catalog.absence(key)) !== undefined ||
      catalog.isAddOn(key) ||
      (compared++ < MAX_COMPARED && misspelled(catalog, key).length > 0),
  );
}

/**
 * Returns the engine that most of the keys belong to. A misspelled key counts for the key that it
 * is meant to be, and at least one key must be no other program's.
 */
export function engineOfKeys(file: SourceFile, keys: readonly string[]): Engine | undefined {
  const isMost = (some: readonly string[]): boolean => some.length * 2 > keys.length;
  const sparks = keys.filter((key) => SPARK_KEY.test(key) && !LABEL.test(key));
  if (isMost(sparks))
    return sparks.some((key) => recognized(file, "spark", [key]).length > 0) ? "spark" : undefined;
  const isFlinks = (key: string): boolean => key.search(FLINK_NAMESPACE) === 0;
  const dotted = keys.filter((key) =>
    /^[\w$-]+\.\S+$|^(?:restart-strategy|high-availability)$/.test(key),
  );
  if (!isMost(dotted) || !dotted.some(isFlinks)) return undefined;
  const known = recognized(file, "flink", dotted);
  const likely = new Set([...known, ...dotted.filter(isFlinks)]);
  return known.some(isFlinks) && likely.size * 2 >= keys.length ? "flink" : undefined;
}
