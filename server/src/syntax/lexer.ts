// Tells the code of a Java, Scala or Python file from its comments and strings, in one quick pass.
// In damaged code it errs toward seeing identifiers: a quote or a comment that is never closed
// counts as punctuation.
import { HASH_START, hashStep, Tokens } from "./tokens";

export type JvmLanguage = "java" | "scala";
export type Language = JvmLanguage | "python";

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, APOSTROPHE, BACKSLASH, SLASH] = [code('"'), code("'"), code("\\"), code("/")];
const [STAR, HASH, DOLLAR, BACKTICK] = [code("*"), code("#"), code("$"), code("`")];
const [OPEN_BRACE, CLOSE_BRACE, LF, CR] = [code("{"), code("}"), code("\n"), code("\r")];
const NINE = code("9");
const BYTE_ORDER_MARK = 0xfeff;

const WORD_CHARACTERS = Uint8Array.from({ length: 128 }, (_, each) =>
  Number(/[\w$]/.test(String.fromCharCode(each))),
);

function isWordCharacter(character: number): boolean {
  return character < 128
    ? WORD_CHARACTERS[character] === 1
    : character > 0 && character !== BYTE_ORDER_MARK;
}

/** Strings that are nested deeper than this in each other's interpolations count as plain ones. */
const MAX_NESTING = 20;

