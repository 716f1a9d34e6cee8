// All tokens of a Scala text, with their brackets paired and their lines marked. The lexer supplies
// the strings and comments, and a string is one token with all that is interpolated in it.
import { once } from "../../base/memo";
import { isAscii, type Span, wordSet } from "../../base/text";
import type { Tokens } from "../tokens";
import { xmlLiteralAt } from "./xml";

export interface Token extends Span {
  /** The arrows `⇒` and `←` are given in ASCII, and a string as one quote. */
  readonly text: string;
  readonly kind: "word" | "operator" | "literal" | "xml" | "punctuation";
  readonly startsLine: boolean;
  /** The number of blanks that its line starts with. */
  readonly indent: number;
  readonly followsComment: boolean;
  readonly previous: Token | undefined;
  next: Token | undefined;
  /** The innermost bracket that is open around it. */
  readonly parent: Token | undefined;
  /** For a bracket, the other one of its pair. */
  partner: Token | undefined;
}

export interface Scan {
  readonly tokens: readonly Token[];
  /** Every bracket has a partner, and every string is closed. */
  readonly isBalanced: boolean;
}

/** The arguments are what a text may have beyond ASCII, as parts of character classes. */
function patternsWith(letters: string, starters: string, digits: string, symbols: string) {
  const symbol = String.raw`(?:[-!#%&*+\\:<=>?@^|~${symbols}]|/(?![/*]))`;
  const part = String.raw`[\w$${letters}${digits}]`;
  return {
    word: new RegExp(
      String.raw`[A-Za-z$_${letters}${starters}]${part}*(?:(?<=${part}_)${symbol}+)?|\x60[^\x60\r\n]+\x60`,
      "uy",
    ),
    operator: new RegExp(`${symbol}+`, "uy"),
    literal: /\.?\d(?:[eE][+-]\d|\w|\.\d)*|'(?:\\(?:u+[\da-fA-F]{4}|[0-7]{1,3}|.)|[^\\\r\n])'/y,
  };
}

type Patterns = ReturnType<typeof patternsWith>;

/** Unicode's classes take long to compile, and few texts need them. */
const ASCII = patternsWith("", "", "", "");
const unicode = once(() => patternsWith("\\p{L}", "\\p{Nl}", "\\p{N}", "\\p{Sm}\\p{So}"));

const PUNCTUATION = "(){}[],;";
const ARROWS = new Map([
  ["⇒", "=>"],
  ["←", "<-"],
]);
const OPENERS = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);
const [SPACE, LINE_FEED, BYTE_ORDER_MARK] = [32, 10, 0xfeff];

function tokenAt(
  text: string,
  start: number,
  patterns: Patterns,
): { kind: Token["kind"]; end: number } {
  const xml = text.charAt(start) === "<" ? xmlLiteralAt(text, start) : undefined;
  if (xml) return { kind: "xml", end: xml.end };
  if (!PUNCTUATION.includes(text.charAt(start))) {
    const { word, operator, literal } = patterns;
    word.lastIndex = operator.lastIndex = literal.lastIndex = start;
    if (word.test(text)) return { kind: "word", end: word.lastIndex };
    if (operator.test(text)) return { kind: "operator", end: operator.lastIndex };
    if (literal.test(text)) return { kind: "literal", end: literal.lastIndex };
  }
  return { kind: "punctuation", end: start + 1 };
}

function endsByStart(spans: readonly Span[]): Map<number, number> {
  return new Map(spans.map(({ start, end }) => [start, end]));
}

