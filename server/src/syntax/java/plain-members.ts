// Reads the plain headers of methods, and plain fields without a value, straight from the text.
// They are most of a file once its bodies are out, and this is many times faster than the parser.
// Whatever is in any way unusual, such as a comment or a type parameter, is left to the parser.
import { type Span, words, wordSet } from "../../base/text";
import { compact, extended, NONE, spanOf } from "../cst";
import type {
  Annotation,
  Declaration,
  FieldDecl,
  MethodDecl,
  Modifier,
  ParamDecl,
  TypeRef,
} from "../facts";
import { sharedPath } from "../shared-paths";
import { arrayOf } from "./types";

const MODIFIERS = words(`public protected private static final abstract default synchronized
  native transient volatile strictfp`);
const PRIMITIVES = wordSet("void boolean byte short char int long float double");

/** The keywords, and the words that the grammar may take for one. */
const NO_NAMES = wordSet(`${[...MODIFIERS, ...PRIMITIVES].join(" ")}
  assert break case catch class const continue do else enum extends false finally for goto if
  implements import instanceof interface new null package return super switch this throw throws true
  try while _ non permits sealed val var yield`);
const NO_TYPES = wordSet("record module open");

const TOKEN = /[ \t\r\n]*([A-Za-z_$][\w$]*|\.\.\.|[^])/y;
const WORD = /^[A-Za-z_$]/;
const MAX_TYPE_DEPTH = 8;
const NO_ARGS: Annotation["args"] = new Map();

/** Reads one declaration. After anything unusual it reads on, and `isPlain` is false. */
class HeaderReader {
  /** The token at hand. It is empty past the end. */
  private token = "";
  private start = 0;
  private end: number;
  private previousEnd = 0;
  private isPlain = true;

  constructor(
    private readonly text: string,
    private readonly span: Span,
  ) {
    this.end = span.start;
    this.advance();
  }

  /** `className` tells a constructor from a method that lacks its result type. */
  member(className: string, end: number): FieldDecl | MethodDecl | undefined {
    const { start } = this;
    const { modifiers, annotations } = this.modifiers();
    const afterModifiers = this.start;
    const type = this.type(0);
    const isConstructor = this.token === "(";
    const nameSpan = isConstructor ? spanOf(type) : { start: this.start, end: this.end };
    if (isConstructor) this.require(this.text.slice(type.start, type.end) === className);
    const name = isConstructor ? "<init>" : this.name();
    const list = this.take("(") ? this.params() : undefined;
    if (list && this.take("throws")) this.types(0);
    if (!this.isPlain || this.token !== "") return undefined;
    // An object that is spelled out takes less memory than one that is put together.
    // prettier-ignore
    return list
      ? { start, end, name, nameSpan, modifiers, annotations, afterModifiers, typeParams: NONE,
          params: list.params, varargs: list.varargs, result: isConstructor ? undefined : type,
          body: undefined, late: undefined }
      : { start, end, name, nameSpan, modifiers, annotations, afterModifiers, type,
          initializer: undefined, isComponent: false };
  }

  private params(): Pick<MethodDecl, "params" | "varargs"> {
    const params: ParamDecl[] = [];
    let varargs = false;
    while (this.isPlain && !this.take(")")) {
      this.require(params.length === 0 || this.take(","));
      const { annotations } = this.modifiers();
      const written = this.type(0);
      varargs = this.take("...");
      const nameSpan = { start: this.start, end: this.end };
      const param = { name: this.name(), nameSpan, type: varargs ? arrayOf(written) : written };
      params.push(annotations.length > 0 ? extended(param, { annotations }) : param);
      this.require(!varargs || this.token === ")");
    }
    return { params: compact(params), varargs };
  }

  private modifiers(): Pick<Declaration, "modifiers" | "annotations"> {
    const modifiers: Modifier[] = [];
    const annotations: Annotation[] = [];
    for (;;) {
      const { token, start, end } = this;
      const word = MODIFIERS.find((each) => each === token);
      if (this.take("@")) {
        annotations.push({ path: this.path(), args: NO_ARGS, start, end: this.previousEnd });
      } else if (word) {
        modifiers.push({ word, start, end });
        this.advance();
      } else return { modifiers: compact(modifiers), annotations: compact(annotations) };
    }
  }

  private types(depth: number): readonly TypeRef[] {
    const types = [this.type(depth)];
    while (this.isPlain && this.take(",")) types.push(this.type(depth));
    return compact(types);
  }

  private type(depth: number): TypeRef {
    const { start } = this;
    this.require(depth < MAX_TYPE_DEPTH);
    if (!this.isPlain) return { kind: "unknown", start, end: start };
    if (depth > 0 && this.take("?")) {
      const upper = this.take("extends") ? this.type(depth + 1) : undefined;
      const lower = !upper && this.take("super") ? this.type(depth + 1) : undefined;
      return { kind: "wildcard", upper, lower, start, end: this.previousEnd };
    }
    let type = this.elementType(depth);
    if (this.token !== "[") return type;
    while (this.take("[")) {
      this.require(this.take("]"));
      type = arrayOf(type);
    }
    return extended(type, { end: this.previousEnd }) as TypeRef;
  }

  private elementType(depth: number): TypeRef {
    const { token: name, start, end } = this;
    if (PRIMITIVES.has(name)) {
      this.advance();
      return { kind: "primitive", name, start, end };
    }
    const path = this.path();
    const args = this.take("<") ? this.types(depth + 1) : NONE;
    this.require(args.length === 0 || this.take(">"));
    return { kind: "named", path, args, diamond: false, start, end: this.previousEnd };
  }

  private path(): readonly string[] {
    const path = [this.name()];
    while (this.take(".")) path.push(this.name());
    this.require(!path.some((part) => NO_TYPES.has(part)));
    return sharedPath(path);
  }

  private name(): string {
    const { token } = this;
    this.require(WORD.test(token) && !NO_NAMES.has(token));
    this.advance();
    return token;
  }

  private require(condition: boolean): void {
    this.isPlain &&= condition;
  }

  private take(token: string): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  private advance(): void {
    this.previousEnd = TOKEN.lastIndex = this.end;
    const token = TOKEN.exec(this.text)?.[1] ?? "";
    this.end = TOKEN.lastIndex;
    this.start = this.end - token.length;
    this.token = this.start < this.span.end ? token : "";
  }
}

/** A member that the parser is not shown. A method's `body` is still to be made from its span. */
export type PlainMember =
  | { readonly kind: "field"; readonly field: FieldDecl }
  | { readonly kind: "method"; readonly method: MethodDecl; readonly body: Span | undefined };

/** Reads the member whose `header` is followed by a body, or else by a semicolon. */
export function readPlainMember(
  text: string,
  className: string,
  header: Span,
  body: Span | undefined,
): PlainMember | undefined {
  const member = new HeaderReader(text, header).member(className, body?.end ?? header.end + 1);
  if (!member) return undefined;
  if ("type" in member) return body ? undefined : { kind: "field", field: member };
  return body || member.result ? { kind: "method", method: member, body } : undefined;
}
