// The valid Scala that tree-sitter-scala 0.24 refuses or misreads, and what it is shown instead.
// Names and values are always read from the original text, so a stand-in only has to have the right
// shape. `grammars/README.md` lists the gaps.
import { isAscii } from "../../base/text";
import type { Cst, ParseResult } from "../cst";
import { lex } from "../lexer";
import { parseRewritten, type Substitution } from "../rewrite";
import { NameSet, type Tokens } from "../tokens";
import { type Bridge, replace } from "./bridge";
import {
  abstractProcedure,
  constructorAnnotations,
  enumAccess,
  existential,
  givenWithBraces,
  lateImplicit,
  loneSelfType,
  namelessSelf,
  parentArguments,
} from "./declaration-bridges";
import {
  ascription,
  blockBeforeComma,
  blockFunction,
  laterFunction,
  methodValue,
  operatorsInFor,
  unitPatterns,
} from "./expression-bridges";
import { withoutComments, withoutIndentation } from "./gaps";
import { keywordsAsNames } from "./keywords";
import { scan, type Token } from "./scanner";

const DOLLAR = new NameSet(["$"]);

/** The grammar takes the `$` of `$"column"` and `$(param)` for the start of a macro's splice. */
function dollarNames(lexed: Tokens): Substitution[] {
  return Array.from(lexed.find(DOLLAR), (index) => lexed.startOf(index))
    .filter((start) => !/^\s*\{/.test(lexed.text.slice(start + 1, start + 9)))
    .map((start) => ({ start, end: start + 1, text: "S" }));
}

const BRIDGES = new Map<string, readonly Bridge[]>([
  ["{", [blockFunction]],
  ["=>", [blockBeforeComma, loneSelfType]],
  ["=", [blockBeforeComma]],
  ["def", [abstractProcedure]],
  [":", [ascription, laterFunction]],
  ["_", [methodValue, namelessSelf]],
  ["class", [constructorAnnotations]],
  ["extends", [parentArguments]],
  ["for", [operatorsInFor]],
  ["implicit", [lateImplicit]],
  ["case", [unitPatterns]],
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
