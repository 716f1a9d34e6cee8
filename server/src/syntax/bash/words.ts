// The words of one command, as the shell hands them over. The grammar is of no use here: it takes
// `\ ` for a blank.
import type { Span } from "../../base/text";
import { HOLE } from "../../documents/templates";

/** Stands for the result of an expansion that is not known. */
export const UNKNOWN = "\0";

export type Quote = "" | "'" | '"';

/** Where one character of a word comes from. */
export interface WordOrigin extends Span {
  readonly quote: Quote;
  /** The variable or the array that an unknown character stands for. */
  readonly variable?: string | undefined;
}

export interface Word extends Span {
  readonly text: string;
  /** One for each character of `text`. */
  readonly origins: readonly WordOrigin[];
  /** It may turn into several words, or none. */
  readonly splits: boolean;
  /** The name of the variable or the array that is the whole word, where its value is not known. */
  readonly variable?: string | undefined;
  /** It is a part of a string that is split at its blanks, so no edit can bring a blank into it. */
  readonly isCutOut?: boolean;
  /** It is written in an assignment, and comes to its command through a variable. */
  readonly held?: {
    readonly isConditional: boolean;
    /** The variable has other uses too. */
    readonly isShared: boolean;
    readonly mayHoldMore: boolean;
  };
}

/**
 * A line that looks continued, and is not. The span runs from the backslash to the end of the last
 * line at fault.
 */
export interface BrokenContinuation extends Span {
  readonly cause: "blank" | "comment" | "comment-line" | "carriage-return";
}

export interface Command {
  /** As they are meant: reading goes on past a break. */
  readonly words: readonly Word[];
  readonly breaks: readonly BrokenContinuation[];
  readonly redirections: readonly { readonly operator: string; readonly target: Word }[];
  readonly end: number;
}

/** The value of a variable, where it is known. */
export type ShellVariables = (name: string) => string | undefined;

const ENDS_WORD = /[ \t\r\n;&|<>()]/;
const REDIRECTION = /(?:\d?(?:<<<|<<-?|>>|[<>]&?)|&>>?)[ \t]*/y;
const CONTINUATION = /\\([ \t]*)(#[^\r\n]*)?(?=\r?\n)/y;
const COMMENT_LINES = /(?:\r?\n[ \t]*#[^\r\n]*)+/y;
const NEXT_LINE = /\r?\n([ \t]*)(\S)/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\}|[\d@*#?$!-])/y;
const WHOLE_VARIABLE = /^\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?:\[[@*]\](?:\+.*)?|:?-)?\})$/;
const CLOSERS: Record<string, string> = { "(": ")", "{": "}" };

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The end of the `$(...)`, `${...}`, `$'...'` or backquoted text at `start`. */
function expansionEnd(text: string, start: number): number {
  const opener = text.charAt(text[start] === "$" ? start + 1 : start);
  const awaited = [CLOSERS[opener] ?? opener];
  let at = text.indexOf(opener, start) + 1;
  for (; at < text.length && awaited.length > 0; at++) {
    const [char, top] = [text.charAt(at), awaited.at(-1)];
    if (char === top) awaited.pop();
    else if (char === "\\" && top !== "'") at++;
    else if (top === ")" || top === "}") {
      if (char === "'" || char === '"' || CLOSERS[char] === top)
        awaited.push(CLOSERS[char] ?? char);
    }
  }
  return Math.min(at, text.length);
}

