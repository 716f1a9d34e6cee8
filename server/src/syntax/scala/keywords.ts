// Scala 3's keywords are plain names in Scala 2, and the grammar reads both dialects at once.
import type { Substitution } from "../rewrite";
import { NameSet, type Tokens } from "../tokens";

/** What follows the keyword that starts a definition is a name or a bracket, on the same line. */
const STARTS_NO_DEFINITION = /^[ \t]*[^\s([`]|^[ \t]*[\r\n]/;
const IS_OPERAND = /^\s*(?:\.|=(?!>)|\))/;

/** For each keyword, the punctuation after it that makes it a name. */
const AFTER_NAME = new Map([
  ["enum", STARTS_NO_DEFINITION],
  ["export", STARTS_NO_DEFINITION],
  ["extension", STARTS_NO_DEFINITION],
  ["given", IS_OPERAND],
  ["then", IS_OPERAND],
  ["using", /^\s*=/],
]);
const KEYWORDS = new NameSet([...AFTER_NAME.keys(), "end"]);

/** `end` is a keyword only where it shares a line with one more word or operator, and no more. */
const END_MARKER =
  /(?<=^[ \t]*)end[ \t]+(?=\S)(?:`[^`\r\n]*`|[\p{L}\p{N}_$]*[-+*/%&|^<>=!?:~@#\\]*)[ \t]*(?:$|\/[/*])/muy;

function isName(lexed: Tokens, index: number): boolean {
  const word = lexed.nameAt(index);
  if (word === "end") {
    END_MARKER.lastIndex = lexed.startOf(index);
    return !END_MARKER.test(lexed.text);
  }
  const gap = lexed.gapAfter(index);
  const isMatched = gap.trim() === "" && lexed.nameAt(index + 1) === "match";
  return isMatched || (AFTER_NAME.get(word)?.test(gap) ?? false);
}

/** Gives another first letter to each such keyword that is used as a name, also inside `${...}`. */
export function keywordsAsNames(lexed: Tokens): Substitution[] {
  return [...lexed.find(KEYWORDS)]
    .filter((index) => !lexed.followsDot(index) && isName(lexed, index))
    .map((index) => lexed.startOf(index))
    .map((start) => ({ start, end: start + 1, text: "x" }));
}
