// The method bodies of a Scala file that can be left unparsed until one is asked for. A body whose
// end is in any doubt is not among them.
import { type Span, wordSet } from "../../base/text";
import { followsSeparator, isOpener, nextSibling, type Token } from "./scanner";

export interface SkippedBody extends Span {
  /** Where the method's `def` is. */
  readonly keyword: number;
  /** The indentation of the line of the `def`. */
  readonly indent: number;
  /** Where the `=` ends. For a procedure, which has none, that is where the body starts. */
  readonly afterHeader: number;
  readonly isProcedure: boolean;
}

export const STARTS_MEMBER = wordSet(
  "def val var type class trait object enum given extension import case @ " +
    "abstract final implicit inline lazy override private protected sealed",
);

/** Returns the `=` or the brace that ends a method's header, unless the method is abstract. */
function endOfHeader(keyword: Token): Token | undefined {
  let hasResultType = false;
  for (let token = nextSibling(keyword); token; token = nextSibling(token)) {
    if (token.text === "=") return token;
    if (token.text === "{") return hasResultType || token.startsLine ? undefined : token;
    if (token.text === ";" || (followsSeparator(token) && token.text !== "(")) return undefined;
    hasResultType ||= token.text === ":";
  }
  return undefined;
}

/** Tells whether a line of a body may as well be a statement of the class around it. */
function mayLeaveBody(token: Token, first: Token): boolean {
  if (first.startsLine) return token.startsLine && token.indent < first.indent;
  return token.text === ";" || followsSeparator(token);
}

/** Returns the last token of the body that starts at `first`. */
function endOfBody(keyword: Token, first: Token): Token | undefined {
  if (first.startsLine && first.indent <= keyword.indent) return undefined;
  for (let last = first; ;) {
    const next = nextSibling(last);
    const endsHere = !next || (followsSeparator(next) && next.indent <= keyword.indent);
    if (endsHere && next && !STARTS_MEMBER.has(next.text)) return undefined;
    if (endsHere) return isOpener(last) ? last.partner : last;
    if (mayLeaveBody(next, first)) return undefined;
    last = next;
  }
}

/** The imports of a file count wherever they stand, so they have to be parsed at once. */
function hasImport(first: Token, last: Token): boolean {
  for (let token: Token | undefined = first; token && token !== last; token = token.next)
    if (token.text === "import") return true;
  return false;
}

function bodyOf(keyword: Token): SkippedBody | undefined {
  const header = endOfHeader(keyword);
  const isProcedure = header?.text === "{";
  const first = isProcedure ? header : header && nextSibling(header);
  const last = isProcedure ? header.partner : first && endOfBody(keyword, first);
  if (!header || !first || !last || first === last || hasImport(first, last)) return undefined;
  return {
    start: first.start,
    end: last.end,
    keyword: keyword.start,
    indent: keyword.indent,
    afterHeader: isProcedure ? header.start : header.end,
    isProcedure,
  };
}

/** The brackets among `tokens` must be balanced. */
export function skippableBodies(tokens: readonly Token[]): SkippedBody[] {
  const bodies: SkippedBody[] = [];
  for (const token of tokens) {
    if (token.text !== "def" || token.start < (bodies.at(-1)?.end ?? 0)) continue;
    const body = (token.parent?.text ?? "{") === "{" ? bodyOf(token) : undefined;
    if (body) bodies.push(body);
  }
  return bodies;
}
