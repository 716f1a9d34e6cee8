// Which texts named config.yaml are Flink's.
import { filledPath } from "../../../documents/kinds";
import { posix } from "node:path";
import { memo } from "../../../base/memo";
import type { Span } from "../../../base/text";
import { usesEngine } from "../../../project/engines";
import type { SourceFile } from "../../../project/workspace";
import { catalogFor } from "../../schemas";
import { whole } from "./building";
import { keyOf, type OutlineLine, outlineOf } from "./outline";

/** No other program's keys start so. */
const UNMISTAKABLE = new RegExp(
  String.raw`^(?:(?:job|task)manager\.(?:memory\.|rpc\.|numberOf)|execution\.checkpointing\.|restart-strategy\.|` +
    String.raw`state\.(?:backend\.|checkpoints\.|savepoints\.)|parallelism\.default$|table\.(?:exec|optimizer)\.)`,
);

function isKeyWithValue({ rest, name }: OutlineLine): boolean {
  return rest !== "" && name !== "-";
}

function isKnown(file: SourceFile, key: string): boolean {
  const catalog = catalogFor(file, "flink");
  return (
    UNMISTAKABLE.test(key) ||
    (/[.-]/.test(key) && (catalog.find(key) ?? catalog.absence(key)) !== undefined)
  );
}

/**
 * Tells whether at least half of the keys are Flink's, and one can be no other program's. A single
 * key counts only in a Flink project.
 */
export function isMostlyFlinks(file: SourceFile, region: Span): boolean {
  const keys = outlineOf(file.text, region).filter(isKeyWithValue).map(keyOf);
  if (!keys.some((key) => UNMISTAKABLE.test(key))) return false;
  const known = keys.filter((key) => isKnown(file, key)).length;
  return (
    known * 2 >= keys.length &&
    (known > 1 || /flink[^/]*$/i.test(posix.dirname(file.path)) || usesEngine(file, "flink"))
  );
}

/** The key of a line, and those of a map in braces after it. */
function keysIn(line: OutlineLine): string[] {
  const inner = [...line.rest.matchAll(/[{,] ?([\w.-]+):/g)].map(
    ([, name]) => `${keyOf(line)}.${name}`,
  );
  return [keyOf(line), ...inner];
}

/** Another program's `conf/config.yaml` may share a few keys with Flink's, such as Kerberos's. */
const LEAST_KNOWN_SHARE = 0.2;

function isPartlyFlinks(file: SourceFile): boolean {
  const lines = outlineOf(file.text, whole(file));
  const known = lines.flatMap(keysIn).filter((key) => isKnown(file, key));
  const values = lines.filter(isKeyWithValue).length;
  return (
    known.some((key) => UNMISTAKABLE.test(key)) ||
    known.length >= Math.max(1, LEAST_KNOWN_SHARE * values)
  );
}

export const isFlinkConfig = memo((file: SourceFile): boolean => {
  if (filledPath(file.path).endsWith("/conf/config.yaml")) return isPartlyFlinks(file);
  return filledPath(file.path).endsWith("/config.yaml") && isMostlyFlinks(file, whole(file));
});

/** A file in Flink's place, in a Flink project, that has no value yet to tell by. */
export function isStarted(file: SourceFile): boolean {
  if (!filledPath(file.path).endsWith("/conf/config.yaml") || !usesEngine(file, "flink"))
    return false;
  return outlineOf(file.text, whole(file)).every(({ rest }) => rest === "");
}
