// Finds the option of a table that is being typed. The SQL is read with that option finished, so
// that an open quote does not hide the connector or the format further down.
import { contains, type Span } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import type { SourceFile } from "../../../project/workspace";
import { sqlTokensIn } from "../../../syntax/sql/tokens";
import type { CompletionContext, Reading } from "../../setting";
import { mayDefineTables, readTablesWith, sqlTextsIn } from "./in-code";
import { readTablesInSql, scriptOf, type SqlText } from "./in-sql";

interface TypedOption {
  /** The text with the option finished. */
  readonly text: SqlText;
  readonly span: Span;
  /** For a value, its key. */
  readonly key: string | undefined;
}

function typedOptionIn(file: SourceFile, text: SqlText, offset: number): TypedOption | undefined {
  const { sql } = text;
  const cursor = sql.offsetAt(file.path, offset);
  if (cursor === undefined) return undefined;
  const tokens = sqlTokensIn(sql.text.slice(0, cursor));
  const [typed, before, key] = [tokens.at(-1), tokens.at(-2), tokens.at(-3)];
  if (typed?.kind !== "string" || !typed.isUnclosed || typed.text.includes("\n")) return undefined;
  const isValue = before?.code === "=" && key?.kind === "string";
  if (!isValue && before?.code !== "(" && before?.code !== ",") return undefined;
  const [tail = "", word = "", equals] =
    /^([\w.-]*)(?:'(\s*=)?)?/.exec(sql.text.slice(cursor)) ?? [];
  const place = sql.locate({ start: typed.start + 1, end: cursor + word.length });
  if (place?.file !== file.path) return undefined;
  const filler = (content: string): Fragment =>
    new Fragment([{ kind: "escape", text: content, ...place }]);
  const ending = isValue ? "'," : equals ? "' =" : "' = '',";
  const finished = Fragment.join([
    sql.slice(0, typed.start + 1),
    filler("x"),
    filler(ending),
    sql.slice(cursor + tail.length),
  ]);
  const span = { start: place.start, end: place.end };
  return { text: { ...text, sql: finished }, span, key: isValue ? key.text : undefined };
}

function contextIn({ groups }: Reading, { span, key }: TypedOption): CompletionContext | undefined {
  const group = groups.find(({ settings }) =>
    settings.some(
      (each) => (key === undefined ? each.keySpan : each.valueSpan).start === span.start,
    ),
  );
  return group && { schema: group.schema, medium: "sql", span, key, prefix: "", separator: "" };
}

/** A descriptor's option is a literal of its own. */
function inDescriptor(
  file: SourceFile,
  { groups }: Reading,
  offset: number,
): CompletionContext | undefined {
  const isIn = (span: Span): boolean =>
    contains(span, offset) && /["']/.test(file.text.charAt(span.start - 1));
  for (const { schema, settings } of groups) {
    for (const { key, keySpan, valueSpan } of settings) {
      const context = { schema, medium: "code", separator: "" } as const;
      const prefix = key.slice(0, Math.max(key.length - (keySpan.end - keySpan.start), 0));
      if (isIn(keySpan)) return { ...context, span: keySpan, prefix };
      if (isIn(valueSpan)) return { ...context, span: valueSpan, key, prefix: "" };
    }
  }
  return undefined;
}

/** Serves a whole script, such as a file or a block of a manifest. */
export function tableContextInSql(
  file: SourceFile,
  text: SqlText,
  offset: number,
): CompletionContext | undefined {
  const typed = typedOptionIn(file, text, offset);
  return typed && contextIn(readTablesInSql(file, typed.text), typed);
}

export function tableContextInScript(
  file: SourceFile,
  offset: number,
): CompletionContext | undefined {
  return tableContextInSql(file, scriptOf(file), offset);
}

export function tableContextInCode(
  file: SourceFile,
  offset: number,
): CompletionContext | undefined {
  if (!mayDefineTables(file)) return undefined;
  const texts = sqlTextsIn(file);
  for (const [i, text] of texts.entries()) {
    const typed = typedOptionIn(file, text, offset);
    if (typed) return contextIn(readTablesWith(file, texts.with(i, typed.text)), typed);
  }
  return inDescriptor(file, readTablesWith(file, []), offset);
}