const CHARACTER_LITERAL = /'(?:\\(?:u+[\da-fA-F]{4}|[0-7]{1,3}|.)|[^'\\\r\n])'/y;
const QUOTED_NAME = /`[^`\r\n]*`/y;
const LINE_END = /[\r\n]|$/g;
const COMMENT_MARK = /\/\*|\*\//g;
const FORMAT_PREFIX = /^(?:r?[ft]|[ft]r)$/i;

/** A list of integers that is kept from file to file, since growing one costs as much as lexing. */
class Scratch {
  length = 0;
  private items = new Int32Array(1024);

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }

  last(): number | undefined {
    return this.items[this.length - 1];
  }

  copy(): Int32Array {
    return this.items.slice(0, this.length);
  }
}

const [HASHES, STARTS] = [new Scratch(), new Scratch()];

class Lexer {
  private readonly strings: number[] = [];
  private readonly comments: number[] = [];
  /** For each opener that was never closed, where the search ended. It is not repeated. */
  private readonly unclosedUntil = new Map<string, number>();

  constructor(
    private readonly language: Language,
    private readonly text: string,
  ) {}

  run(): Tokens {
    HASHES.length = STARTS.length = 0;
    this.code(0, 0);
    const [strings, comments] = [new Int32Array(this.strings), new Int32Array(this.comments)];
    return new Tokens(this.text, HASHES.copy(), STARTS.copy(), strings, comments);
  }

  /** Reads to the end of the text or, inside an interpolation, to its closing brace. */
  private code(start: number, nesting: number): number {
    const { text } = this;
    const isPython = this.language === "python";
    let braces = 0;
    let at = start;
    while (at < text.length) {
      const character = text.charCodeAt(at);
      if (character <= 32) at++;
      else if (isWordCharacter(character)) at = this.word(at, true);
      else if (character === QUOTE) at = this.string(at, nesting);
      else if (character === APOSTROPHE)
        at = isPython ? this.string(at, nesting) : this.skip(CHARACTER_LITERAL, at);
      else if (character === SLASH && !isPython) at = this.slash(at);
      else if (character === HASH && isPython && nesting === 0) at = this.lineComment(at);
      else if (character === BACKTICK) at = this.quotedName(at);
      else if (character === CLOSE_BRACE && nesting > 0 && braces-- === 0) return at + 1;
      else {
        if (character === OPEN_BRACE) braces++;
        at++;
      }
    }
    return at;
  }

  private word(start: number, takesDollar: boolean): number {
    const { text } = this;
    const first = text.charCodeAt(start);
    let hash = hashStep(HASH_START, first);
    let end = start + 1;
    for (; end < text.length; end++) {
      const character = text.charCodeAt(end);
      if (!isWordCharacter(character) || (character === DOLLAR && !takesDollar)) break;
      hash = hashStep(hash, character);
    }
    const isNumber = first <= NINE && first !== DOLLAR;
    if (!isNumber) {
      HASHES.push(hash);
      STARTS.push(start);
    }
    return end;
  }

  private skip(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(this.text) ? pattern.lastIndex : start + 1;
  }

  /** A name in backticks may hold quotes and slashes. */
  private quotedName(start: number): number {
    const end = this.skip(QUOTED_NAME, start);
    for (let at = start; at < end;) {
      at = isWordCharacter(this.text.charCodeAt(at)) ? this.word(at, true) : at + 1;
    }
    return end;
  }

  private lineComment(start: number): number {
    LINE_END.lastIndex = start;
    const end = LINE_END.exec(this.text)?.index ?? this.text.length;
    this.comments.push(start, end);
    return end;
  }

  private slash(start: number): number {
    const next = this.text.charCodeAt(start + 1);
    if (next === SLASH) return this.lineComment(start);
    if (next !== STAR || this.unclosedUntil.has("/*")) return start + 1;
    const end = this.blockCommentEnd(start);
    if (end === undefined) this.unclosedUntil.set("/*", this.text.length);
    else this.comments.push(start, end);
    return end ?? start + 1;
  }

  /** Scala's block comments nest, and Java's do not. */
  private blockCommentEnd(start: number): number | undefined {
    if (this.language === "java") {
      const close = this.text.indexOf("*/", start + 2);
      return close < 0 ? undefined : close + 2;
    }
    COMMENT_MARK.lastIndex = start + 2;
    for (let depth = 1, mark; (mark = COMMENT_MARK.exec(this.text));) {
      depth += mark[0] === "/*" ? 1 : -1;
      if (depth === 0) return COMMENT_MARK.lastIndex;
    }
    return undefined;
  }

  /** Tells whether the word just before a quote makes the string an interpolated one. */
  private isInterpolated(quote: number): boolean {
    if (this.language === "java" || !isWordCharacter(this.text.charCodeAt(quote - 1))) return false;
    const prefix = this.text.slice(STARTS.last(), quote);
    return this.language === "scala" || FORMAT_PREFIX.test(prefix);
  }

  private string(start: number, nesting: number): number {
    const single = this.text.charAt(start);
    const quote = this.text.startsWith(single.repeat(3), start) ? single.repeat(3) : single;
    if (start < (this.unclosedUntil.get(quote) ?? 0)) return start + quote.length;
    const lists = [HASHES, STARTS, this.strings, this.comments];
    const interpolates = nesting < MAX_NESTING && this.isInterpolated(start);
    const lengths = interpolates ? lists.map(({ length }) => length) : [];
    const { end, isClosed } = this.stringEnd(start + quote.length, quote, interpolates, nesting);
    if (isClosed) {
      this.strings.push(start, end);
      return end;
    }
    lists.forEach((list, i) => (list.length = lengths[i] ?? list.length));
    this.unclosedUntil.set(quote, end);
    return start + quote.length;
  }

  private stringEnd(
    from: number,
    quote: string,
    interpolates: boolean,
    nesting: number,
  ): { end: number; isClosed: boolean } {
    const { text } = this;
    const isMultiline = quote.length === 3;
    const isRaw = isMultiline && this.language === "scala";
    const mark = this.language === "scala" ? DOLLAR : OPEN_BRACE;
    const closer = code(quote);
    let at = from;
    while (at < text.length) {
      const character = text.charCodeAt(at);
      if (character === closer && text.startsWith(quote, at)) {
        // Scala closes a multiline string with the last three quotes of a run.
        while (isRaw && text.charCodeAt(at + 3) === QUOTE) at++;
        return { end: at + quote.length, isClosed: true };
      }
      if (!isMultiline && (character === LF || character === CR)) break;
      if (character === mark && interpolates) at = this.interpolation(at, nesting);
      else if (character !== BACKSLASH || isRaw) at++;
      else if (interpolates && text.charCodeAt(at + 1) === mark) at++;
      else at += text.startsWith("\r\n", at + 1) ? 3 : 2;
    }
    return { end: at, isClosed: false };
  }

  private interpolation(start: number, nesting: number): number {
    const next = this.text.charCodeAt(start + 1);
    if (this.language === "python")
      return next === OPEN_BRACE ? start + 2 : this.code(start + 1, nesting + 1);
    if (next === OPEN_BRACE) return this.code(start + 2, nesting + 1);
    if (next === DOLLAR || next === QUOTE) return start + 2;
    return isWordCharacter(next) ? this.word(start + 1, false) : start + 1;
  }
}

export function lex(language: Language, text: string): Tokens {
  return new Lexer(language, text).run();
}
