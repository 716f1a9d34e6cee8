// The only ways in which the analysis uses the text of code: to quote it, to compare it, and to
// list its identifiers.
import { memo } from "../base/memo";
import { locate, type Span, textIn } from "../base/text";
import type { Fragment } from "../documents/fragment";
import type { Expr } from "../syntax/facts";
import { lex } from "../syntax/lexer";
import { literalFragment } from "../syntax/string-literals";
import type { Unit } from "./symbols/symbols";

/** Returns the code in a span, without comments, and with `blank` for each run of white space. */
function compacted({ text, facts }: Unit, { start, end }: Span, blank: string): string {
  const code = text.slice(start, end);
  const tokens = lex(facts.language, code);
  const comments = tokens.comments().map((span) => ({ ...span, isKept: false }));
  const strings = tokens.strings().map((span) => ({ ...span, isKept: true }));
  let [result, pending, offset] = ["", "", 0];
  for (const part of [...comments, ...strings].sort((a, b) => a.start - b.start)) {
    if (part.start < offset) continue;
    pending += `${code.slice(offset, part.start)}${part.isKept ? "" : " "}`;
    if (part.isKept) {
      result += pending.replace(/\s+/g, blank) + code.slice(part.start, part.end);
      pending = "";
    }
    offset = part.end;
  }
  return (result + (pending + code.slice(offset)).replace(/\s+/g, blank)).trim();
}

/** Returns the code in a span as a message shows it: on one line, and without comments. */
export function quotedSource(unit: Unit, span: Span): string {
  return compacted(unit, span, " ");
}

/** Returns a text that is equal for two pieces of code which differ only in layout and comments. */
export function normalizedSource(unit: Unit, span: Span): string {
  return compacted(unit, span, "");
}

/** Returns the identifiers and keywords in a span, or else in the whole file. */
export function identifiersIn({ text, facts }: Unit, span?: Span): Set<string> {
  const tokens = lex(facts.language, text.slice(span?.start, span?.end));
  return new Set(Array.from({ length: tokens.count }, (_, at) => tokens.nameAt(at)));
}

/** Returns a string literal's value, with the place of each character. */
export function fragmentOfLiteral({ path, text, facts }: Unit, literal: Expr<"literal">): Fragment {
  const isPython = (facts.language as string) === "python";
  return literalFragment(locate(path, literal), textIn(text, literal), literal.value, isPython);
}

/** Returns a unit's tokens for a question that is no shortcut, and so always needs them. */
export const tokensIn = memo((unit: Unit) => unit.tokens ?? lex(unit.stub.language, unit.text));

/** Returns where the keyword of a Python argument is written, which its expression leaves out. */
export function keywordSpanOf(unit: Unit, value: Expr, keyword: string): Span | undefined {
  const from = Math.max(value.start - 500, 0);
  const before = unit.text.slice(from, value.start);
  const sign = /\s*=(?:[\s(\\]|#[^\r\n]*[\r\n])*$/.exec(before);
  const end = from + (sign?.index ?? 0);
  return sign && unit.text.endsWith(keyword, end)
    ? { start: end - keyword.length, end }
    : undefined;
}