function expansionAt(
  text: string,
  at: number,
  quote: Quote,
): { end: number; name?: string } | undefined {
  if (quote === "'") return undefined;
  const variable = matchAt(VARIABLE, text, at);
  if (variable) return { end: at + variable[0].length, name: variable[1] ?? variable[2] };
  const opens = (quote ? /^(?:`|\$[({])/ : /^(?:`|\$[({'])/).test(text.slice(at, at + 2));
  return opens ? { end: expansionEnd(text, at) } : undefined;
}

export function readWord(text: string, start: number, variables: ShellVariables): Word {
  const origins: WordOrigin[] = [];
  let [at, result, splits] = [start, "", false];
  let quote: Quote = "";
  const take = (chars: string, end: number, variable?: string): void => {
    result += chars;
    for (let i = 0; i < chars.length; i++) origins.push({ start: at, end, quote, variable });
    at = end;
  };
  while (at < text.length && (quote || !ENDS_WORD.test(text.charAt(at)))) {
    const char = text.charAt(at);
    const expansion = char === "$" || char === "`" ? expansionAt(text, at, quote) : undefined;
    if (expansion) {
      const written = text.slice(at, expansion.end);
      const value = expansion.name === undefined ? undefined : variables(expansion.name);
      const known = /^`\s*#/.test(written)
        ? ""
        : !quote && /\s/.test(value ?? "")
          ? undefined
          : value;
      splits ||= known === undefined && (!quote || written.includes("@"));
      const [, plain, braced] = known === undefined ? (WHOLE_VARIABLE.exec(written) ?? []) : [];
      take(known ?? UNKNOWN, expansion.end, plain ?? braced);
    } else if (char === "\\" && quote !== "'") {
      const [next, continued] = [text.charAt(at + 1), matchAt(CONTINUATION, text, at)];
      if (next === "\n") at += 2;
      else if (continued && !quote && (continued[1] || !continued[2])) break;
      else if (text.startsWith("\r\n", at + 1)) at += 3;
      else if (quote && !'$`"\\'.includes(next)) take(char, at + 1);
      else take(next, Math.min(at + 2, text.length));
    } else if (char === quote) [quote, at] = ["", at + 1];
    else if (!quote && (char === "'" || char === '"')) [quote, at] = [char, at + 1];
    else if (char === HOLE) {
      splits ||= !quote;
      take(UNKNOWN, at + 1);
    } else
      take(!quote && (char === "{" || (char === "~" && at === start)) ? UNKNOWN : char, at + 1);
  }
  return {
    start,
    end: text.endsWith("\\\n", at) && at - 2 > start ? at - 2 : at,
    text: result,
    origins,
    splits,
    variable: origins.length === 1 ? origins[0]?.variable : undefined,
  };
}

/**
 * The backslash at `start`, if it is meant to continue the line: where reading goes on, and what is
 * wrong.
 */
function continuationAt(
  text: string,
  start: number,
  column: number,
): { next: number; fault?: BrokenContinuation } | undefined {
  const match = matchAt(CONTINUATION, text, start);
  if (!match) return undefined;
  const lineEnd = start + match[0].length;
  const end = lineEnd + (matchAt(COMMENT_LINES, text, lineEnd)?.[0].length ?? 0);
  const following = matchAt(NEXT_LINE, text, end);
  const goesOn =
    following && (end === lineEnd || following[2] === "-" || (following[1] ?? "").length > column);
  if (!goesOn) return { next: end };
  const next = end + following[0].length - 1;
  if (match[2]) return { next, fault: { start, end, cause: "comment" } };
  if (end > lineEnd) return { next, fault: { start, end, cause: "comment-line" } };
  if (match[1]) return { next, fault: { start, end, cause: "blank" } };
  return text[end] === "\r" ? { next, fault: { start, end, cause: "carriage-return" } } : { next };
}

/** The command that starts at `start`. */
export function readCommand(text: string, start: number, variables: ShellVariables): Command {
  const words: Word[] = [];
  const breaks: BrokenContinuation[] = [];
  const redirections: { operator: string; target: Word }[] = [];
  const column = text.slice(text.lastIndexOf("\n", start) + 1, start + 1).search(/[^ \t]/);
  let at = start;
  for (;;) {
    while (text[at] === " " || text[at] === "\t") at++;
    const continuation = continuationAt(text, at, column);
    const redirection = matchAt(REDIRECTION, text, at);
    if (continuation) {
      if (continuation.fault) breaks.push(continuation.fault);
      at = continuation.next;
    } else if (redirection) {
      const target = readWord(text, at + redirection[0].length, variables);
      redirections.push({ operator: redirection[0].trim(), target });
      at = target.end;
    } else if (at >= text.length || text[at] === "#" || ENDS_WORD.test(text.charAt(at)))
      return { words, breaks, redirections, end: at };
    else {
      const word = readWord(text, at, variables);
      if (word.text !== "" || /^["']/.test(text.charAt(at))) words.push(word);
      at = word.end;
    }
  }
}

/** `value`, written for a place inside the given quotes. */
export function quoted(value: string, quote: Quote): string {
  if (quote === '"') return value.replace(/[$`"\\]/g, "\\$&");
  if (quote === "'") return value.replaceAll("'", "'\\''");
  return /^[\w.,:/=@%+-]*$/.test(value) ? value : `'${quoted(value, "'")}'`;
}

/** Returns a word that no shell reads, such as an item of a list. It starts at `start`. */
export function verbatimWord(written: string, start: number): Word {
  const text = written.replaceAll(HOLE, UNKNOWN);
  const origins = Array.from({ length: text.length }, (_, i): WordOrigin => ({
    start: start + i,
    end: start + i + 1,
    quote: "",
  }));
  return { start, end: start + text.length, text, origins, splits: /^\0+$/.test(text) };
}

export function sliceOfWord(word: Word, from: number, to: number): Word {
  const origins = word.origins.slice(from, to);
  const text = word.text.slice(from, to);
  const [start, end] = [origins[0]?.start ?? word.start, origins.at(-1)?.end ?? word.start];
  const variable = origins.length === 1 ? origins[0]?.variable : undefined;
  return { start, end, text, origins, variable, splits: /^\0+$/.test(text), isCutOut: true };
}

/** Cuts a string into the words that it is meant to be: quotes inside it keep a word together. */
export function splitAtBlanks(whole: Word): Word[] {
  return [...whole.text.matchAll(/(?:"[^"]*"|'[^']*'|\S)+/g)].map(({ index, 0: found }) => {
    const word = sliceOfWord(whole, index, index + found.length);
    const marked = found.replace(/(["'])(.*?)\1/gs, (_, __, inner: string) => `\x01${inner}\x01`);
    const origins = word.origins.filter((_, i) => marked[i] !== "\x01");
    return { ...word, text: marked.replaceAll("\x01", ""), origins };
  });
}
