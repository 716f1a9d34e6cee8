// One line of a log, as the lines that it stands for.
import { stripVTControlCharacters } from "node:util";

/** Docker wraps each line in JSON, and that line may be JSON itself. */
const MAX_DEPTH = 8;

export function linesIn(record: string, depth = 0): string[] {
  const text = stripVTControlCharacters(record).trimEnd();
  const json = text.endsWith("}")
    ? parse(text.slice(Math.max(text.search(/\{\s*"/), 0)))
    : undefined;
  return json === undefined ? [text] : flatten(json, depth + 1);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * An exception and its frames, which Spark 4 logs as objects, become what the JVM would have
 * printed.
 */
function flatten(value: unknown, depth: number): string[] {
  if (depth > MAX_DEPTH) return [];
  if (typeof value === "string")
    return value.split("\n").flatMap((line) => (line ? linesIn(line, depth) : []));
  if (typeof value !== "object" || value === null) return [];
  const { class: name, method, file, line, msg, ...rest } = value as Record<string, unknown>;
  // Docker's other fields, such as the stream's name, are no part of the log.
  if (typeof rest.log === "string") return flatten(rest.log, depth + 1);
  if (typeof name === "string" && typeof method === "string")
    return [`at ${name}.${method}(${String(file)}:${String(line)})`];
  const parts =
    typeof name === "string" && typeof msg === "string"
      ? [`${name}: ${msg}`, rest]
      : Object.values(value);
  return parts.flatMap((part) => flatten(part, depth + 1));
}
