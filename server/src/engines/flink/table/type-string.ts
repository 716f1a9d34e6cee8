// Reads the type in a hint as Flink's `LogicalTypeParser` does, which is not the parser of its SQL.
import { type Span, wordSet } from "../../../base/text";
import { collectionOf, type TableType, type TableTypePart, UNKNOWN_TABLE_TYPE } from "./table-type";

/** Its span is within the type string. */
export interface TypeStringError extends Span {
  readonly reason: string;
  /** What is likely meant in place of the span. */
  readonly replacement?: string | undefined;
}

export type ParsedTypeString =
  | { readonly kind: "type"; readonly type: TableType }
  | { readonly kind: "error"; readonly error: TypeStringError };

const PLAIN = wordSet("STRING BOOLEAN BYTES TINYINT SMALLINT INT BIGINT FLOAT DOUBLE DATE NULL");
const WITH_LENGTH = wordSet("CHAR VARCHAR BINARY VARBINARY");
const KEYWORDS = wordSet(`${[...PLAIN, ...WITH_LENGTH].join(" ")} DECIMAL NUMERIC DEC INTEGER
  PRECISION TIME WITH WITHOUT LOCAL ZONE TIMESTAMP TIMESTAMP_LTZ INTERVAL YEAR MONTH DAY HOUR MINUTE
  SECOND TO ARRAY MULTISET MAP ROW RAW LEGACY NOT`);
