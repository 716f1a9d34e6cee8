// Finds passwords, tokens and keys in a text by the names that they are given, so that no output
// repeats them.
import type { Span } from "./text";

export const MASK = "***";

/**
 * How a text sets its values apart:
 * - `code`: only a string literal holds one;
 * - `line`: a value may be a bare word, as in a script, a log or a message;
 * - `settings`: a key that starts a line has the rest of the line for its value.
 */
export type Notation = "code" | "line" | "settings";

const SECRET_WORDS = new RegExp(
  [
    "pas+(?:wo?r?d|phrase)",
    "\\b(?:secret|token|credentials?|pwd|jaas|sas|authorization)\\b",
    "\\bpass$",
    "(?:access|account|api|app|auth|client|encryption|license|master|private|secret|shared|signing) ?key\\b",
    "\\b(?:connection string|user info)\\b",
  ].join("|"),
);

/**
 * A name that ends in one of these words says where a secret is or how it is used, and does not
 * hold it.
 */
const ABOUT_A_SECRET = new RegExp(
  `\\b(?:${[
    "enabled?|disabled?|required|mode|type|class|impl|factory|providers?|filter|regex|pattern|format|algorithm|method",
    "file|filename|path|dir|location|url|uri|endpoint|host|port|names?|ref|arn|scope|kind|env|prefix|field|column",
    "interval|timeout|period|ratio|backoff|lifetime|validity|ttl|time|wait|ms|sec|secs|seconds|minutes",
    "length|size|count|limit|attempts|retries|threads|version|ip",
  ].join("|")})$`,
);

export function isSecretName(name: string): boolean {
  const words = name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[\W_]+/g, " ")
    .trim()
    .toLowerCase();
  return SECRET_WORDS.test(words) && !ABOUT_A_SECRET.test(words);
}

/** A switch, or a reference to a variable or a template, gives nothing away. */
export function revealsNothing(value: string): boolean {
  return /^(?:|true|false|null|\*+|%s|\$\w+|\$\{[\w.:]+\}|\$\([^()]*\)|\$?\{\{[^{}]*\}\})$/i.test(
    value.trim(),
  );
}

/**
 * Secrets that need no name: the password in a URL, a signature in its query, a bearer token and an
 * AWS access key.
 */
