// Reads the plain headers of a class's methods straight from the tokens. They are most of a Scala
// file once its bodies are out, and this is many times faster than the parser. Whatever is in any
// way unusual, such as a default value or an annotation's argument, is left to the parser.
import { wordSet } from "../../base/text";
import { compact, NONE } from "../cst";
import type { Annotation, MethodDecl, Modifier, ParamDecl, TypeParamDecl, TypeRef } from "../facts";
import { followsSeparator, nextSibling, opensTemplate, type Token } from "./scanner";
import { type SkippedBody, STARTS_MEMBER } from "./skeleton";
import { namedRef, scalaRef, unknownType, wildcardRef } from "./types";

const MODIFIERS = wordSet("abstract final implicit lazy override private protected sealed");

/** The keywords, and the words that the grammar may take for one. */
const NO_NAMES = wordSet(`${[...MODIFIERS].join(" ")} _ as case catch class def derives do else
  end enum export extends extension false finally for forSome given if import infix inline macro
  match new null object opaque open package return super then this throw trait transparent true try
  type using val var while with yield`);

const NAME = /^[A-Za-z]\w*$/;
const OPERATOR = /^[-+*/%!&|^<>=:]+$/;
const RESERVED = wordSet(": = => =>> <- <: <% >:");
const MAX_TYPE_DEPTH = 12;
const NO_ARGS: Annotation["args"] = new Map();

/** Reads one header. After anything unusual it reads on, and `isPlain` is false. */
class HeaderReader {
  /** Where the last token that was taken ends. */
  private end = 0;
  private isPlain = true;

  constructor(private token: Token | undefined) {}

  /** The method's `body` is still to be made from the skipped one. */
  method(body: SkippedBody | undefined): MethodDecl | undefined {
    const { start } = this;
    const annotations = this.annotations();
    const modifiers = this.modifiers();
    const afterModifiers = this.start;
    this.expect("def");
    const nameStart = this.start;
    const name = this.operator() ?? this.name();
    const nameSpan = { start: nameStart, end: this.end };
    const typeParams = this.typeParams();
    const { params, lists } = this.parameterLists();
    const written = this.take(":") ? this.type(0) : undefined;
    const hasValue = this.take("=");
    this.require(body ? this.start === body.start : !hasValue && endsMember(this.token));
    if (!this.isPlain) return undefined;
    const result = written ?? (hasValue ? undefined : scalaRef("Unit", NONE, nameSpan));
    const varargs = params.some(({ type }) => type?.kind === "array");
    // An object that is spelled out takes less memory than one that is put together.
    // prettier-ignore
    return { start, end: body?.end ?? this.end, name, nameSpan, modifiers, annotations,
      afterModifiers, params, lists, varargs, typeParams, result, body: undefined, late: undefined };
  }

  private get start(): number {
    return this.token?.start ?? this.end;
  }

  private annotations(): readonly Annotation[] {
    const annotations: Annotation[] = [];
    for (let { start } = this; this.take("@"); start = this.start)
      annotations.push({ path: this.path(), args: NO_ARGS, start, end: this.end });
    return compact(annotations);
  }

  private modifiers(): readonly Modifier[] {
    const modifiers: Modifier[] = [];
    for (let { token } = this; token && MODIFIERS.has(token.text); token = this.token) {
      let word = token.text;
      this.advance();
      if (/^(?:private|protected)$/.test(word) && this.take("[")) {
        word += `[${this.take("this") ? "this" : this.name()}]`;
        this.expect("]");
      }
      modifiers.push({ word, start: token.start, end: this.end });
    }
    return compact(modifiers);
  }

  private typeParams(): readonly TypeParamDecl[] {
    if (!this.take("[")) return NONE;
    return this.listUpTo("]", () => {
      const name = this.name();
      if (this.take(">:")) this.type(1);
      const bounds = this.take("<:") ? [this.type(1)] : NONE;
      while (this.take(":")) this.type(1);
      return { name, bounds };
    });
  }

  private parameterLists(): Required<Pick<MethodDecl, "params" | "lists">> {
    const params: ParamDecl[] = [];
    const lists: number[] = [];
    while (this.isPlain && this.take("(")) {
      const isImplicit = this.take("implicit");
      const own = !isImplicit && this.take(")") ? NONE : this.listUpTo(")", () => this.param());
      params.push(...own);
      if (!isImplicit) lists.push(own.length);
    }
    return { params: compact(params), lists: compact(lists) };
  }

  private param(): ParamDecl {
    const { start } = this;
    const name = this.name();
    const nameSpan = { start, end: this.end };
    this.expect(":");
    const isByName = this.take("=>");
    const typeStart = this.start;
    const element = this.type(0);
    const isRepeated = !isByName && this.take("*");
    const type: TypeRef = isRepeated
      ? { kind: "array", element, start: typeStart, end: this.end }
      : element;
    return { name, nameSpan, type, hasDefault: false, ...(isByName && { isByName }) };
  }