/** A string with one of these types is not judged. */
const NOT_MODELLED = wordSet("INTERVAL RAW LEGACY STRUCTURED DESCRIPTOR VARIANT BITMAP");
const SYNONYMS = new Map(Object.entries({ INTEGER: "INT", DEC: "DECIMAL", NUMERIC: "DECIMAL" }));
const MEANT = new Map(
  Object.entries({
    LONG: "BIGINT",
    TEXT: "STRING",
    SHORT: "SMALLINT",
    BYTE: "TINYINT",
    BOOL: "BOOLEAN",
    DATETIME: "TIMESTAMP",
    LIST: "ARRAY",
    STRUCT: "ROW",
  }),
);
const TOKEN = /`(?:[^`]|``)*`|'(?:[^']|'')*'|[<>(),.]|\d+|[^\s<>(),.]+/g;
const MAX_TOKENS = 2000;

interface TypeToken extends Span {
  readonly text: string;
  readonly word: string;
}

class Stop extends Error {
  /** Without an error, the type is unknown. */
  constructor(readonly error?: TypeStringError) {
    super();
  }
}

export function parseTypeString(text: string): ParsedTypeString {
  try {
    return { kind: "type", type: new TypeStringParser(text).whole() };
  } catch (thrown) {
    if (!(thrown instanceof Stop)) throw thrown;
    const { error } = thrown;
    return error ? { kind: "error", error } : { kind: "type", type: UNKNOWN_TABLE_TYPE };
  }
}

class TypeStringParser {
  private readonly tokens: TypeToken[];
  private readonly end: TypeToken;
  private position = 0;

  constructor(source: string) {
    this.tokens = Array.from(source.matchAll(TOKEN), ({ 0: text, index }) => ({
      text,
      word: text.toUpperCase(),
      start: index,
      end: index + text.length,
    }));
    this.end = { text: "", word: "", start: 0, end: source.length };
  }

  whole(): TableType {
    if (this.tokens.length > MAX_TOKENS) throw new Stop();
    const type = this.type();
    if (this.next !== this.end) throw this.expected("the end of the type");
    return type;
  }

  private get next(): TypeToken {
    return this.tokens[this.position] ?? this.end;
  }

  private accept(word: string): boolean {
    const isThere = this.next.word === word;
    if (isThere) this.position++;
    return isThere;
  }

  private expect(...words: string[]): void {
    for (const word of words) if (!this.accept(word)) throw this.expected(word);
  }

  private expected(what: string): Stop {
    const found = this.next === this.end ? "the text ends" : `there is ${this.next.text}`;
    return refusal(this.next, `${found} where Flink expects ${what}`);
  }

  private type(): TableType {
    let type = this.nullable(this.base());
    const { word } = this.next;
    if (this.accept("ARRAY") || this.accept("MULTISET"))
      type = this.nullable(collectionOf(word, type));
    return type;
  }

  private nullable(type: TableType): TableType {
    const isNotNull = this.accept("NOT");
    if (isNotNull) this.expect("NULL");
    else this.accept("NULL");
    return { ...type, isNotNull };
  }

  private base(): TableType {
    const token = this.next;
    if (!/^[\p{L}_`]/u.test(token.text)) throw this.expected("a type");
    this.position++;
    const root = SYNONYMS.get(token.word) ?? token.word;
    if (NOT_MODELLED.has(root)) throw new Stop();
    if (root === "DOUBLE") this.accept("PRECISION");
    if (PLAIN.has(root)) return { root };
    if (WITH_LENGTH.has(root)) return { root, sizes: this.size(1, 2 ** 31 - 1) };
    if (root === "DECIMAL") return { root, sizes: this.precisionAndScale() };
    if (/^TIME(?:STAMP(?:_LTZ)?)?$/.test(root)) return this.time(root);
    if (root === "ROW") return { root, parts: this.fields() };
    if (!/^(?:ARRAY|MULTISET|MAP)$/.test(root))
      throw refusal(token, `${token.text} is not a type`, MEANT.get(root));
    this.expect("<");
    const types = [this.type()];
    if (root === "MAP") {
      this.expect(",");
      types.push(this.type());
    }
    this.expect(">");
    return collectionOf(root, ...types);
  }

  private number(least: number, most: number): number {
    const token = this.next;
    if (!/^\d+$/.test(token.text)) throw this.expected("a number");
    const value = Number(token.text);
    if (value < least || value > most)
      throw refusal(token, `${token.text} is not between ${least} and ${most}`);
    this.position++;
    return value;
  }

  private size(least: number, most: number): number[] {
    if (!this.accept("(")) return [];
    const size = this.number(least, most);
    this.expect(")");
    return [size];
  }

  private precisionAndScale(): number[] {
    if (!this.accept("(")) return [10, 0];
    const precision = this.number(1, 38);
    const scale = this.accept(",") ? this.number(0, precision) : 0;
    this.expect(")");
    return [precision, scale];
  }

  private time(root: string): TableType {
    const sizes = this.size(0, 9);
    if (root !== "TIMESTAMP_LTZ" && this.accept("WITHOUT")) this.expect("TIME", "ZONE");
    if (root !== "TIMESTAMP" || !this.accept("WITH")) return { root, sizes };
    if (!this.accept("LOCAL")) throw new Stop();
    this.expect("TIME", "ZONE");
    return { root: "TIMESTAMP_LTZ", sizes };
  }

  private fields(): TableTypePart[] {
    const close = this.accept("(") ? ")" : ">";
    if (close === ">") this.expect("<");
    const fields: TableTypePart[] = [];
    while (!this.accept(close)) {
      if (this.next === this.end) throw this.expected(close);
      if (fields.length > 0) this.expect(",");
      const token = this.next;
      if (!/^[^\d<>(),.']/.test(token.text)) throw this.expected("the name of a field");
      if (KEYWORDS.has(token.word)) {
        const isAlone = /^[,>)<(]$/.test(this.tokens[this.position + 1]?.text ?? "");
        if (isAlone) throw this.expected("the name of a field");
        const reason = `${token.text} is a keyword, and needs backticks as the name of a field`;
        throw refusal(token, reason, `\`${token.text}\``);
      }
      const name = token.text.replace(/^`|`$/g, "");
      if (fields.some((each) => each.name === name))
        throw refusal(token, `there are two fields named ${name}`);
      this.position++;
      fields.push({ name, type: this.type() });
      if (this.next.text.startsWith("'")) this.position++;
    }
    return fields;
  }
}

function refusal({ start, end }: Span, reason: string, replacement?: string): Stop {
  return new Stop({ start, end, reason, replacement });
}
