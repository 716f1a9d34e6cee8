// Faults that more than one line-based format has.
import { type Span, spanAt, textIn, trimmed } from "../../../base/text";
import { indentAt, lineEnding, lineStart } from "../../../base/layout";
import type { SourceFile } from "../../../project/workspace";
import { catalogFor } from "../../schemas";
import type { Problem, SchemaId } from "../../setting";
import { quoted, replace } from "./building";

export const BOM = "\uFEFF";

export function bomInKey(file: SourceFile, engine: string, key: string, keySpan: Span): Problem {
  return {
    kind: "misread",
    span: keySpan,
    message: `${engine} ignores ${key}: the file starts with a byte order mark (BOM), which becomes part of the first key`,
    fix: {
      title: `Remove the byte order mark (${key} then takes effect)`,
      keys: [key],
      change: () => replace(file, spanAt(0, 1), ""),
    },
  };
}

/**
 * `comment` runs from the comment's sign to the end of the value of the entry that starts at
 * `entryStart`.
 */
export function commentInValue(
  file: SourceFile,
  key: string,
  entryStart: number,
  comment: Span,
): Problem {
  const { text } = file;
  const moved =
    indentAt(text, entryStart) + textIn(text, comment).replace(/^\/\//, "#") + lineEnding(text);
  const valueEnd = trimmed(text, { start: entryStart, end: comment.start }).end;
  return {
    kind: "comment-in-value",
    span: comment,
    message: `${quoted(textIn(text, comment))} becomes part of the value of ${key}: a comment needs a line of its own here`,
    fix: {
      title: "Move the comment to its own line (the value then ends before it)",
      change: () => [
        ...replace(file, spanAt(lineStart(text, entryStart)), moved),
        ...replace(file, { start: valueEnd, end: comment.end }, ""),
      ],
    },
  };
}

/** A shell or the key's own parser takes the quotes off these. */
function unquotesItself(schema: SchemaId, key: string, type: string, inner: string): boolean {
  if (schema === "flink") return key.startsWith("env.") || /\b(?:list|map)\b/i.test(type);
  return /Java(?:Options|Opts)$/.test(key) && !/\s-/.test(inner);
}

export function keptQuotes(
  file: SourceFile,
  schema: SchemaId,
  key: string,
  value: Span,
): Problem[] {
  const written = textIn(file.text, value);
  if (!/^(?:"[^"]*"|'[^']*')$/.test(written)) return [];
  const inner = written.slice(1, -1);
  const facts = catalogFor(file, schema).find(key);
  if (!facts || unquotesItself(schema, key, facts.type, inner)) return [];
  const fix = {
    title: "Remove the quotes (the value then lacks them)",
    change: () => replace(file, value, inner),
  };
  const message = `The quotes around ${quoted(inner)} stay in the value of ${key}: this format has no quoting`;
  return [{ kind: "misread", span: value, message, fix: inner.trim() === "" ? undefined : fix }];
}