  private type(depth: number): TypeRef {
    const { start } = this;
    this.require(depth < MAX_TYPE_DEPTH);
    if (!this.isPlain) return unknownType({ start, end: start });
    const items = this.take("(") ? this.typesInParentheses(depth + 1) : [this.named(depth + 1)];
    if (this.take("=>")) {
      const parts = [...items, this.type(depth + 1)];
      return scalaRef(`Function${items.length}`, parts, { start, end: this.end });
    }
    this.require(items.length > 0);
    if (this.token?.text === "with") {
      while (this.take("with")) this.named(depth + 1);
      return unknownType({ start, end: this.end });
    }
    const [first, second] = items;
    return first && !second
      ? first
      : scalaRef(`Tuple${items.length}`, items, { start, end: this.end });
  }

  private typesInParentheses(depth: number): readonly TypeRef[] {
    return this.take(")") ? NONE : this.listUpTo(")", () => this.type(depth));
  }

  private named(depth: number): TypeRef {
    const { start } = this;
    const path = this.path();
    const args = this.take("[") ? this.listUpTo("]", () => this.typeArgument(depth)) : NONE;
    return namedRef(path, args, { start, end: this.end });
  }

  private typeArgument(depth: number): TypeRef {
    const { token } = this;
    if (token && this.take("_")) return wildcardRef(undefined, token);
    // The plugin kind-projector writes `Either[Error, *]`.
    return token && this.take("*") ? namedRef(["*"], NONE, token) : this.type(depth);
  }

  private listUpTo<T>(closer: string, item: () => T): readonly T[] {
    const items = [item()];
    while (this.isPlain && this.take(",")) items.push(item());
    this.expect(closer);
    return compact(items);
  }

  private path(): readonly string[] {
    const path = [this.name()];
    while (this.take(".")) path.push(this.name());
    return path;
  }

  private operator(): string | undefined {
    const text = this.token?.text ?? "";
    return OPERATOR.test(text) && !RESERVED.has(text) && this.take(text) ? text : undefined;
  }

  private name(): string {
    const text = this.token?.text ?? "";
    this.require(NAME.test(text) && !NO_NAMES.has(text));
    this.advance();
    return text;
  }

  private require(condition: boolean): void {
    this.isPlain &&= condition;
  }

  private expect(text: string): void {
    this.require(this.take(text));
  }

  private take(text: string): boolean {
    if (this.token?.text !== text) return false;
    this.advance();
    return true;
  }

  private advance(): void {
    this.end = this.token?.end ?? this.end;
    this.token = this.token?.next;
  }
}

function endsMember(next: Token | undefined): boolean {
  return next?.text === "}" || (next?.startsLine === true && STARTS_MEMBER.has(next.text));
}

/** Tells whether a token may be a part of the annotations and modifiers before a member. */
function mayPrecedeMember({ text, previous }: Token): boolean {
  const isName = previous?.text === "@" || previous?.text === ".";
  return isName || MODIFIERS.has(text) || /^(?:[@.([]|inline|infix|transparent)$/.test(text);
}

/** A method that the parser is not shown. */
export interface PlainMethod {
  readonly method: MethodDecl;
  readonly body: SkippedBody | undefined;
}

/**
 * Only a method that is indented like the first member counts. Any other may belong to a block or a
 * class without braces.
 */
function methodsAfter(brace: Token, bodies: ReadonlyMap<number, SkippedBody>): PlainMethod[] {
  const methods: PlainMethod[] = [];
  const opening = brace.next;
  if (!opening?.startsLine || opening === brace.partner) return methods;
  /** The first token of the statement at hand, while only annotations and modifiers have come. */
  let first: Token | undefined = opening;
  for (let token: Token | undefined = opening; token; token = nextSibling(token)) {
    if (!first && followsSeparator(token)) first = token;
    if (token.text === "def" && first?.indent === opening.indent) {
      const body = bodies.get(token.start);
      const method = new HeaderReader(first).method(body);
      if (method) methods.push({ method, body });
    }
    if (first && !mayPrecedeMember(token)) first = undefined;
  }
  return methods;
}

/**
 * Returns the plain methods outside the skipped `bodies`, by the offset of their class's opening
 * brace. The brackets among `tokens` must be balanced.
 */
export function plainMethodsIn(
  tokens: readonly Token[],
  bodies: readonly SkippedBody[],
): Map<number, readonly PlainMethod[]> {
  const byKeyword = new Map(bodies.map((body) => [body.keyword, body]));
  const found = new Map<number, readonly PlainMethod[]>();
  let skipped: SkippedBody | undefined;
  for (const token of tokens) {
    const { text, start } = token;
    if (skipped && skipped.start <= start && start < skipped.end) continue;
    if (text === "def") skipped = byKeyword.get(start) ?? skipped;
    else if (text === "{" && opensTemplate(token) && !isPackageBlock(token))
      found.set(start, methodsAfter(token, byKeyword));
  }
  return found;
}

/** The methods in `package a.b { ... }` belong to no class. */
function isPackageBlock({ previous: name }: Token): boolean {
  while (name?.previous?.text === ".") name = name.previous.previous;
  return name?.previous?.text === "package";
}
