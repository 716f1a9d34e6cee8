// The valid Scala that tree-sitter-scala 0.24 refuses or misreads, and what it is shown instead.
// Names and values are always read from the original text, so a stand-in only has to have the right
// shape. `grammars/README.md` lists the gaps.
import { isAscii, wordSet } from "../../base/text";
import type { Cst, ParseResult } from "../cst";
import { lex } from "../lexer";
import { parseRewritten, type Substitution } from "../rewrite";
import { NameSet, type Tokens } from "../tokens";
import { withoutComments, withoutIndentation } from "./gaps";
import { keywordsAsNames } from "./keywords";
import {
  followsSeparator,
  nextSibling,
  opensTemplate,
  previousSibling,
  scan,
  type Token,
} from "./scanner";

type Bridge = (token: Token) => Substitution[];

function replace({ start, end }: Token, text: string): Substitution {
  return { start, end, text };
}

function insert(at: number, text: string): Substitution {
  return { start: at, end: at, text };
}

const DOLLAR = new NameSet(["$"]);

/** The grammar takes the `$` of `$"column"` and `$(param)` for the start of a macro's splice. */
function dollarNames(lexed: Tokens): Substitution[] {
  return Array.from(lexed.find(DOLLAR), (index) => lexed.startOf(index))
    .filter((start) => !/^\s*\{/.test(lexed.text.slice(start + 1, start + 9)))
    .map((start) => ({ start, end: start + 1, text: "S" }));
}

const ENDS_PARAMETER_TYPE = wordSet("=> = ; : case match");

/** Reads the parameters of a function at the start of a block, up to its arrow. */
function parametersAt(first: Token): { arrow: Token; changes: Substitution[] } | undefined {
  const name = first.text === "implicit" ? first.next : first;
  const after = name && nextSibling(name);
  if (!name || !after || (name.kind !== "word" && name.text !== "(")) return undefined;
  if (after.text === "=>") return name.text === "case" ? undefined : { arrow: after, changes: [] };
  if (after.text !== ":" || name.kind !== "word" || after.next?.startsLine) return undefined;
  let arrow = after.next;
  while (arrow && !ENDS_PARAMETER_TYPE.has(arrow.text)) arrow = nextSibling(arrow);
  if (arrow?.text !== "=>" || !arrow.previous) return undefined;
  const opening = name === first ? insert(first.start, "(") : replace(first, "(");
  return { arrow, changes: [opening, insert(arrow.previous.end, ")")] };
}

/**
 * In `{ x: Int => a; b }` the parameter gets parentheses, and the body gets braces of its own, so
 * that it runs to the end of the block whatever its layout.
 */
const blockFunction: Bridge = (brace) => {
  const changes: Substitution[] = [];
  let arrow: Token | undefined;
  for (let first = brace.next, head; first && (head = parametersAt(first)); first = arrow.next) {
    changes.push(...head.changes);
    arrow = head.arrow;
  }
  const last = brace.partner?.previous;
  const isImport = brace.previous?.text === ".";
  if (!arrow || !last || isImport || opensTemplate(brace)) return [];
  return [...changes, insert(arrow.end, "{"), insert(last.end, "}")];
};

/** `()` is no pattern to the grammar. */
const unitPatterns: Bridge = (keyword) => {
  const changes: Substitution[] = [];
  for (let token = keyword.next; token; token = token.next) {
    if (ENDS_PATTERN.has(token.text) || token === keyword.parent?.partner) break;
    const { previous, next } = token;
    const isArguments = previous !== keyword && previous?.kind === "word";
    if (token.text === "(" && next?.text === ")" && !isArguments)
      changes.push({ start: token.start, end: next.end, text: "0" });
  }
  return changes;
};
const ENDS_PATTERN = wordSet("=> = <- : if case class object extends");

/**
 * A comma does not end an indented block for the grammar, so the body of a function or the value
 * of a named argument gets braces.
 */
const blockBeforeComma: Bridge = (arrow) => {
  if (arrow.parent?.text !== "(" || !arrow.next?.startsLine) return [];
  const parameters = previousSibling(arrow);
  const before = parameters && previousSibling(parameters);
  const isFunction = parameters && (!before || before.text === "," || before.text === "=");
  let comma: Token | undefined = arrow;
  while (comma && comma.text !== ",") comma = nextSibling(comma);
  if (!isFunction || !comma?.previous || (arrow.text === "=" && !comma.startsLine)) return [];
  const { end } = comma.previous;
  return [insert(arrow.end, "{"), { start: end, end: comma.start, text: "}" }];
};

/** A class may hold nothing but its self type. */
const loneSelfType: Bridge = (arrow) => {
  const { parent, next } = arrow;
  return parent && next?.text === "}" && opensTemplate(parent) ? [insert(arrow.end, ";")] : [];
};

/** After `def run(a: Int)` with no type and no body, the grammar misses the end of the line. */
const abstractProcedure: Bridge = (keyword) => {
  let last = keyword.next;
  let next = last && nextSibling(last);
  while (next?.text === "(" || next?.text === "[") [last, next] = [next.partner, nextSibling(next)];
  const endsHere = next && followsSeparator(next) && next.text !== "{";
  return last && endsHere ? [insert(last.end, ";")] : [];
};

const ACCESS = wordSet("private protected");

/** An enum takes no modifier, so it loses `private` or `private[scope]`. */
const enumAccess: Bridge = (keyword) => {
  const before = previousSibling(keyword);
  const modifier = before?.text === "[" ? before.previous : before;
  return modifier && ACCESS.has(modifier.text)
    ? [{ start: modifier.start, end: keyword.start, text: "" }]
    : [];
};

/** `end` at the start of a line is a keyword only where one more word completes the line. */
const endAsName: Bridge = (word) => {
  const { next } = word;
  const isMarker = next && !next.startsLine && (next.next?.startsLine ?? true);
  return isMarker || !word.startsLine ? [] : [replace(word, "End")];
};

/** An existential type loses its clause, which leaves the names that it declares unknown. */
const existential: Bridge = ({ start, next }) =>
  next?.text === "{" && next.partner ? [{ start, end: next.partner.end, text: "" }] : [];

/** `given A with { ... }` is read as `given A = new { ... }`. */
const givenWithBraces: Bridge = (keyword) => {
  let token: Token | undefined = keyword;
  while (token && token.text !== "with" && token.text !== "=") {
    token = nextSibling(token);
    if (token && followsSeparator(token)) return [];
  }
  return token?.text === "with" && token.next?.text === "{" ? [replace(token, "= new")] : [];
};

/** The grammar cannot go on before a colon that starts a line, nor after a postfix operator. */
const ascription: Bridge = (colon) => {
  const { previous, next } = colon;
  if (!previous || next?.startsLine) return [];
  if (colon.startsLine) return [{ start: previous.end, end: colon.start, text: " " }];
  const isPostfix =
    previous.kind === "word" && !previous.startsLine && previous.previous?.text === "}";
  return isPostfix ? [insert(previous.start, ".")] : [];
};

/** A function may also be the last statement of a block, or the body of a case. */
const laterFunction: Bridge = ({ previous: name, parent }) => {
  if (name?.kind !== "word" || parent?.text !== "{") return [];
  const isCaseBody = name.previous?.text === "=>" && parent.next?.text === "case";
  const startsStatement = isCaseBody || followsSeparator(name);
  return startsStatement && !opensTemplate(parent) ? (parametersAt(name)?.changes ?? []) : [];
};

const ENDS_NO_OPERAND = wordSet("<- = => :");

/** Between the braces of a `for`, the grammar ends a line even after an infix operator. */
const operatorsInFor: Bridge = ({ next: brace }) => {
  const changes: Substitution[] = [];
  for (
    let token = brace?.text === "{" ? brace.next : undefined;
    token;
    token = nextSibling(token)
  ) {
    const { kind, text, end, next } = token;
    if (kind === "operator" && !ENDS_NO_OPERAND.has(text) && next?.startsLine)
      changes.push({ start: end, end: next.start, text: " " });
  }
  return changes;
};

/** The grammar takes a class's parameters for more arguments of `@Inject()` before them. */
const constructorAnnotations: Bridge = ({ next: name }) => {
  const changes: Substitution[] = [];
  let sign = name?.next?.text === "[" ? nextSibling(name.next) : name?.next;
  while (sign?.text === "@" && !sign.startsLine) {
    let list = sign.next?.next;
    while (list?.text === ".") list = list.next?.next;
    if (list?.text !== "(" || !list.partner) break;
    changes.push({ start: sign.start, end: list.partner.end, text: "" });
    sign = nextSibling(list);
  }
  return changes;
};

/** A parent takes two lists of arguments, or only one before `with`. More are joined into one. */
const parentArguments: Bridge = ({ next }) => {
  let token = next?.next;
  while (token?.text === "." || token?.text === "[")
    token = token.text === "." ? token.next?.next : nextSibling(token);
  const lists: Token[] = [];
  for (; token?.text === "(" && !token.startsLine; token = nextSibling(token)) lists.push(token);
  if (lists.length <= (token?.text === "with" ? 1 : 2)) return [];
  const isFilled = (list: Token): boolean => list.next !== list.partner;
  return lists.slice(1).map((list, before) => ({
    start: list.previous?.start ?? list.start,
    end: list.end,
    text: isFilled(list) && lists.slice(0, before + 1).some(isFilled) ? "," : "",
  }));
};

const MEMBER_MODIFIERS = wordSet("override private protected final ]");

/** Among a class's parameters, `implicit` may only come first. */
const lateImplicit: Bridge = (keyword) => {
  const { parent, previous, next } = keyword;
  const isLate = parent?.text === "(" && MEMBER_MODIFIERS.has(previous?.text ?? "");
  return isLate && (next?.text === "val" || next?.text === "var") ? [replace(keyword, "")] : [];
};

const ENDS_EXPRESSION = wordSet("if else match with yield catch finally");

/** Nothing may follow `a.method _`. Without its arguments, the method is a function all the same. */
const methodValue: Bridge = (blank) => {
  const { previous, next } = blank;
  const isSelected = previous?.kind === "word" && previous.previous?.text === ".";
  const goesOn = next?.kind === "word" && !next.startsLine && !ENDS_EXPRESSION.has(next.text);
  return isSelected && goesOn && !blank.startsLine ? [replace(blank, "")] : [];
};

const BRIDGES = new Map<string, readonly Bridge[]>([
  ["{", [blockFunction]],
  ["=>", [blockBeforeComma, loneSelfType]],
  ["=", [blockBeforeComma]],
  ["def", [abstractProcedure]],
  [":", [ascription, laterFunction]],
  ["_", [methodValue]],
  ["class", [constructorAnnotations]],
  ["extends", [parentArguments]],
  ["for", [operatorsInFor]],
  ["implicit", [lateImplicit]],
  ["case", [unitPatterns]],
  ["end", [endAsName]],
  ["enum", [enumAccess]],
  ["forSome", [existential]],
  ["given", [givenWithBraces]],
]);

function bridgesOf(tokens: readonly Token[]): Substitution[] {
  const changes: Substitution[] = [];
  for (const token of tokens) {
    const isUnicodeArrow = token.kind === "operator" && token.text.length > token.end - token.start;
    if (isUnicodeArrow) changes.push(replace(token, token.text));
    // A name that nothing declares has an unknown type.
    if (token.kind === "xml") changes.push(replace(token, "xml"));
    const bridges = BRIDGES.get(token.text);
    if (bridges) for (const bridge of bridges) changes.push(...bridge(token));
  }
  return changes;
}

/** Letters without case, as in Chinese, of which the grammar knows too few. */
const CASELESS_LETTER = /\p{Lo}/gu;

/** Reads indentation as Scala 3 does and, if that fails, ignores it as Scala 2 does. */
export function parseBridged(parse: (text: string) => ParseResult, original: string): ParseResult {
  const text = isAscii(original)
    ? original
    : original.replace(CASELESS_LETTER, (letter) => "x".repeat(letter.length));
  const lexed = lex("scala", text);
  const { tokens, isBalanced } = scan(lexed);
  const trailer = { start: tokens.at(-1)?.end ?? 0, end: text.length, text: "\n" };
  const bridges = [...dollarNames(lexed), ...keywordsAsNames(lexed), ...bridgesOf(tokens), trailer];
  const parseWith = (gaps: readonly Substitution[]): ParseResult =>
    parseRewritten(parse, text, [...bridges, ...gaps]);
  const indented = parseWith(withoutComments(tokens));
  const flat = indented.hasError && isBalanced ? parseWith(withoutIndentation(tokens)) : undefined;
  const parsed = flat && !flat.hasError ? flat : indented;
  if (bridges.some((each) => each.text === "{")) removeAddedBraces(parsed.root, text);
  return parsed;
}

function isAdded(node: Cst | undefined): boolean {
  return node !== undefined && node.start === node.end && !node.missing;
}

/** Gives a function's body the shape that it has without braces: one expression, or a block. */
function removeAddedBraces(parent: Cst, text: string): void {
  for (const [i, node] of parent.children.entries()) {
    if (node.children.length === 0) continue;
    removeAddedBraces(node, text);
    if (node.type !== "block" || !isAdded(node.children[0])) continue;
    const children = node.children.slice(1, -1);
    const [first] = children;
    if (!first) continue;
    const isExpression =
      children.length === 1 &&
      !/_de(?:finition|claration)$/.test(first.type) &&
      !text.slice(node.start, first.start).includes("\n");
    parent.children[i] = isExpression
      ? { ...first, field: node.field }
      : { ...node, type: "indented_block", start: first.start, children };
  }
}
