// Finds the key or the value that is being typed in a call, whose string may not be closed yet.
import { lineEnd } from "../../../base/layout";
import { contains } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import { parsed, parsedPython } from "../../../semantic/classpath/classes";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import type { CompletionContext, SchemaId } from "../../setting";
import { draftsOf } from "./drafts";
import { contentSpan } from "./editor";
import { canReachSettings } from "./files";
import { PairReader } from "./pairs";
import { setterNamed, SETTINGS_CLASSES, settingsClassOf } from "./setters";

const IN_CODE = { medium: "code", prefix: "", separator: "" } as const;

export function completionContextAt(
  file: SourceFile,
  offset: number,
): CompletionContext | undefined {
  if (!canReachSettings(file)) return undefined;
  return file.language === "python" ? inPython(file, offset) : onJvm(file, offset);
}

const TYPING = /\.\s*(\w+)\s*\(\s*(?:"([^"\n]*)"\s*,\s*)?"([^"\n]*)$/d;
const SCHEMAS_BY_IMPORT: readonly SchemaId[] = ["spark", "flink", "hadoop"];

/** The schema comes from the call's receiver if that still parses, or else from the imports. */
function onJvm(file: SourceFile, offset: number): CompletionContext | undefined {
  const { text } = file;
  const from = Math.max(offset - 500, 0);
  const match = TYPING.exec(text.slice(from, offset));
  if (!match) return undefined;
  const [, method = "", key, typed = ""] = match;
  const unit = parsed(file);
  const nameStart = from + (match.indices?.[1]?.[0] ?? 0);
  const call = typedFileOf(unit)
    .callsAt(offset)
    .find(({ expr }) => expr.kind === "call" && expr.nameSpan.start === nameStart);
  const imported = SCHEMAS_BY_IMPORT.find((schema) =>
    unit.facts.imports.some(({ path }) => path[1] === "apache" && path[2] === schema),
  );
  const candidates =
    call && call.receiver.kind !== "unknown"
      ? [settingsClassOf(call.receiver)]
      : SETTINGS_CLASSES.filter(({ schema }) => schema === imported);
  const holder = candidates.find((each) => setterNamed(each, method)?.kind === "pair");
  if (!holder) return undefined;
  const rest = /^[^"\r\n]*(?=")|^[\w.-]*/.exec(text.slice(offset, offset + 500))?.[0] ?? "";
  const span = { start: offset - typed.length, end: offset + rest.length };
  return { ...IN_CODE, schema: holder.schema, span, key };
}

/** Returns the quote and the brackets that are open at the end of `text`, innermost last. */
function openAtEnd(text: string): string[] {
  const open: string[] = [];
  for (const [token] of text.matchAll(
    /#.*|("""|''')[^]*?(?:\1|$)|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|["'][^\n]*|[()[\]{}]/g,
  )) {
    if (/^["']/.test(open.at(-1) ?? "")) open.pop();
    if ("([{".includes(token)) open.push(token);
    else if (")]}".includes(token)) open.pop();
    else if (/^(["'])(?:(?!\1).)*$/.test(token)) open.push(token.charAt(0));
  }
  return open;
}

/**
 * Cuts the text at the cursor and closes all that is open, once as if the cursor were in a value
 * and once as if it were in a key.
 */
function inPython(file: SourceFile, offset: number): CompletionContext | undefined {
  const before = file.text.slice(0, offset);
  const [quote = "", ...brackets] = openAtEnd(before).reverse();
  if (!/["']/.test(quote)) return undefined;
  const closers = brackets.map((bracket) => ")]}".charAt("([{".indexOf(bracket))).join("");
  const rest = file.text.slice(offset, lineEnd(file.text, offset));
  const end = offset + (rest.includes(quote) ? rest.indexOf(quote) : rest.search(/[^\w.-]|$/));
  const isTyped = (expr: Expr | undefined): expr is Expr =>
    expr?.kind === "literal" && expr.type === "string" && contains(expr, offset);
  for (const filler of ["", brackets[0] === "{" ? ": 0" : ", 0"]) {
    const typed = typedFileOf(parsedPython(file, `${before}${quote}${filler}${closers}\n`));
    const reader = new PairReader(typed, () => undefined);
    for (const { settingsClass, calls } of draftsOf(typed)) {
      const contextIn = (string: Expr): CompletionContext => ({
        ...IN_CODE,
        schema: settingsClass.schema,
        span: { start: contentSpan(typed.unit.text, string).start, end },
      });
      for (const { key, keyExpr, valueExpr } of calls.flatMap((call) => reader.pairsOf(call))) {
        if (isTyped(keyExpr)) return contextIn(keyExpr);
        if (isTyped(valueExpr))
          return key === undefined ? undefined : { ...contextIn(valueExpr), key };
      }
    }
  }
  return undefined;
}
