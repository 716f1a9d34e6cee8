// One line of a log, as the lines that it stands for.
import { stripVTControlCharacters } from "node:util";

/** Docker wraps each line in JSON, and that line may be JSON itself. */
const MAX_DEPTH = 8;

/** Airflow logs each line of a job's output as a message of its own. */
const AIRFLOW_PREFIX = /^\[[^\]]{10,40}\] \{[^}]{1,80}\} [A-Z]+ - /;
/** A line break as a quoted string, syslog or a web page has it. */
const ESCAPED_BREAK = /(?:\\{1,4}r)?\\{1,4}n|#012|<br ?\/?>/;
const ESCAPED_TAB = /\\{1,4}t(?=at |\.\.\. |- |Suppressed|\\)|#011/g;
const ESCAPED_TRACE = /(?:\\n|#012|<br ?\/?>)(?:\\{1,4}t|#011|\s{1,8})(?:at |File )|\\nCaused by: /;
const JOINED_TRACE = /\sat [\w$./<>@-]{1,500}\([\w$. ]{1,200}(?::\d+)?\)/;
const JOINED_BREAK =
  /\s(?=at [\w$./<>@-]{1,500}\(|Caused by: |\.\.\. \d+ more|Serialization \w+:|- (?:field|object) |Driver stacktrace:)/;

export function linesIn(record: string, depth = 0): string[] {
  const plain = record.includes("\x1B") ? stripVTControlCharacters(record) : record;
  const text = plain.trimEnd().replace(AIRFLOW_PREFIX, "");
  // YAML quotes the JSON in the status of a Kubernetes resource.
  const start = /\}'?$/.test(text.slice(-2)) ? text.search(/\{\s*"/) : -1;
  const json = start < 0 ? undefined : parse(text.slice(start, text.lastIndexOf("}") + 1));
  if (json !== undefined) return flatten(json, depth + 1);
  const mayEscape = text.includes("\\") || text.includes("#012") || text.includes("<br");
  if (mayEscape && ESCAPED_TRACE.test(text))
    return text
      .split(ESCAPED_BREAK)
      .map((line) => line.replace(ESCAPED_TAB, "\t").replace(/\\+"/g, '"'));
  // Pasting may turn the line breaks of a trace into spaces.
  return text.includes("at ") && JOINED_TRACE.test(text)
    ? text.split(JOINED_BREAK).map((line) => line.trimEnd())
    : [text];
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
  const { level, message = msg, ...others } = rest;
  if (typeof rest.type === "string" && /\.\w*(?:Exception|Error|Throwable)$/.test(rest.type))
    return operatorError(rest, depth);
  if (typeof level === "string" && typeof message === "string")
    return [`${level} ${message}`, others].flatMap((part) => flatten(part, depth + 1));
  const parts =
    typeof name === "string" && typeof msg === "string"
      ? [`${name}: ${msg}`, rest]
      : Object.values(value);
  return parts.flatMap((part) => flatten(part, depth + 1));
}

/** Flink's Kubernetes operator lists the causes of an error beside it, and may leave out frames. */
function operatorError(error: Record<string, unknown>, depth: number): string[] {
  const { type, message, stackTrace, throwableList } = error;
  const words = typeof message === "string" ? message : "";
  const isWrapper = String(type).endsWith("SerializedThrowable");
  const header = isWrapper ? words : `${String(type)}: ${words}`;
  const causes = (Array.isArray(throwableList) ? throwableList : []).flatMap((cause) =>
    flatten(cause, depth + 1).map((line, index) => (index === 0 ? `Caused by: ${line}` : line)),
  );
  return [...flatten(stackTrace ?? header, depth + 1), ...causes];
}
