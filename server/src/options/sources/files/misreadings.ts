// Faults that more than one line-based format has.
import { type Span, spanAt, textIn, trimmed } from "../../../base/text";
import { indentAt, lineEnding, lineStart } from "../../../base/layout";
import type { SourceFile } from "../../../project/workspace";
import type { Problem } from "../../problem";
import { catalogFor } from "../../schemas";
import type { SchemaId } from "../../setting";
import { replace } from "./building";

export const BOM = "\uFEFF";

export function bomInKey(
  file: SourceFile,
  loader: "Flink" | "Spark",
  key: string,
  keySpan: Span,
): Problem {
  return {
    kind: "misread",
    span: keySpan,
    cause: "byte-order-mark",
    loader,
    key,
    repair: { keys: [key], change: () => replace(file, spanAt(0, 1), "") },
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
    key,
    comment: textIn(text, comment),
    repair: {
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
  const repair = inner.trim() === "" ? undefined : { change: () => replace(file, value, inner) };
  return [{ kind: "misread", span: value, cause: "quoted-value", key, value: inner, repair }];
}
