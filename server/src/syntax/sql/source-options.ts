// The `USING format OPTIONS (...)` clauses of Spark SQL.
import type { Span } from "../../base/text";
import type { Operand } from "./assignments";

export interface OptionItem {
  readonly key: Operand;
  /** It is absent where the value is an expression, or is still to be typed. */
  readonly value: Operand | undefined;
}

export interface OptionsClause extends Span {
  readonly format: string;
  readonly items: readonly OptionItem[];
}

const TOKEN =
  /--[^\r\n]*|\/\*[^]*?(?:\*\/|$)|'(?:[^'\\]|\\[^])*'?|"(?:[^"\\]|\\[^])*"?|`[^`]*`?|[\w.\uE000]+|\S/g;

function tokensIn(script: string): Operand[] {
  return [...script.matchAll(TOKEN)].flatMap(({ index, 0: written }) => {
    if (/^(?:--|\/\*)/.test(written)) return [];
    const quote = /^['"`]/.exec(written)?.[0] ?? "";
    const inner = written.slice(quote.length);
    const text = quote && inner.endsWith(quote) ? inner.slice(0, -1) : inner;
    const start = index + quote.length;
    return { start, end: start + text.length, text, quote };
  });
}

/** Reads the items that follow an opening parenthesis. */
function itemsFrom(tokens: readonly Operand[], first: number): OptionItem[] {
  const parts: Operand[][] = [[]];
  for (let at = first, depth = 0; depth >= 0; at++) {
    const token = tokens[at];
    const sign = token?.quote === "" ? token.text : "";
    if (!token || sign === ";" || /^options$/i.test(sign)) break;
    depth += Number(sign === "(") - Number(sign === ")");
    if (sign === "," && depth === 0) parts.push([]);
    else if (depth >= 0 && sign !== "=") parts.at(-1)?.push(token);
  }
  return parts.flatMap(([key, value, ...more]) => {
    const isLiteral =
      value && (/['"]/.test(value.quote) || /^(?:true|false|\d+)$/i.test(value.text));
    return key ? { key, value: isLiteral && more.length === 0 ? value : undefined } : [];
  });
}

export function optionsClausesIn(script: string): OptionsClause[] {
  const tokens = tokensIn(script);
  const clauses: OptionsClause[] = [];
  let format: string | undefined;
  tokens.forEach(({ text, quote, start, end }, at) => {
    const word = quote === "" ? text.toLowerCase() : "";
    const next = tokens[at + 1]?.text;
    if (word === "using") format = next;
    else if (word === ";" || word === "create" || word === "select") format = undefined;
    if (word !== "options" || next !== "(" || format === undefined) return;
    const items = itemsFrom(tokens, at + 2);
    const last = items.at(-1);
    clauses.push({ format, items, start, end: (last?.value ?? last?.key)?.end ?? end });
  });
  return clauses;
}
