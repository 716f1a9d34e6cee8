// The bridges for expressions and patterns. See `bridges.ts`.
import { wordSet } from "../../base/text";
import type { Substitution } from "../rewrite";
import { type Bridge, insert, replace } from "./bridge";
import {
  followsSeparator,
  nextSibling,
  opensTemplate,
  previousSibling,
  type Token,
} from "./scanner";

const ENDS_PARAMETER_TYPE = wordSet("=> = ; : case match");

/** Reads the parameters of a function in a block, up to its arrow. */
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
export const blockFunction: Bridge = (brace) => {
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
export const unitPatterns: Bridge = (keyword) => {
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
export const blockBeforeComma: Bridge = (arrow) => {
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

/** The grammar cannot go on before a colon that starts a line, nor after a postfix operator. */
export const ascription: Bridge = (colon) => {
  const { previous, next } = colon;
  if (!previous || next?.startsLine) return [];
  if (colon.startsLine) return [{ start: previous.end, end: colon.start, text: " " }];
  const isPostfix =
    previous.kind === "word" && !previous.startsLine && previous.previous?.text === "}";
  return isPostfix ? [insert(previous.start, ".")] : [];
};

/** A function may also be the last statement of a block, or the body of a case. */
export const laterFunction: Bridge = ({ previous: name, parent }) => {
  if (name?.kind !== "word" || parent?.text !== "{") return [];
  const isCaseBody = name.previous?.text === "=>" && parent.next?.text === "case";
  const startsStatement = isCaseBody || followsSeparator(name);
  return startsStatement && !opensTemplate(parent) ? (parametersAt(name)?.changes ?? []) : [];
};

const ENDS_NO_OPERAND = wordSet("<- = => :");

/** Between the braces of a `for`, the grammar ends a line even after an infix operator. */
export const operatorsInFor: Bridge = ({ next: brace }) => {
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

const ENDS_EXPRESSION = wordSet("if else match with yield catch finally");

/** Nothing may follow `a.method _`. Without its arguments, the method is a function all the same. */
export const methodValue: Bridge = (blank) => {
  const { previous, next } = blank;
  const isSelected = previous?.kind === "word" && previous.previous?.text === ".";
  const goesOn = next?.kind === "word" && !next.startsLine && !ENDS_EXPRESSION.has(next.text);
  return isSelected && goesOn && !blank.startsLine ? [replace(blank, "")] : [];
};