export function scan(lexed: Tokens): Scan {
  const { text } = lexed;
  const [strings, comments] = [endsByStart(lexed.strings()), endsByStart(lexed.comments())];
  const patterns = isAscii(text) ? ASCII : unicode();
  const tokens: Token[] = [];
  let previous: Token | undefined;
  let parent: Token | undefined;
  let [startsLine, followsComment, inMargin, isBalanced] = [true, false, true, true];
  let indent = 0;
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    if (code <= SPACE || code === BYTE_ORDER_MARK) {
      if (code === LINE_FEED) {
        startsLine = inMargin = true;
        indent = 0;
      } else if (inMargin && code !== BYTE_ORDER_MARK) indent++;
      at++;
      continue;
    }
    inMargin = false;
    const first = text.charAt(at);
    const commentEnd = first === "/" ? comments.get(at) : undefined;
    if (commentEnd !== undefined) {
      startsLine ||= text.slice(at, commentEnd).includes("\n");
      [at, followsComment] = [commentEnd, true];
      continue;
    }
    const stringEnd = first === '"' ? strings.get(at) : undefined;
    const { kind, end } =
      stringEnd === undefined
        ? tokenAt(text, at, patterns)
        : { kind: "literal" as const, end: stringEnd };
    const written = first === '"' ? first : text.slice(at, end);
    const opener = kind === "punctuation" ? OPENERS.get(written) : undefined;
    const partner = opener !== undefined && opener === parent?.text ? parent : undefined;
    if (partner) parent = partner.parent;
    else if (opener !== undefined || (first === '"' && stringEnd === undefined)) isBalanced = false;
    const token: Token = {
      text: (kind === "operator" ? ARROWS.get(written) : undefined) ?? written,
      kind,
      start: at,
      end,
      startsLine,
      indent,
      followsComment,
      previous,
      next: undefined,
      parent,
      partner,
    };
    if (partner) partner.partner = token;
    if (previous) previous.next = token;
    if (isOpener(token)) parent = token;
    tokens.push(token);
    previous = token;
    at = end;
    startsLine = followsComment = false;
  }
  return { tokens, isBalanced: isBalanced && !parent };
}

export function isOpener({ text }: Token): boolean {
  return text === "(" || text === "{" || text === "[";
}

/** Returns the next token inside the same brackets. A pair of brackets is passed as a whole. */
export function nextSibling(token: Token): Token | undefined {
  const next = (isOpener(token) ? token.partner : token)?.next;
  return next?.parent === token.parent ? next : undefined;
}

/** Returns the token before, inside the same brackets. A pair of brackets counts as its opener. */
export function previousSibling({ previous, parent }: Token): Token | undefined {
  return previous === parent ? undefined : (previous?.partner ?? previous);
}

const NEVER_FIRST = wordSet(
  "catch else extends finally forSome match with yield , . ; : = => <- <: <% >: # [ ) ] }",
);
const NEVER_LAST = wordSet(
  "abstract case catch class def do else extends final finally for forSome if implicit import " +
    "lazy match new object override package private protected sealed throw trait try val var " +
    "while with yield , . ; : = => <- <: <% >: # @ ( [ {",
);

/** Tells whether the line break before a token may separate two statements (SLS 1.2). */
export function followsSeparator({ startsLine, text, previous, parent }: Token): boolean {
  const allowsSeparators = !parent || parent.text === "{";
  if (!startsLine || !previous || !allowsSeparators) return false;
  return !NEVER_FIRST.has(text) && !NEVER_LAST.has(previous.text);
}

const TEMPLATE_KEYWORDS = wordSet("class trait object enum new package given");
const HEADER_PUNCTUATION = wordSet("( [ . , @ #");
const NEVER_IN_HEADER = wordSet("def val var if else match try catch finally yield for while do");

/** Tells whether a brace opens the members of a class, and not a block. */
export function opensTemplate(brace: Token): boolean {
  for (let token = previousSibling(brace); token; token = previousSibling(token)) {
    if (TEMPLATE_KEYWORDS.has(token.text)) return token.previous?.text !== ".";
    const fitsHeader =
      token.kind === "word" ? !NEVER_IN_HEADER.has(token.text) : HEADER_PUNCTUATION.has(token.text);
    const startsArgument = token.text === "," && token.parent?.text === "(";
    if (!fitsHeader || startsArgument || (followsSeparator(token) && token.text !== "("))
      return false;
  }
  return false;
}
