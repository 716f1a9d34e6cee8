// The parts of a Java file that are worth parsing. Comments, imports, method bodies and plain members
// are most of a file, and a scan for braces passes them several times faster than the parser does.
import { addTo } from "../../base/memo";
import type { Span } from "../../base/text";
import type { Import } from "../facts";
import { sharedDottedPath } from "../shared-paths";
import { type PlainMember, readPlainMember } from "./plain-members";

export interface Skeleton {
  /** What is left for the parser. */
  readonly spans: readonly Span[];
  /** The bodies of methods and constructors, with their braces. */
  readonly bodies: readonly Span[];
  /** The imports that were taken out. */
  readonly imports: readonly Import[];
  /** The members that were taken out, by the offset of their class's opening brace. */
  readonly members: ReadonlyMap<number, readonly PlainMember[]>;
}

const COMMENT_OR_LITERAL = String.raw`\/\*[^]*?\*\/|\/\/.*|"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'`;
const UNCLOSED = String.raw`["']|\/\*`;
const TOKEN = new RegExp(
  String.raw`${COMMENT_OR_LITERAL}|^import (static )?([\w.]+?)(\.\*)?;|[{}();=]|${UNCLOSED}`,
  "gm",
);
const TOKEN_IN_BLOCK = new RegExp(`${COMMENT_OR_LITERAL}|[{}]|${UNCLOSED}`, "g");
const CLASS_HEADER =
  /(?<![.\w$])(?:(@\s*)?interface|class|(enum)|record(?=\s+[\w$]+\s*[<(]))\s+([\w$]*)/;

function isUnclosed(token: string): boolean {
  return token === "/*" || token === '"' || token === "'";
}

/** Returns the offset after the brace that closes the one at `start`. */
function endOfBlock(text: string, start: number): number | undefined {
  TOKEN_IN_BLOCK.lastIndex = start;
  for (let depth = 0, token; (token = TOKEN_IN_BLOCK.exec(text)?.[0]) && !isUnclosed(token);) {
    if (token === "{") depth++;
    else if (token === "}" && --depth === 0) return TOKEN_IN_BLOCK.lastIndex;
  }
  return undefined;
}

interface OpenClass {
  readonly name: string;
  readonly brace: number;
  /** An annotation's elements look like methods, and are none. */
  readonly isAnnotation: boolean;
  /** It is an enum whose constants have not ended yet. */
  inConstants: boolean;
}

class Scan implements Skeleton {
  readonly spans: Span[] = [];
  readonly bodies: Span[] = [];
  readonly imports: Import[] = [];
  readonly members = new Map<number, PlainMember[]>();
  private readonly open: OpenClass[] = [];
  /** The offset up to which the text has been kept or dropped. */
  private settled = 0;
  // The declaration under way: where it may start, its text without comments and strings, and
  // whether it has a parameter list or a value.
  private headerStart = 0;
  private header = "";
  private shape: "plain" | "call" | "value" = "plain";
  private parentheses = 0;

  constructor(private readonly text: string) {}

  /** Returns false where braces, strings or comments are not closed. */
  run(): boolean {
    const { text } = this;
    let at: number | undefined = 0;
    for (let match; at !== undefined && ((TOKEN.lastIndex = at), (match = TOKEN.exec(text)));) {
      this.header += `${text.slice(at, match.index)} `;
      at = this.token(match);
    }
    this.spans.push({ start: this.settled, end: text.length });
    return at !== undefined && this.open.length === 0 && this.parentheses === 0;
  }

  /** Returns the offset at which the scan goes on. */
  private token({ 0: token, 1: isStatic, 2: path, 3: star, index }: RegExpExecArray) {
    const end = index + token.length;
    if (isUnclosed(token)) return undefined;
    if (token === "{") return this.brace(index);
    if (token === "}") return this.open.pop() && this.nextMember(end);
    if (token === ";") return this.semicolon(index);
    if (token.startsWith("/")) this.comment(index, end);
    else if (path !== undefined) {
      if (this.open.length > 0) return undefined;
      this.imports.push({
        path: sharedDottedPath(path),
        wildcard: star !== undefined,
        isStatic: isStatic !== undefined,
        start: index,
        end,
      });
      this.drop(index, end);
    } else if (token === "=" && this.parentheses === 0) this.shape = "value";
    else if (token === "(" || token === ")") {
      this.parentheses += token === "(" ? 1 : -1;
      this.header += token;
      if (this.shape === "plain") this.shape = "call";
    }
    return end;
  }

  private comment(start: number, end: number): void {
    const { text } = this;
    if (/\s/.test(text.charAt(start - 1) || " ") && /\s/.test(text.charAt(end)))
      this.drop(start, end);
    if (!/\S/.test(text.slice(this.headerStart, start))) this.headerStart = end;
  }

  private brace(start: number): number | undefined {
    const isOfDeclaration = this.parentheses === 0 && this.shape !== "value";
    const declared = isOfDeclaration ? CLASS_HEADER.exec(this.header) : null;
    if (declared) {
      const [, at, isEnum, name = ""] = declared;
      this.open.push({ name, brace: start, isAnnotation: !!at, inConstants: !!isEnum });
      return this.nextMember(start + 1);
    }
    const end = endOfBlock(this.text, start);
    const isBody =
      isOfDeclaration && this.shape === "call" && this.open.at(-1)?.inConstants === false;
    if (end === undefined || !isBody) return end;
    const body = { start, end };
    this.bodies.push(body);
    if (!this.takePlainMember(start, body)) this.drop(start + 1, end - 1);
    return this.nextMember(end);
  }

  private semicolon(start: number): number {
    const owner = this.open.at(-1);
    if (owner?.inConstants) owner.inConstants = false;
    else if (this.shape !== "value") this.takePlainMember(start, undefined);
    return this.nextMember(start + 1);
  }

  private takePlainMember(headerEnd: number, body: Span | undefined): boolean {
    const owner = this.open.at(-1);
    if (!owner || owner.isAnnotation) return false;
    const header = { start: this.headerStart, end: headerEnd };
    const member = readPlainMember(this.text, owner.name, header, body);
    if (!member) return false;
    addTo(this.members, owner.brace, member);
    this.drop(header.start, body?.end ?? headerEnd + 1);
    return true;
  }

  private nextMember(start: number): number {
    this.headerStart = start;
    this.header = "";
    this.shape = "plain";
    return start;
  }

  private drop(start: number, end: number): void {
    const { spans, settled, text } = this;
    if (start > settled && (spans.length === 0 || /\S/.test(text.slice(settled, start))))
      spans.push({ start: settled, end: start });
    this.settled = end;
  }
}

/** Undefined where braces, strings or comments are not closed. */
export function skeletonOf(text: string): Skeleton | undefined {
  const scan = new Scan(text);
  return scan.run() ? scan : undefined;
}
