// What the grammar is shown of the space between tokens.
import { wordSet } from "../../base/text";
import type { Substitution } from "../rewrite";
import { followsSeparator, type Token } from "./scanner";

function gapBefore({ previous, start }: Token, text: string): Substitution {
  return { start: previous?.end ?? 0, end: start, text };
}

/** Comments upset the grammar's count of indentation, and it reads them a character at a time. */
export function withoutComments(tokens: readonly Token[]): Substitution[] {
  return tokens
    .filter(({ followsComment }) => followsComment)
    .map((token) => gapBefore(token, token.startsLine ? `\n${" ".repeat(token.indent)}` : " "));
}

const TAKES_CONDITION = wordSet("if while for");

/** A break after a comma or before a dot means nothing to the grammar, and keeps lines short. */
function keepsLineBreak(token: Token): boolean {
  const { previous, text, startsLine } = token;
  if (startsLine && (text === "." || previous?.text === ",")) return true;
  const followsCondition = TAKES_CONDITION.has(previous?.partner?.previous?.text ?? "");
  return followsSeparator(token) && !followsCondition;
}

/**
 * The grammar opens an indented block wherever Scala 3 could, and fails on Scala 2 that is indented
 * unevenly. It opens none when only the line breaks between statements are left.
 */
export function withoutIndentation(tokens: readonly Token[]): Substitution[] {
  return tokens
    .filter(({ startsLine, followsComment }) => startsLine || followsComment)
    .map((token) => gapBefore(token, keepsLineBreak(token) ? "\n" : " "));
}
