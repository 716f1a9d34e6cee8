// The tokens of Flink SQL, and a cursor over them.
import type { Span } from "../../base/text";
import { hasHole } from "../../documents/templates";

/** The span takes in the quotes. */
export interface SqlToken extends Span {
  /** A `hole` is a part that a template or the code around the SQL fills in. */
  readonly kind: "word" | "string" | "backticked" | "double-quoted" | "sign" | "hole";
  /** Without quotes. */
  readonly text: string;
  /** A word in upper case, or a sign. It is empty for the other kinds. */
  readonly code: string;
  /** Its closing quote is missing. */
  readonly isUnclosed?: boolean;
}

/** The fields of format strings and templates that are still to be filled in. */
const FIELD = String.raw`[$#]?\{+[^{}'\r\n]{0,200}\}+|%(?:\d+\$|\(\w+\))?[sd]\b|\$\w+`;
const HAS_FIELD = new RegExp(`${FIELD}|<[\\w .-]+>`);
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>(?:--|(?<![:/\w])//)[^\r\n]*|/\*(?!\+)[^]*?(?:\*/|$))`,
    String.raw`(?<quote>['"\x60])(?<inner>(?:(?!\k<quote>)[^]|\k<quote>{2}){0,100000})(?<closing>\k<quote>)?`,
    String.raw`(?<word>(?:${FIELD}|[\p{L}\p{N}_\uE000]+)+)`,
    String.raw`/\*\+|\*/|\S`,
  ].join("|"),
  "gu",
);
const QUOTED = { "'": "string", "`": "backticked", '"': "double-quoted" } as const;

/** Tells whether some of a text is filled in later. */
export function isTemplated(text: string): boolean {
  return hasHole(text) || HAS_FIELD.test(text);
}

export function sqlTokensIn(sql: string): SqlToken[] {
  const tokens: SqlToken[] = [];
  for (const { index: start, 0: text, groups = {} } of sql.matchAll(TOKEN)) {
    const { comment, quote, inner = "", closing, word } = groups;
    const end = start + text.length;
    if (comment) continue;
    if (quote) {
      const kind = QUOTED[quote as keyof typeof QUOTED];
      const content = inner.replaceAll(quote + quote, quote);
      tokens.push({ kind, text: content, code: "", start, end, isUnclosed: !closing });
    } else if (word ? isTemplated(word) : /[{}$#@?\\]/.test(text)) {
      tokens.push({ kind: "hole", text, code: "", start, end });
    } else {
      tokens.push({ kind: word ? "word" : "sign", text, code: text.toUpperCase(), start, end });
    }
  }
  return tokens;
}

export function isName(token: SqlToken | undefined): token is SqlToken {
  return token?.kind === "word" || token?.kind === "backticked";
}

export function isHole(token: SqlToken | undefined): boolean {
  return token?.kind === "hole";
}

/** Returns the span of what stands between a token's quotes. */
export function innerSpan({ kind, start, end, isUnclosed }: SqlToken): Span {
  const isQuoted = kind === "string" || kind === "backticked" || kind === "double-quoted";
  return isQuoted ? { start: start + 1, end: isUnclosed ? end : end - 1 } : { start, end };
}

/** One item of a list, with the comma that follows it. */
export interface ListItem {
  readonly tokens: readonly SqlToken[];
  readonly comma: SqlToken | undefined;
}

export interface SqlList extends Span {
  readonly items: readonly ListItem[];
  readonly isClosed: boolean;
}

/** After these, `<` opens the arguments of a type. */
const GENERIC_TYPES = new Set(["ARRAY", "MAP", "MULTISET", "ROW", "STRUCT", "STRUCTURED", "LIST"]);

export class SqlCursor {
  constructor(
    readonly tokens: readonly SqlToken[],
    public at = 0,
  ) {}

  peek(ahead = 0): SqlToken | undefined {
    return this.tokens[this.at + ahead];
  }

  next(): SqlToken | undefined {
    return this.at < this.tokens.length ? this.tokens[this.at++] : undefined;
  }

  /** Where the last token that was taken ends. */
  get end(): number {
    return this.peek(-1)?.end ?? 0;
  }

  sees(...codes: string[]): boolean {
    return codes.every((code, i) => this.peek(i)?.code === code);
  }

  /** Passes over some words or signs, if all of them come next. */
  take(...codes: string[]): boolean {
    const isThere = this.sees(...codes);
    if (isThere) this.at += codes.length;
    return isThere;
  }

  /** Reads a dotted name. A part may be a hole. */
  path(): SqlToken[] {
    const parts: SqlToken[] = [];
    do {
      const part = isName(this.peek()) || isHole(this.peek()) ? this.next() : undefined;
      if (!part) break;
      parts.push(part);
    } while (this.take("."));
    return parts;
  }

  /** Reads a list in parentheses, or in the angle brackets of a type, if one comes next. */
  list(opening: "(" | "<" = "("): SqlList | undefined {
    const start = this.peek()?.start ?? 0;
    if (!this.take(opening)) return undefined;
    const closers = [opening === "(" ? ")" : ">"];
    const items: ListItem[] = [];
    let tokens: SqlToken[] = [];
    for (let token = this.next(); token; token = this.next()) {
      const { code } = token;
      if (code === "(" || code === "[") closers.push(code === "(" ? ")" : "]");
      else if (code === "<" && GENERIC_TYPES.has(tokens.at(-1)?.code ?? "")) closers.push(">");
      else if (code === closers.at(-1)) closers.pop();
      if (closers.length === 0) break;
      if (code === "," && closers.length === 1) {
        items.push({ tokens, comma: token });
        tokens = [];
      } else tokens.push(token);
    }
    items.push({ tokens, comma: undefined });
    return { start, end: this.end, items, isClosed: closers.length === 0 };
  }
}
