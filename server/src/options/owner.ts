// Whose settings a map holds, told by its keys alone, wherever the map stands.
import type { Engine } from "../project/supported";
import type { SourceFile } from "../project/workspace";
import { misspelled } from "./near";
import { catalogFor } from "./schemas";

/** The labels and annotations of Kubernetes have a slash, and class names start with a domain. */
const SPARK_KEY = /^spark\.(?!apache\.)[\w-]+(?:\.[^\s=]+)?$/;
const LABEL = /^[\w.-]+\.(?:io|org|com|operator)\//;

/** The namespaces of Flink that other programs hardly use, unlike `rest.` or `security.`. */
export const FLINK_NAMESPACE =
  /\b(?:(?:job|task)manager\.\w|execution\.(?:checkpoint|runtime|savepoint|state|batch|buffer|target)|state\.(?:backend|checkpoint|savepoint)|restart-strategy|parallelism\.d|table\.(?:exec|optimizer|local-time|dynamic-table)|high-availability\.|job\.autoscaler\.|kubernetes\.(?:operator|jobmanager|taskmanager)\.|pipeline\.(?:max-par|generic|object|auto|serial|operator|force)|env\.java\.opts|metrics\.reporter\.)/;

/** Only so many unknown keys are compared with the catalog, which is slow. */
const MAX_COMPARED = 20;

function recognized(file: SourceFile, engine: Engine, keys: readonly string[]): string[] {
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
