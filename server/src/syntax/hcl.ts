// Reads the literal data of a Terraform file: its blocks, attributes, maps, lists and strings.
// Nothing is evaluated. Any other expression is unknown, apart from the literals inside it.
import type { Span } from "../base/text";
import { Fragment } from "../documents/fragment";
import { HOLE } from "../documents/templates";
import { type DataEntry, type DataNode, type DataText, MAX_DATA_DEPTH, spanInFile } from "./data";
import { bareValue } from "./json";

const BLANKS = /(?:[ \t\uFEFF]+|(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$))*/y;
const WORD = /[\w.-]+/y;
const HEREDOC = /<<-?([\w-]+)[ \t]*\r?\n/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\nrt])/y;

/** Returns the top of a file, in which a block is an entry named by its type. */
export function readHcl(source: Fragment): DataNode | undefined {
  const reader = new HclReader(source);
  const root = reader.body(0, 0);
  return reader.isBroken ? undefined : root;
}

function escapeQuoted(text: string): string | undefined {
  return escapeHeredoc(JSON.stringify(text).slice(1, -1));
}

function escapeHeredoc(text: string): string | undefined {
  return /[\r\n]|[$%]\{/.test(text) ? undefined : text;
}

class HclReader {
  isBroken = false;
  private at = 0;
  private readonly text: string;

  constructor(private readonly source: Fragment) {
    this.text = source.text;
  }

  /** Reads the entries of a block or a map, and its closing brace. */
  body(start: number, depth: number): DataNode {
    const entries: DataEntry[] = [];
    while (this.skipSeparators() && this.next() !== "}") {
      const entry = this.entry(depth);
      if (entry) entries.push(entry);
    }
    if (depth > 0) this.close("}");
    else if (this.at < this.text.length) this.fail();
    return { kind: "map", span: this.spanFrom(start), entries };
  }

  private entry(depth: number): DataEntry | undefined {
    const start = this.at;
    const key = this.next() === '"' ? this.quoted(depth) : this.word();
    this.match(BLANKS);
    if (key && this.match(/[=:](?![=>])/y)) {
      const value = this.expression(depth);
      const { at: end } = this;
      return { key, value, removal: () => this.lineRemoval({ start, end }) };
    }
    // What is left is a block with its labels, a computed key, or a `for` expression.
    const rest = this.expression(depth);
    if (this.at === start) this.fail();
    const name = key ?? this.textOf(Fragment.join([this.hole(start, this.at)]), start, start);
    return { key: name, value: rest };
  }

  private lineRemoval({ start, end }: Span): ReturnType<Fragment["edit"]> {
    const before = /\r?\n[ \t]*$/.exec(this.text.slice(Math.max(start - 200, 0), start))?.[0];
    const after = /^,?(?=\r?\n)/.exec(this.text.slice(end, end + 3))?.[0];
    const hasComment = /#|\/\/|\/\*/.test(this.text.slice(start, end));
    if (before === undefined || after === undefined || hasComment) return undefined;
    return this.source.edit({ start: start - before.length, end: end + after.length }, "");
  }

  /** Reads up to a comma, a closing bracket or the end of the line. */
  private expression(depth: number): DataNode {
    this.match(BLANKS);
    const start = this.at;
    const terms: DataNode[] = [];
    while (this.at < this.text.length && !",)]}\r\n".includes(this.next())) {
      terms.push(this.term(depth + 1));
      this.match(BLANKS);
    }
    const [only] = terms;
    if (only && terms.length === 1) return only;
    return { kind: "computed", span: this.spanFrom(start), parts: terms };
  }

  private term(depth: number): DataNode {
    const start = this.at;
    const unknown = (parts: DataNode[] = []): DataNode => ({
      kind: "computed",
      span: this.spanFrom(start),
      parts,
    });
    if (depth > MAX_DATA_DEPTH) {
      this.fail();
      return unknown();
    }
    if (this.next() === '"') return this.quoted(depth);
    const heredoc = this.match(HEREDOC)?.[1];
    if (heredoc) return this.heredoc(heredoc, depth);
    if (this.match(/\{/y)) return this.body(start, depth);
    if (this.match(/\[/y)) {
      const items = this.items("]", depth);
      return { kind: "list", span: this.spanFrom(start), items };
    }
    const word = this.match(WORD)?.[0];
    if (this.match(/\(/y)) {
      const items = this.items(")", depth);
      const keepsData = /^(?:jsonencode|yamlencode|tomap|tolist)$/.test(word ?? "");
      return (keepsData && items.length === 1 ? items[0] : undefined) ?? unknown(items);
    }
    if (word === undefined) this.at++;
    else if (word === "null") return { kind: "null", span: this.spanFrom(start) };
    else if (bareValue(word) === word) {
      const spell = (text: string) => escapeHeredoc(bareValue(text));
      return this.textOf(this.source.slice(start, this.at).within(spell), start, this.at);
    }
    return unknown();
  }

  private items(closer: string, depth: number): DataNode[] {
    const items: DataNode[] = [];
    while (this.skipSeparators() && !")]}".includes(this.next()))
      items.push(this.expression(depth));
    this.close(closer);
    return items;
  }

  /** A key without quotes cannot take a dot. */
  private word(): DataText | undefined {
    const start = this.at;
    if (!this.match(WORD)) return undefined;
    return this.textOf(this.source.slice(start, this.at).readOnly(), start, this.at);
  }

  private quoted(depth: number): DataText {
    const start = ++this.at;
    const content = this.template(/[^"\\$%\r\n]+|[$%\\]/y, this.text.length, true, depth);
    const end = this.at;
    this.close('"');
    return this.textOf(content.within(escapeQuoted), start, end);
  }

  private heredoc(name: string, depth: number): DataText {
    const start = this.at;
    const closer = new RegExp(String.raw`^[ \t]*${name}[ \t]*$`, "gm");
    closer.lastIndex = start;
    const end = closer.exec(this.text)?.index;
    if (end === undefined) this.fail();
    const plain = new RegExp(String.raw`[^$%\n]*\n|[^$%\n]+|[$%]`, "y");
    const content = this.template(plain, end ?? start, false, depth);
    this.at = Math.max(this.at, closer.lastIndex);
    return this.textOf(content.within(escapeHeredoc), start, end ?? start);
  }

  /** Reads the inside of a string, with a hole for each interpolation and directive. */
  private template(plain: RegExp, limit: number, hasEscapes: boolean, depth: number): Fragment {
    const parts: Fragment[] = [];
    while (this.at < limit) {
      const start = this.at;
      const written = (): Fragment => this.source.slice(start, this.at);
      if (this.match(/\$\$\{[^}"\n]*\}?|%%\{/y)) parts.push(this.hole(start, this.at));
      else if (this.match(/[$%]\{/y)) {
        this.items("}", depth);
        parts.push(this.hole(start, this.at));
      } else if (hasEscapes && this.match(ESCAPE))
        parts.push(written().standingFor(JSON.parse(`"${written().text}"`) as string));
      else if (this.match(plain)) parts.push(written());
      else break;
    }
    return Fragment.join(parts);
  }

  private hole(start: number, end: number): Fragment {
    return this.source.slice(start, end).standingFor(HOLE).readOnly();
  }

  private textOf(content: Fragment, start: number, end: number): DataText {
    return { kind: "text", span: spanInFile(this.source, { start, end }), content };
  }

  private spanFrom(start: number): Span {
    return spanInFile(this.source, { start, end: this.at });
  }

  private next(): string {
    return this.text.charAt(this.at);
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  /** Returns whether any text is left. */
  private skipSeparators(): boolean {
    do this.match(BLANKS);
    while (this.match(/[,\s]+/y));
    return this.at < this.text.length;
  }

  private close(closer: string): void {
    if (this.next() === closer) this.at++;
    else this.fail();
  }

  private fail(): void {
    this.isBroken = true;
    this.at = this.text.length;
  }
}
