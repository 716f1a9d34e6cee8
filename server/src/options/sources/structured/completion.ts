// The key or the value that is being typed in a data file, which need not parse at that moment.
import { lineEnd, lineStart } from "../../../base/layout";
import { contains, type Span, textIn } from "../../../base/text";
import { formatOf } from "../../../documents/kinds";
import type { SourceFile } from "../../../project/workspace";
import { engineOfKeys } from "../../owner";
import type { CompletionContext, Reading, SchemaId } from "../../setting";
import { whole } from "../files/building";
import { completionContextInLine, outlineOf, parentsAt } from "../files/outline";
import { schemaNamed } from "./maps";

/** Finds a setting that is read already, and is written as the engine gets it. */
export function contextInReading(
  file: SourceFile,
  { groups }: Reading,
  offset: number,
): CompletionContext | undefined {
  for (const { schema, medium, settings } of groups) {
    const stringsOnly = medium === "manifest" && formatOf(file.path) === "yaml";
    const context = { schema, medium, prefix: "", separator: "", stringsOnly };
    for (const { key, keySpan, valueSpan } of settings) {
      const written = textIn(file.text, keySpan);
      if (contains(keySpan, offset) && key.endsWith(written))
        return { ...context, span: keySpan, prefix: key.slice(0, key.length - written.length) };
      if (contains(valueSpan, offset)) return { ...context, span: valueSpan, key };
    }
  }
  return undefined;
}

function wordAround(text: string, offset: number, typed: string): Span {
  const rest = /^[\w.-]*/.exec(text.slice(offset, offset + 200))?.[0] ?? "";
  return { start: offset - typed.length, end: offset + rest.length };
}

const TYPING_OPTION = /--conf["']?,?(?:\s+-)?\s+["']?(?:([\w.-]+)=)?([\w.-]*)$/;

function inOption(text: string, offset: number): CompletionContext | undefined {
  const found = TYPING_OPTION.exec(text.slice(Math.max(offset - 300, 0), offset));
  if (!found || !/spark/i.test(text)) return undefined;
  const [, key, typed = ""] = found;
  const span = wordAround(text, offset, typed);
  const separator = key !== undefined || text.charAt(span.end) === "=" ? "" : "=";
  return { schema: "spark", medium: "command-line", span, key, prefix: "", separator };
}

function inYamlMap(file: SourceFile, offset: number): CompletionContext | undefined {
  const { text } = file;
  const parent = parentsAt(text, whole(file), offset).at(-1);
  const own = lineStart(text, offset);
  const siblings = outlineOf(text, whole(file))
    .filter((line) => line.parent?.span.start === parent?.span.start && line.span.start !== own)
    .map(({ name }) => name);
  const schema = schemaNamed(parent?.name ?? "") ?? engineOfKeys(file, siblings);
  return (
    schema &&
    completionContextInLine(text, offset, { schema, medium: "manifest", stringsOnly: true })
  );
}

const TYPING_ENTRY = /(?:^|[{,])\s*"(?:([\w.-]+)"\s*[:=]\s*")?([\w.-]*)$/;

function schemaOfBraces(file: SourceFile, offset: number): SchemaId | undefined {
  const text = file.text.replace(/\$\{[^}\n]*\}/g, (found) => "x".repeat(found.length));
  const open = text.lastIndexOf("{", offset - 1);
  const others = text.slice(open, lineStart(text, offset)) + text.slice(lineEnd(text, offset));
  const keys = [...(others.split("}", 1)[0] ?? "").matchAll(/"([\w.-]+)"\s*[:=]/g)];
  const before = text.slice(Math.max(open - 200, 0), open);
  const name = /([\w-]+)"?(?:,?\s*"?properties"?)?\s*[:=]\s*$/i.exec(before)?.[1] ?? "";
  return (
    schemaNamed(name) ??
    engineOfKeys(
      file,
      keys.map(([, key = ""]) => key),
    )
  );
}

function inBraces(file: SourceFile, offset: number): CompletionContext | undefined {
  const { text } = file;
  const found = TYPING_ENTRY.exec(
    text.slice(Math.max(lineStart(text, offset), offset - 300), offset),
  );
  const schema = found && schemaOfBraces(file, offset);
  if (!schema) return undefined;
  const [, key, typed = ""] = found;
  const span = wordAround(text, offset, typed);
  return { schema, medium: "manifest", span, key, prefix: "", separator: "" };
}

/** Tells by the keys around the cursor, or by the name of their map. */
export function contextInText(file: SourceFile, offset: number): CompletionContext | undefined {
  const inMap = formatOf(file.path) === "yaml" ? inYamlMap : inBraces;
  return inOption(file.text, offset) ?? inMap(file, offset);
}
