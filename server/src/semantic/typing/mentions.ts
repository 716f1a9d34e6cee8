// Where a file's code spells a name. This tells which members a question needs to have typed.
import { NameSet, type Tokens } from "../../syntax/tokens";
import type { Unit } from "../symbols/symbols";

/** Tells whether the identifier with this number is a mention that matters. */
export type MentionTest = (tokens: Tokens, index: number) => boolean;

/** Scala's `for` calls these methods without naming them. */
export const CALLED_BY_FOR = new Set(["foreach", "map", "flatMap"]);

/** The lexer lists all such names, but neither operators nor `<init>`. */
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/**
 * Returns the offsets at which a file has one of `names`, or an import's alias for one. Returns
 * undefined where the tokens cannot tell, so that every member has to be read.
 */
export function mentionsIn(unit: Unit, names: NameSet, counts?: MentionTest): number[] | undefined {
  const { tokens, facts } = unit;
  const isOneOperator = names.names.size === 1 && !IDENTIFIER.test([...names.names].join());
  if (!tokens || isOneOperator) return undefined;
  const aliases = facts.imports
    .filter(({ path, alias }) => alias !== undefined && names.names.has(path.at(-1) ?? ""))
    .map(({ alias = "" }) => alias);
  const wanted = aliases.length > 0 ? new NameSet([...names.names, ...aliases]) : names;
  return [...tokens.find(wanted)]
    .filter((index) => counts?.(tokens, index) ?? true)
    .map((index) => tokens.startOf(index));
}

const ASSIGNMENT_AFTER = /^[\s).`]*(?:[-+*/%&|^<>:~!?#@\\]*=(?!=)|\+\+|--)/;
const STEP_BEFORE = /(?:\+\+|--)[\s(]*$/;
const DOT = /^[\s()]*\.\s*$/;

/** Tells whether an assignment operator follows a name, or `++` or `--` stands before its path. */
export function mayBeAssignedAt(tokens: Tokens, index: number): boolean {
  if (ASSIGNMENT_AFTER.test(tokens.gapAfter(index))) return true;
  return STEP_BEFORE.test(tokens.gapAfter(beforePath(tokens, index)));
}

const BUILDING_KEYWORDS = new Set(["new", "extends", "with"]);
/** Arguments, type arguments, or the arrow with which an import renames a class. */
const BUILDING_GAP = /^[\s`]*(?:[([]|=>|⇒)/;

/**
 * Tells whether a class's name, or `super`, may stand in a call of a constructor. Most mentions of
 * a class only state the type of a parameter or a variable.
 */
export function mayBeBuiltAt(tokens: Tokens, index: number): boolean {
  const before = beforePath(tokens, index);
  return (
    (before >= 0 && BUILDING_KEYWORDS.has(tokens.nameAt(before))) ||
    BUILDING_GAP.test(tokens.gapAfter(index)) ||
    ["apply", "as"].includes(tokens.nameAt(index + 1))
  );
}

/** Returns the identifier before the dotted path that ends at `index`, or -1. */
function beforePath(tokens: Tokens, index: number): number {
  let before = index - 1;
  while (before >= 0 && DOT.test(tokens.gapAfter(before))) before--;
  return before;
}

const BEFORE_A_CALL = new Set(["return", "else", "do", "throw", "assert", "yield", "case"]);

/** Tells whether a name in Java code has arguments after it, and no result type before it. */
export function mayBeCalledAt(tokens: Tokens, index: number): boolean {
  if (!tokens.gapAfter(index).trimStart().startsWith("(")) return false;
  return tokens.gapAfter(index - 1).trim() !== "" || BEFORE_A_CALL.has(tokens.nameAt(index - 1));
}

const AFTER_DOT = /\.[\s\\`]*$/;
const AFTER_OPERAND = /(?:^|[)\]}"])\s*$/;
const BEFORE_OPERAND = /^\s*(?:[({"]|$)/;

/** Tells whether a name follows a dot, or stands between two operands as a Scala method may. */
export function mayBeCalledOnValueAt(tokens: Tokens, index: number): boolean {
  const before = tokens.gapAfter(index - 1);
  if (AFTER_DOT.test(before)) return true;
  return AFTER_OPERAND.test(before) && BEFORE_OPERAND.test(tokens.gapAfter(index));
}