const SELF_EVIDENT =
  /:\/\/[^\s/@:]*:([^\s/]*)@|[?&]sig=([^\s&"']+)|\bBearer +([\w.~+/=-]{8,})|\b(A[KS]IA[A-Z\d]{16})\b/dg;

const NAME =
  /(?<![\w.-])[\w.-]*?(?:pas[sw]|pwd|secret|token|key|credential|jaas|sas|auth|connection|user)[\w.-]*/gi;

const QUOTE = String.raw`\\?["'\x60]`;
const sticky = (source: string): RegExp => new RegExp(source, "iy");
/**
 * `name: KEY` and then `value: ...`, as in a container's environment, in JSON and in XML
 * attributes.
 */
const VALUE_FIELD = sticky(
  String.raw`(?:${QUOTE})?,?\s+(?:${QUOTE})?value(?:${QUOTE})?[ \t]*[:=][ \t]*`,
);
const TYPED_ASSIGNMENT = sticky(String.raw`[ \t]*:[ \t]*(?:String|str)[ \t]*=\s*`);
const ASSIGNMENT = sticky(
  String.raw`(?:${QUOTE})?\]?[ \t]*(?:->|=>|:=|=(?!=)|:)[ \t]*(?:\r?\n\s*(?=["']))?`,
);
/** The next argument of a call, or the only one of a setter. */
const ARGUMENT = sticky(String.raw`(?:${QUOTE}\s*,|\()\s*(?=[a-z]{0,2}["'])`);
const BLANKS = sticky(String.raw`[ \t]+(?![ \t]|--)`);
const OPENING_QUOTE = sticky(String.raw`[a-z]{0,2}?("""|'''|${QUOTE})`);
const WORD = sticky(String.raw`(?:\$\([^()\r\n]*\)|\{\{[^{}\r\n]*\}\}|[^\s"'\x60<&;])*`);
const REST_OF_LINE = sticky(String.raw`[^\r\n]*(?:(?<=\\)\r?\n[^\r\n]*)*`);

/** How far back a name's own line is looked at. */
const MAX_LOOKBACK = 500;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function extent(pattern: RegExp, text: string, start: number): Span {
  return { start, end: start + (matchAt(pattern, text, start)?.[0].trimEnd().length ?? 0) };
}

/** The inside of the quoted string at an offset. One that is never closed ends with its line. */
function quotedAt(text: string, offset: number): Span | undefined {
  const opening = matchAt(OPENING_QUOTE, text, offset);
  const quote = opening?.[1];
  if (!opening || !quote) return undefined;
  const start = offset + opening[0].length;
  const isMultiline = quote.length === 3;
  let end = start;
  while (
    end < text.length &&
    !text.startsWith(quote, end) &&
    (isMultiline || !"\r\n".includes(text.charAt(end)))
  ) {
    end += text[end] === "\\" ? 2 : 1;
  }
  return { start, end: Math.min(end, text.length) };
}

/** The lines of a YAML block scalar, which are those that are indented further than its key. */
function blockAfter(text: string, offset: number, indent: number): Span {
  return extent(
    sticky(String.raw`(?:\r?\n(?: {${indent + 1}}[^\r\n]*|[ \t]*(?=\r?\n)))*`),
    text,
    offset,
  );
}

function bareValueAt(text: string, offset: number, takesLine: boolean, indent: number): Span {
  if (!takesLine) return extent(WORD, text, offset);
  const line = extent(REST_OF_LINE, text, offset);
  return /^[|>][-+\d]*$/.test(text.slice(line.start, line.end))
    ? blockAfter(text, line.end, indent)
    : line;
}

/** Returns the span of the value that follows a name. */
function valueAfter(text: string, name: Span, notation: Notation): Span | undefined {
  const before = text
    .slice(Math.max(0, name.start - MAX_LOOKBACK), name.start)
    .replace(/^[^]*[\r\n]/, "");
  const startsLine = notation === "settings" && /^[\s#-]*(?:(?:ENV|ARG) +)?$/.test(before);
  const takesBlanks = startsLine || (notation !== "code" && text.startsWith("--", name.start));
  const separator = [
    VALUE_FIELD,
    TYPED_ASSIGNMENT,
    ASSIGNMENT,
    ARGUMENT,
    ...(takesBlanks ? [BLANKS] : []),
  ]
    .map((pattern) => matchAt(pattern, text, name.end)?.[0])
    .find((match) => match !== undefined);
  if (separator === undefined) return undefined;
  const offset = name.end + separator.length;
  const isInString = [/(?<!\\)"/g, /(?<!\\)'/g].some(
    (quote) => (before.match(quote)?.length ?? 0) % 2 === 1,
  );
  const isGlued = separator === "=" && isInString;
  // In `"password=" + password`, the quote ends the string that holds the name.
  if (isGlued && matchAt(sticky(String.raw`["']\s*[+,)]`), text, offset)) return undefined;
  const quoted = quotedAt(text, offset);
  if (quoted || (notation === "code" && !isGlued)) return quoted;
  const takesLine = startsLine || (notation === "settings" && separator.includes("\n"));
  return bareValueAt(text, offset, takesLine, before.length);
}

/**
 * The values of a Hadoop file's `<property>` elements, whose name and value come in either order.
 */
function* xmlValues(text: string): Iterable<Span> {
  if (!text.includes("<name>")) return;
  let offset = 0;
  for (const property of text.split(/(?=<property\b)/)) {
    const isSecret = isSecretName(/<name>([^<]*)/.exec(property)?.[1] ?? "");
    const value = isSecret
      ? /<value>([^]*?)(?:<\/value>|$)/d.exec(property)?.indices?.[1]
      : undefined;
    if (value) yield { start: offset + value[0], end: offset + value[1] };
    offset += property.length;
  }
}

/** The places of the secrets in a text. They may overlap. */
export function secretSpans(text: string, notation: Notation): Span[] {
  const spans = [...xmlValues(text)];
  let covered = 0;
  for (const { 0: name, index } of text.matchAll(NAME)) {
    if (index < covered || !isSecretName(name)) continue;
    const value = valueAfter(text, { start: index, end: index + name.length }, notation);
    if (value) spans.push(value);
    covered = value?.end ?? covered;
  }
  for (const { indices } of text.matchAll(SELF_EVIDENT)) {
    const [start, end] = indices?.slice(1).find(Boolean) ?? [];
    if (start !== undefined && end !== undefined) spans.push({ start, end });
  }
  return spans.filter(({ start, end }) => !revealsNothing(text.slice(start, end)));
}

/**
 * Puts an asterisk in place of each character in the spans but line breaks, so that every position
 * stays.
 */
export function starred(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(start, result.length);
    result += text.slice(result.length, from) + text.slice(from, end).replace(/[^\r\n]/g, "*");
  }
  return result + text.slice(result.length);
}

/** Puts `MASK` in place of each secret, which hides its length too. */
export function masked(text: string, notation: Notation): string {
  const spans = secretSpans(text, notation).sort((a, b) => a.start - b.start);
  let [result, offset] = ["", 0];
  for (const { start, end } of spans) {
    if (start >= offset) result += text.slice(offset, start) + MASK;
    offset = Math.max(offset, end);
  }
  return result + text.slice(offset);
}
