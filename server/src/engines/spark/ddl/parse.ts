// Reads a type or a list of columns as Spark's parser does. Syntax that it does not know ends the
// reading without a verdict.
import type { Span } from "../../../base/text";
import { atLeast, type Version } from "../../../base/version";
import { type SqlField, type SqlType, UNKNOWN_SQL_TYPE } from "./sql-type";

export type DdlFault = Span &
  (
    | { readonly kind: "unknown type"; readonly name: string }
    | { readonly kind: "newer type"; readonly name: string; readonly since: Version }
    | { readonly kind: "refused"; readonly reason: string }
  );

export interface ParsedDdl {
  readonly type: SqlType;
  readonly fault?: DdlFault;
}

/** `cast` takes only a type. Where a schema is asked for, a list of columns does too. */
export type DdlForm = "type" | "schema";

const SYNONYMS = new Map(
  Object.entries({
    byte: "tinyint",
    short: "smallint",
    integer: "int",
    long: "bigint",
    real: "float",
    dec: "decimal",
    numeric: "decimal",
    character: "char",
    timestamp_ltz: "timestamp",
  }),
);
const PLAIN = "boolean tinyint smallint int bigint float double date string binary void".split(" ");
const OTHERS = "decimal char varchar timestamp interval".split(" ");
const SINCE = new Map<string, Version>([
  ["timestamp_ntz", "3.4"],
  ["timestamp_ltz", "3.4"],
  ["variant", "4.0"],
  ["time", "4.1"],
  ["geometry", "4.1"],
  ["geography", "4.1"],
]);
const EXAMPLES = new Map([
  ["array", "array<string>"],
  ["map", "map<string,int>"],
  ["struct", "struct<id:int>"],
]);

/** The names of the types that need no arguments and that every version has. */
export const SIMPLE_TYPE_NAMES = [
  ...PLAIN,
  ..."byte short integer long decimal timestamp".split(" "),
];

const MAX_PRECISION = 38;
const MAX_NESTING = 100;
const TOKEN = /\w+|`(?:[^`]|``)*`|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\S/g;
const KNOWN_TOKEN = /^(?:\w+|[`'"][^]+|[<>(),:])$/;
/** The words that may follow a type on some version. */
const SUFFIX =
  /^(?:not|null|comment|default|collate|with|without|local|time|zone|to|(?:year|month|day|hour|minute|second)s?)$/;

interface Token extends Span {
  readonly text: string;
}

class Stop extends Error {
  constructor(readonly fault?: DdlFault) {
    super();
  }
}

export function parseDdl(text: string, form: DdlForm, version: Version): ParsedDdl {
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: found, index }) => ({
    text: found,
    start: index,
    end: index + found.length,
  }));
  const isReadable = tokens.length > 0 && tokens.every((token) => KNOWN_TOKEN.test(token.text));
  try {
    return { type: isReadable ? new DdlParser(tokens, version).whole(form) : UNKNOWN_SQL_TYPE };
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return { type: UNKNOWN_SQL_TYPE, fault: error.fault };
  }
}

function refused({ start, end }: Span, reason: string): Stop {
  return new Stop({ kind: "refused", reason, start, end });
}

class DdlParser {
  private at = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly version: Version,
  ) {}

  whole(form: DdlForm): SqlType {
    const [first, second] = [this.peek(0), this.peek(1)];
    const isQualified = /^(?:interval|string|time|timestamp)$/.test(first) && SUFFIX.test(second);
    const isType = form === "type" || /^[<(]?$/.test(second);
    // In a schema, `string collate x` is a type, and `timestamp time` is a column.
    if (!isType && isQualified) throw new Stop();
    const type: SqlType = isType ? this.type(0) : { kind: "struct", fields: this.fields(0) };
    if (this.peek(0) !== "") throw this.unexpected(isType ? "the end" : "a comma");
    return type;
  }

  private peek(ahead: number): string {
    return this.tokens[this.at + ahead]?.text.toLowerCase() ?? "";
  }

  private takes(text: string): boolean {
    const isNext = this.peek(0) === text;
    if (isNext) this.at++;
    return isNext;
  }

  private expect(text: string): void {
    if (!this.takes(text)) throw this.unexpected(`"${text}"`);
  }

  private unexpected(wanted: string): Stop {
    const [token, last] = [this.tokens[this.at], this.tokens.at(-1)];
    if (token) return refused(token, `it expects ${wanted} here`);
    return last ? refused(last, `it expects ${wanted} after this`) : new Stop();
  }

  private word(wanted: string): Token {
    const token = this.tokens[this.at];
    // What quotes mean depends on settings.
    if (token && /^['"]/.test(token.text)) throw new Stop();
    if (!token || !/^[\w`]/.test(token.text)) throw this.unexpected(wanted);
    this.at++;
    return token;
  }

  private fields(depth: number): SqlField[] {
    const fields: SqlField[] = [];
    do {
      const name = this.word("a column's name").text.replace(/^`|`$/g, "");
      this.takes(":");
      fields.push({ name, type: this.type(depth + 1) });
    } while (this.takes(","));
    return fields;
  }

  private type(depth: number): SqlType {
    if (depth > MAX_NESTING) throw new Stop();
    const token = this.word("a type");
    const type = EXAMPLES.has(token.text.toLowerCase())
      ? this.complex(token, depth)
      : this.atomic(token);
    while (SUFFIX.test(this.peek(0)) || /^['"]/.test(this.peek(0))) {
      if (this.peek(0) === "default") throw new Stop();
      this.at += this.peek(0) === "collate" ? 2 : 1;
    }
    return type;
  }

  private complex(token: Token, depth: number): SqlType {
    const name = token.text.toLowerCase();
    if (!this.takes("<"))
      throw refused(token, `${name} needs the types that it holds, as in ${EXAMPLES.get(name)}`);
    const type = this.content(name, depth + 1);
    this.expect(">");
    return type;
  }

  private content(name: string, depth: number): SqlType {
    if (name === "struct")
      return { kind: "struct", fields: this.peek(0) === ">" ? [] : this.fields(depth) };
    const first = this.type(depth);
    if (name === "array") return { kind: "array", element: first };
    this.expect(",");
    return { kind: "map", key: first, value: this.type(depth) };
  }

  private atomic(token: Token): SqlType {
    const { start, end, text } = token;
    const written = text.toLowerCase();
    const name = SYNONYMS.get(written) ?? written;
    const since = SINCE.get(written);
    if (text.startsWith("`") || written === "identifier") throw new Stop();
    if (since && !atLeast(this.version, since))
      throw new Stop({ kind: "newer type", name: text, since, start, end });
    if (!since && !PLAIN.includes(name) && !OTHERS.includes(name))
      throw new Stop({ kind: "unknown type", name: text, start, end });
    const sizes = this.sizes();
    if (sizes.length > 0 && PLAIN.includes(name)) throw refused(token, `${written} takes no size`);
    if (sizes.length === 0 && name.endsWith("char"))
      throw refused(token, `${written} needs a length, and string does not`);
    if (name === "decimal" && Number(sizes[0]) > MAX_PRECISION)
      throw refused(token, `a decimal has at most ${MAX_PRECISION} digits`);
    return { kind: "atomic", name };
  }

  private sizes(): string[] {
    if (!this.takes("(")) return [];
    const sizes: string[] = [];
    do sizes.push(this.word("a number").text);
    while (this.takes(","));
    this.expect(")");
    return sizes;
  }
}
