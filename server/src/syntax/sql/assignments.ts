// The SET and RESET statements of a SQL script.
import type { Span } from "../../base/text";

/** A key or a value. The span leaves out the quotes. */
export interface Operand extends Span {
  readonly text: string;
  readonly quote: string;
}

/** The span takes in the semicolon. */
export interface Assignment extends Span {
  readonly key: Operand;
  readonly value: Operand | undefined;
  readonly resets: boolean;
}

const COMMENT_OR_STRING = /--[^\r\n]*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?/g;
const QUOTED = /^(?:'((?:[^']|'')*)'?|`((?:[^`]|``)*)`?)$/;
const HEAD = /^(\s*)(set|reset)(?:\s+|(?='))('[^']*'?|`[^`]*`?|[^\s=]+)\s*(?:(=)\s*|$)/di;

function operandAt(written: string, start: number): Operand {
  const match = QUOTED.exec(written);
  const inner = match?.[1] ?? match?.[2];
  if (inner === undefined) return { start, end: start + written.length, text: written, quote: "" };
  const quote = written.charAt(0);
  return {
    start: start + 1,
    end: start + 1 + inner.length,
    text: inner.replaceAll(quote + quote, quote),
    quote,
  };
}

export function assignmentsIn(script: string): Assignment[] {
  const isComment = (token: string): boolean => /^[-/]/.test(token);
  const code = script.replace(COMMENT_OR_STRING, (token) =>
    isComment(token) ? " ".repeat(token.length) : token,
  );
  const outline = code.replace(COMMENT_OR_STRING, (token) => "_".repeat(token.length));
  return [...outline.matchAll(/[^;]+/g)].flatMap(({ index, 0: { length } }): Assignment[] => {
    const statement = code.slice(index, index + length).trimEnd();
    const head = HEAD.exec(statement);
    if (!head) return [];
    const [whole, margin = "", verb = "", key = "", equals] = head;
    const value = statement.slice(whole.length);
    // A bare value of several lines is a statement that still lacks its semicolon.
    const runsOn = !QUOTED.test(value) && /[\r\n]/.test(value);
    return [
      {
        start: index + margin.length,
        end: index + (code[index + length] === ";" ? length + 1 : statement.length),
        key: operandAt(key, index + (head.indices?.[3]?.[0] ?? 0)),
        value: equals && value && !runsOn ? operandAt(value, index + whole.length) : undefined,
        resets: verb.toLowerCase() === "reset",
      },
    ];
  });
}
