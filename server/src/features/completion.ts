// Completion of keys and values.
import { lineStart } from "../base/layout";
import type { Span } from "../base/text";
import type { Catalog } from "../options/catalog";
import { completionContextAt } from "../options/groups";
import { catalogFor, schemaById } from "../options/schemas";
import type { CompletionContext, SchemaId } from "../options/setting";
import { scalarText } from "../options/sources/files/yaml-settings";
import { subjectIn } from "../options/subject";
import type { SourceFile } from "../project/workspace";
import { explanation, noteFor } from "./hovers/config-explanation";

export interface Completion {
  readonly kind: "key" | "family" | "value";
  readonly label: string;
  /** What replaces the span. */
  readonly text: string;
  readonly detail?: string;
  /** The key in full, for `explainKey`. */
  readonly key?: string;
}

export interface Completions {
  readonly schema: SchemaId;
  readonly span: Span;
  /** The items are in the order to show them. The editor narrows them down by what is typed. */
  readonly items: readonly Completion[];
}

const PLACEHOLDER_START = /[<*]/;

export function completionsAt(file: SourceFile, offset: number): Completions | undefined {
  const context = completionContextAt(file, offset);
  if (!context) return undefined;
  const items =
    context.key === undefined
      ? keys(file, context, offset)
      : values(file, context.schema, context.key).map((item) => spelled(file, context, item));
  return { schema: context.schema, span: context.span, items };
}

/** A value that is a YAML scalar of its own gets quotes where YAML would read it as no string. */
function spelled({ text }: SourceFile, context: CompletionContext, item: Completion): Completion {
  const { span, stringsOnly } = context;
  const isBare = /:[ \t]+$/.test(text.slice(lineStart(text, span.start), span.start));
  return stringsOnly && isBare ? { ...item, text: scalarText(item.text, { stringsOnly }) } : item;
}

export function explainKey(file: SourceFile, schema: SchemaId, key: string): string | undefined {
  const { toolkit } = file.workspace;
  return explanation(toolkit, subjectIn(file, schema, key));
}

function keys(file: SourceFile, context: CompletionContext, offset: number): Completion[] {
  const own = keysOf(file, catalogFor(file, context.schema), "", context);
  const { forwards } = schemaById(context.schema);
  const typed = context.prefix + file.text.slice(context.span.start, offset);
  const handedOn =
    forwards && typed.startsWith(forwards.prefix)
      ? keysOf(file, catalogFor(file, forwards.to), forwards.prefix, context)
      : [];
  return [...handedOn, ...own];
}

/** A family's key, with the names that the keys around the cursor give its placeholders. */
function filledIn(pattern: string, around: string): string {
  if (!PLACEHOLDER_START.test(pattern)) return pattern;
  const given = around.split(".").slice(0, -1);
  return pattern
    .split(".")
    .map((part, i) => (PLACEHOLDER_START.test(part) ? (given[i] ?? part) : part))
    .join(".");
}

/** Required keys come first, and then those that people tune, which have an explanation. */
function keysOf(
  file: SourceFile,
  catalog: Catalog,
  prefix: string,
  context: CompletionContext,
): Completion[] {
  const typed = context.prefix + file.text.slice(context.span.start, context.span.end);
  const ranked = catalog.keys().flatMap((facts) => {
    const key = filledIn(prefix + facts.key, typed);
    if (facts.deprecated || facts.internal || !key.startsWith(context.prefix)) return [];
    const label = key.slice(context.prefix.length);
    const open = label.search(PLACEHOLDER_START);
    const text = open < 0 ? label + context.separator : label.slice(0, open);
    const remark = facts.required ? "required" : facts.default && `default ${facts.default}`;
    const detail = remark ? `${facts.type}, ${remark}` : facts.type;
    const item: Completion = { kind: open < 0 ? "key" : "family", label, text, detail, key };
    const note = noteFor(file.workspace.toolkit, { catalog, prefix, key: facts.key, facts });
    const rank = facts.required ? 0 : note ? 1 : 2;
    return text === "" ? [] : [{ item, rank }];
  });
  ranked.sort((a, b) => a.rank - b.rank || (a.item.label < b.item.label ? -1 : 1));
  return [...new Map(ranked.map(({ item }) => [item.label, item])).values()];
}

function values(file: SourceFile, schema: SchemaId, key: string): Completion[] {
  const { facts } = subjectIn(file, schema, key);
  // Any other default may need quoting, or stand for something that is computed.
  const usual =
    facts?.default !== undefined && /^[\w.-]+(?: \w+)?$/.test(facts.default) ? [facts.default] : [];
  const choices = facts?.values ?? (facts?.type === "boolean" ? ["true", "false"] : usual);
  return choices.map((value) => {
    const isDefault = value.toLowerCase() === facts?.default?.toLowerCase();
    // Every unit may follow its number directly, and a space would end a word in a shell.
    return {
      kind: "value",
      label: value,
      text: value.replace(/^(\d+) /, "$1"),
      detail: isDefault ? "default" : undefined,
    };
  });
}
