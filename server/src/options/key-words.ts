// The identifiers and the strings that can be a part of a key, in the order of a file's text.
import type { Span } from "../base/text";
import type { Tokens } from "../syntax/tokens";

/** One operand of a sum of strings: a literal's content, or the simple name of a constant. */
export interface Term {
  readonly kind: "text" | "constant";
  readonly value: string;
}

export interface KeyWord extends Term {
  /** The punctuation up to the next word, without white space and comments. */
  readonly after: string;
  readonly endsLine: boolean;
}

const PLAIN_STRING = /["'][\w.-]+["']/y;
const SPACE = 32;

/** A project has millions of words, so each is read only when it is asked for. */
export class KeyWords {
  /** The number of an identifier, or the span of a string. */
  private readonly items: (number | Span)[] = [];
  private readonly commentEnds: readonly number[];

  constructor(private readonly tokens: Tokens) {
    this.commentEnds = tokens.comments().map(({ end }) => end);
    const isPlain = ({ start, end }: Span): boolean => {
      PLAIN_STRING.lastIndex = start;
      return PLAIN_STRING.test(tokens.text) && PLAIN_STRING.lastIndex === end;
    };
    let next = 0;
    for (const span of tokens
      .strings()
      .filter(isPlain)
      .sort((a, b) => a.start - b.start)) {
      while (tokens.startOf(next) < span.start) this.items.push(next++);
      this.items.push(span);
    }
    while (next < tokens.count) this.items.push(next++);
  }

  at(position: number): KeyWord | undefined {
    const item = this.items[position];
    if (item === undefined) return undefined;
    const isName = typeof item === "number";
    const { tokens } = this;
    const value = isName ? tokens.nameAt(item) : tokens.text.slice(item.start + 1, item.end - 1);
    const end = isName ? tokens.startOf(item) + value.length : item.end;
    const gap = tokens.codeBetween(end, this.startOf(position + 1));
    const kind = isName ? "constant" : "text";
    return { kind, value, after: gap.replace(/\s+/g, ""), endsLine: /[\n;]/.test(gap) };
  }

  /**
   * Returns the positions of the identifiers that `sign` alone may follow, and whose first letter
   * is among `initials`, if those are given.
   */
  before(sign: string, initials?: string): number[] {
    const { text } = this.tokens;
    const { commentEnds } = this;
    const positions: number[] = [];
    let comment = 0;
    this.items.forEach((item, position) => {
      if (typeof item !== "number") return;
      const start = this.tokens.startOf(item);
      if (initials?.includes(text.charAt(start)) === false) return;
      const next = this.startOf(position + 1);
      let last = next - 1;
      while (text.charCodeAt(last) <= SPACE) last--;
      while ((commentEnds[comment] ?? Infinity) <= last) comment++;
      const endsInComment = (commentEnds[comment] ?? Infinity) <= next;
      if (text[last] === sign || endsInComment) positions.push(position);
    });
    return positions;
  }

  private startOf(position: number): number {
    const item = this.items[position] ?? this.tokens.count;
    return typeof item === "number" ? this.tokens.startOf(item) : item.start;
  }
}
