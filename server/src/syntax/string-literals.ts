// Maps the characters of a string literal's value back to the source. The parsers have decoded the
// value already, so this only lines the two up, and serves Java, Scala and Python alike.
import type { Location } from "../base/text";
import { Fragment, type Piece, type Quoting } from "../documents/fragment";

const QUOTED = /^([a-z]{0,2})("""|'''|"|')[^]*\2$/i;
const ESCAPE =
  /\\(?:(\r\n?|\n)|u+[\da-f]{4}|U[\da-f]{8}|x[\da-f]{2}|N\{[^}]*\}|[0-3][0-7]{2}|[0-7]{1,2}|[^])/iy;

/** These mean something in a literal, an interpolation or a format of at least one language. */
const SPECIAL = /["\\$%{}\r\n]/;

/** The quote is undefined for a part of an interpolated string, whose quotes lie outside it. */
function quotingOf(quote: string | undefined, isRaw: boolean, isPython: boolean): Quoting {
  const takesApostrophe = !isPython || quote?.startsWith('"');
  return {
    escape(text) {
      if (SPECIAL.test(text)) return undefined;
      if (takesApostrophe || !text.includes("'")) return text;
      return quote && !isRaw ? text.replaceAll("'", "\\'") : undefined;
    },
  };
}

/** Returns the pieces that spell `value`, or undefined if `source` does not spell it. */
function aligned(
  source: string,
  value: string,
  { file, start }: Pick<Location, "file" | "start">,
  quoting: Quoting,
  hasEscapes: boolean,
): Piece[] | undefined {
  const pieces: Piece[] = [];
  let [read, decoded] = [0, 0];
  const take = (kind: Piece["kind"], written: number, length: number): void => {
    const text = value.slice(decoded, decoded + length);
    pieces.push({ kind, text, file, start: start + read, end: start + read + written, quoting });
    read += written;
    decoded += length;
  };
  const isPlain = (ahead: number): boolean =>
    decoded + ahead < value.length &&
    source[read + ahead] === value[decoded + ahead] &&
    !(hasEscapes && source[read + ahead] === "\\");
  while (decoded < value.length) {
    let run = 0;
    while (isPlain(run)) run++;
    ESCAPE.lastIndex = read;
    const escape = run === 0 && hasEscapes ? ESCAPE.exec(source) : null;
    if (run > 0) take("plain", run, run);
    else if (escape?.[1]) read += escape[0].length;
    else if (escape) take("escape", escape[0].length, decodedLength(escape[0], value, decoded));
    else if (isDropped(source, read)) read++;
    else return undefined;
  }
  return pieces;
}

function decodedLength(escape: string, value: string, at: number): number {
  // Python keeps an escape that it does not know.
  if (escape !== "\\\\" && value.startsWith(escape, at)) return escape.length;
  return /^\\[UN]/.test(escape) && (value.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
}

/** A text block drops white space, and an interpolated string the second of `$$`, `{{` or `}}`. */
function isDropped(source: string, at: number): boolean {
  const character = source.charAt(at);
  return /\s/.test(character) || (/[${}]/.test(character) && source[at - 1] === character);
}

/** `source` is the code at `location`: a literal, or a part of an interpolated string. */
export function literalFragment(
  location: Location,
  source: string,
  value: string,
  isPython: boolean,
): Fragment {
  const align = (lead: number, trail: number, quote?: string): Piece[] | undefined => {
    const inner = source.slice(lead, source.length - trail);
    const isRaw = /^\w?r/i.test(source.slice(0, lead));
    const place = { file: location.file, start: location.start + lead };
    const quoting = quotingOf(quote, isRaw, isPython);
    return (
      aligned(inner, value, place, quoting, inner !== value) ??
      aligned(inner, value, place, quoting, false)
    );
  };
  const [, prefix = "", quote] = QUOTED.exec(source) ?? [];
  const inQuotes = quote ? align(prefix.length + quote.length, quote.length, quote) : undefined;
  return new Fragment(inQuotes ?? align(0, 0) ?? [{ kind: "escape", text: value, ...location }]);
}
