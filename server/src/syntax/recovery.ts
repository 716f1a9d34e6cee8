// Keeps a syntax error in Java or Scala from spreading. Tree-sitter's own recovery may join a
// half-typed statement with all that follows it. So each statement is tried alone, inside the
// headers around it, and the text is parsed again without those that fail.
import type { Span } from "../base/text";
import { type Cst, isInside, type Parse, spanOf } from "./cst";
import {
  blocksOf,
  type IndentedLines,
  linesOfCode,
  spanOfLines,
  statementsOf,
} from "./indentation";
import type { JvmLanguage } from "./lexer";
import { parseRewritten, Rewrite, type Substitution } from "./rewrite";

export interface Recovered {
  /** A statement or a member that was left out is an `ERROR` node without children. */
  readonly root: Cst;
  readonly errors: readonly Span[];
  /** All that is outside `errors` was read as it is meant. Otherwise the tree is a guess. */
  readonly isLocal: boolean;
}

/** The trials may parse this many times the length of the text, and this many characters more. */
const [TRIAL_FACTOR, TRIAL_SPARE] = [12, 50_000];

/** The text around a statement, without its neighbours. */
interface Context {
  readonly before: string;
  readonly after: string;
}

/** Returns the least code that is valid in place of some lines. */
function standInFor(language: JvmLanguage, lines: IndentedLines): Substitution {
  const isCase = /^case (?!class|object)/.test(lines[0]?.code ?? "");
  const texts = {
    java: isCase ? "default: {}" : "{}",
    scala: isCase ? "case _ => 0" : "0",
  };
  return { ...spanOfLines(lines), text: texts[language] };
}

class Search {
  private budget: number;

  constructor(
    private readonly parse: Parse,
    private readonly language: JvmLanguage,
    private readonly text: string,
  ) {
    this.budget = TRIAL_FACTOR * text.length + TRIAL_SPARE;
  }

  get isExhausted(): boolean {
    return this.budget < 0;
  }

  /** Returns the stand-ins that make a statement parse. */
  repair(statement: IndentedLines, context: Context): Substitution[] {
    const { language } = this;
    const span = spanOfLines(statement);
    const parsesWith = (changes: readonly Substitution[]): boolean =>
      this.parses(context.before + this.excerpt(span, changes) + context.after);
    if (parsesWith([])) return [];
    const whole = [standInFor(language, statement)];
    const blocks = blocksOf(language, statement);
    const emptied = blocks.map((block) => standInFor(language, block));
    if (blocks.length === 0 || !parsesWith(emptied)) return whole;
    const inner = blocks.flatMap((block) => {
      const { start, end } = spanOfLines(block);
      const before = context.before + this.excerpt({ start: span.start, end: start }, emptied);
      const after = this.excerpt({ start: end, end: span.end }, emptied) + context.after;
      return statementsOf(block).flatMap((each) => this.repair(each, { before, after }));
    });
    return inner.length > 0 && parsesWith(inner) ? inner : whole;
  }

  private parses(code: string): boolean {
    this.budget -= code.length;
    return this.isExhausted || !this.parse(this.language, `${code}\n`, () => true).hasError;
  }

  private excerpt(span: Span, changes: readonly Substitution[]): string {
    let [code, at] = ["", span.start];
    for (const change of changes.filter((each) => isInside(each, span))) {
      code += this.text.slice(at, change.start) + change.text;
      at = change.end;
    }
    return code + this.text.slice(at, span.end);
  }
}

/** Gives up where the layout is no guide, which shows in the loss of most of the top level. */
function standInsFor(
  parse: Parse,
  language: JvmLanguage,
  text: string,
): Substitution[] | undefined {
  const search = new Search(parse, language, text);
  const standIns: Substitution[] = [];
  let [lostLines, allLines] = [0, 0];
  for (const statement of statementsOf(linesOfCode(language, text))) {
    const repairs = search.repair(statement, { before: "", after: "" });
    if (repairs[0]?.start === statement[0]?.start) lostLines += statement.length;
    allLines += statement.length;
    for (const repair of repairs) standIns.push(repair);
  }
  return search.isExhausted || 2 * lostLines > allLines ? undefined : standIns;
}

const STAND_IN_NODES = { java: "block", scala: "integer_literal" };

function markAsError(language: JvmLanguage, parent: Cst, lost: Span): void {
  const index = parent.children.findLastIndex(({ start }) => start < lost.end);
  const node = parent.children[index];
  if (!node) return;
  if (node.type === STAND_IN_NODES[language] && isInside(node, lost))
    parent.children[index] = { ...node, type: "ERROR", end: lost.end, children: [] };
  else markAsError(language, node, lost);
}

/** Returns the outermost syntax errors in a tree. */
export function errorsIn(node: Cst): Span[] {
  return node.type === "ERROR" || node.missing ? [spanOf(node)] : node.children.flatMap(errorsIn);
}

/** Parses a text without its broken statements, if they can be told from the rest. */
function parseRepaired(parse: Parse, language: JvmLanguage, text: string): Recovered | undefined {
  const standIns = standInsFor(parse, language, text);
  const repaired = standIns && parseRewritten((code) => parse(language, code), text, standIns);
  if (!repaired || repaired.hasError) return undefined;
  for (const standIn of standIns) markAsError(language, repaired.root, standIn);
  return { root: repaired.root, errors: standIns.map(spanOf), isLocal: true };
}

export function parseRecovering(parse: Parse, language: JvmLanguage, text: string): Recovered {
  const { root, hasError } = parse(language, text);
  if (!hasError) return { root, errors: [], isLocal: true };
  const repaired = parseRepaired(parse, language, text);
  if (repaired) return repaired;
  const errors = errorsIn(root);
  return { root, errors: errors.length > 0 ? errors : [spanOf(root)], isLocal: false };
}

/** The stand-in for a method's body. */
export interface EmptiedBody extends Substitution {
  /** Tells whether the node around the stand-in is the method that it was made for. */
  belongsTo(method: Cst): boolean;
}

/** Returns the node whose `body` starts at an offset. */
function holderOfBodyAt(node: Cst, offset: number): Cst | undefined {
  const inner = node.children.findLast(({ start }) => start <= offset);
  if (!inner) return undefined;
  return inner.field === "body" && inner.start === offset ? node : holderOfBodyAt(inner, offset);
}

/**
 * Recovers from errors between the members of classes without reading their bodies, which is
 * several times quicker. Returns undefined where only the whole text can tell.
 */
export function recoverAround(
  parse: Parse,
  language: JvmLanguage,
  text: string,
  bodies: readonly EmptiedBody[],
): Recovered | undefined {
  if (bodies.length === 0) return undefined;
  const rewrite = new Rewrite(text, bodies);
  const recovered = parseRepaired(parse, language, rewrite.text);
  if (!recovered) return undefined;
  const { root, errors } = recovered;
  rewrite.moveTreeBack(root);
  for (const error of errors) rewrite.moveBack(error);
  const isSettled = (body: EmptiedBody): boolean => {
    const loss = errors.find((error) => isInside(body, error));
    // Whether to give up on a file depends on how many lines it loses at the top level.
    if (loss) return !root.children.some(({ start }) => start === loss.start);
    // A half-typed header can make the next block pass for a method's body.
    const holder = holderOfBodyAt(root, body.start);
    return holder !== undefined && body.belongsTo(holder);
  };
  return bodies.every(isSettled) ? recovered : undefined;
}
