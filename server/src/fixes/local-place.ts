// Where a local variable can be declared so that it is set each time an expression is about to run.
import { indentAt, lineEnd, lineEnding, lineStart, startsLine } from "../base/layout";
import type { Span } from "../base/text";
import { ancestorsOf } from "../semantic/field-access";
import type { TypedFile } from "../semantic/typing/typed-file";
import type { Value } from "../semantic/values";
import { findMethods, functionalMethod } from "../semantic/symbols/members";
import { symbolOf, type Type } from "../semantic/symbols/types";
import { child, type Cst, field, isInside, nodesAround, tokensOf } from "../syntax/cst";
import type { Expr } from "../syntax/facts";
import { nameOf, partsOf } from "../syntax/scala/types";
import type { Edit } from "./fix";

export type LocalPlace =
  /** The node is one of a sequence of statements. */
  | { readonly kind: "before"; readonly node: Cst }
  /**
   * The node stands alone and needs braces. In Java, a `keyword` such as `return` hands its value
   * on.
   */
  | {
      readonly kind: "around";
      readonly node: Cst;
      readonly opening?: string;
      readonly keyword?: string;
      readonly ending?: string;
    };

/**
 * The places in the expression's own branch, loop body or function. The one that reads best comes
 * first.
 */
export function placesBefore(tree: Cst, value: Value): LocalPlace[] {
  const { text, facts } = value.typed.unit;
  const path = nodesAround(tree, value.expr);
  return facts.language === "java" ? inJava(path, value) : inScala(path, text);
}

const JAVA_SEQUENCES = new Set(["block", "constructor_body", "switch_block_statement_group"]);

function inJava(path: readonly Cst[], value: Value): LocalPlace[] {
  for (const [i, node] of path.entries()) {
    const parent = path[i + 1];
    if (!parent || parent.type === "class_body" || node.type === "explicit_constructor_invocation")
      break;
    if (node.type === "switch_label") continue;
    if (JAVA_SEQUENCES.has(parent.type)) return [{ kind: "before", node }];
    if (isJavaBody(node, parent)) return [{ kind: "around", node }];
    if (parent.type === "switch_rule") {
      const yields = node.type === "expression_statement" && !isJavaStatement(path.slice(i + 3));
      return [{ kind: "around", node, keyword: yields ? "yield " : "" }];
    }
    const returns = parent.type === "lambda_expression" ? returnsValue(value, parent) : undefined;
    if (returns !== undefined)
      return [{ kind: "around", node, keyword: returns ? "return " : "", ending: ";" }];
  }
  return [];
}

function isJavaBody({ field: role = "" }: Cst, parent: Cst): boolean {
  return (
    /^(?:if|while|do|for|enhanced_for)_statement$/.test(parent.type) &&
    /^(?:body|consequence|alternative)$/.test(role)
  );
}

/** The grammar has one node for a `switch` that is a statement and for one that has a value. */
function isJavaStatement([node, parent, outer]: readonly Cst[]): boolean {
  if (!node || !parent) return false;
  if (parent.type === "expression_statement") return outer?.type !== "switch_rule";
  return (
    JAVA_SEQUENCES.has(parent.type) ||
    parent.type === "labeled_statement" ||
    isJavaBody(node, parent)
  );
}

/** Whether a lambda around a value returns its body's result. Undefined where that is not known. */
function returnsValue(value: Value, at: Span): boolean | undefined {
  const { typed } = value;
  const lambda = ancestorsOf(value).find(
    ({ kind, start }) => kind === "lambda" && start === at.start,
  );
  if (lambda?.kind !== "lambda") return undefined;
  const mayBeStatement = ["call", "new", "assign"].includes(lambda.body.kind);
  if (!mayBeStatement) return true;
  const answers = new Set(
    targetTypesOf(typed, lambda).map((type) => {
      const result = functionalMethod(type)?.result;
      return result && !(result.kind === "primitive" && result.name === "void");
    }),
  );
  return answers.size === 1 ? [...answers][0] : undefined;
}

/**
 * The types that a lambda may have. A body without braces can fit several overloads, such as those
 * of `submit`.
 */
function targetTypesOf(typed: TypedFile, lambda: Expr): Type[] {
  const parent = typed.parents.get(lambda);
  const call = parent && typed.calls.get(parent);
  const index = call?.expr.args.indexOf(lambda) ?? -1;
  const owner = symbolOf(call?.receiver) ?? call?.method?.owner;
  const overloads =
    call && owner
      ? findMethods(owner, call.name).filter(
          ({ params }) => params.length === call.expr.args.length,
        )
      : [];
  return overloads.length > 1
    ? overloads.flatMap(({ params }) => params[index] ?? [])
    : [typed.typeOf(lambda)];
}

const SCALA_HEADERS =
  /^(?:extends_clause|class_parameters|parameters|annotation|compilation_unit)$/;
const SCALA_BODIES = /^(?:(?:lambda|for|try|while|do_while)_expression|function_definition)$/;
const SCALA_VALUES = /^va[lr]_definition$/;

function inScala(path: readonly Cst[], text: string): LocalPlace[] {
  const operands: LocalPlace[] = [];
  for (const [i, node] of path.entries()) {
    const [parent, ...outer] = path.slice(i + 1);
    if (!parent || SCALA_HEADERS.test(parent.type)) break;
    const isSequence = isScalaSequence(node, parent, outer);
    if (isSequence && !isLazy(node) && !hasForwardReference(parent, node, text))
      return [{ kind: "before", node }, ...operands];
    if (node.type.endsWith("_definition")) {
      // Braces around a definition would end its scope, so they go around its value.
      const value = SCALA_VALUES.test(node.type) ? field(node, "value") : undefined;
      return value ? [{ kind: "around", node: value }, ...operands] : [];
    }
    const isAlone = parent.type === "indented_block" && partsOf(parent).length === 1 && !isSequence;
    if (isAlone || standsAlone(node, parent, outer[0]))
      return [{ kind: "around", node }, ...operands];
    // A brace that starts a statement would be an argument of the statement before.
    if (isSequence || parent.type === "template_body" || parent.type === "indented_block")
      return [{ kind: "around", node, opening: "locally {" }, ...operands];
    const isArgument =
      parent.type === "arguments" && !/^(?:assignment|ascription)_expression$/.test(node.type);
    if (isArgument || node.field === "right") operands.push({ kind: "around", node });
  }
  return [];
}

/**
 * The grammar also makes a block of any indented body, which Scala 2 does not. It cannot read a
 * `val` right after a `=>`.
 */
function isScalaSequence(node: Cst, parent: Cst, [outer, outermost]: readonly Cst[]): boolean {
  if (parent.type === "case_clause") return node.field === "body";
  const isInBlockFunction = outer?.type === "lambda_expression" && outermost?.type === "block";
  return (
    parent.type === "block" ||
    (parent.type === "indented_block" && (outer?.type === "case_clause" || isInBlockFunction))
  );
}

/** Whether an expression is a whole body, branch, guard or loop condition. */
function standsAlone(node: Cst, parent: Cst, outer: Cst | undefined): boolean {
  if (SCALA_BODIES.test(parent.type))
    return node.field === "body" || parent.type === "lambda_expression";
  if (parent.type === "if_expression") return node.field !== "condition";
  if (parent.type === "enumerator") return outer?.children[0] !== parent && node.type !== "guard";
  if (parent.type === "parenthesized_expression")
    return outer?.type.endsWith("while_expression") === true;
  return parent.type === "guard" || parent.type === "finally_clause";
}

function isLazy(node: Cst): boolean {
  return child(child(node, "modifiers"), "lazy") !== undefined;
}

/**
 * scalac refuses a `val` between the use of a local method, class or lazy value and its definition.
 */
function hasForwardReference({ children }: Cst, statement: Cst, text: string): boolean {
  const index = children.indexOf(statement);
  const later = children
    .slice(index)
    .flatMap((node) => field(node, "name") ?? (isLazy(node) ? field(node, "pattern") : []) ?? []);
  const names = new Set(later.map((name) => nameOf(name, text)));
  return (
    names.size > 0 &&
    children
      .slice(0, index)
      .some((node) => tokensOf(node).some((token) => names.has(nameOf(token, text))))
  );
}

/**
 * The insertions that put declarations in a place. They keep every comment with the code that it is
 * about.
 */
export function declareAt(
  tree: Cst,
  typed: TypedFile,
  place: LocalPlace,
  declarations: readonly string[],
): Edit[] {
  const { text, path, facts } = typed.unit;
  const insert = (at: number, added: string): Edit => ({
    file: path,
    start: at,
    end: at,
    text: added,
  });
  const eol = lineEnding(text);
  const tokens = tokensOf(tree);
  const { start } = place.node;
  const previous = tokens.findLast((token) => token.end <= start) ?? tree;
  const ownsLine = startsLine(text, start);
  const inline = declarations
    .map((each) => (facts.language === "scala" ? `${each}; ` : `${each} `))
    .join("");
  const lines = declarations.map((each) => indentAt(text, start) + each + eol).join("");
  const above = (): Edit => insert(startOfComments(text, start, previous.end), lines);
  if (place.kind === "before")
    return [ownsLine && text[start] !== "{" ? above() : insert(start, inline)];
  const { opening = "{", keyword = "", ending = "" } = place;
  const end = tokens.findLast((token) => isInside(token, place.node))?.end ?? place.node.end;
  const followsHeader =
    ownsLine && !place.opening && !["(", ","].includes(previous.type) && text[start] !== "{";
  if (!followsHeader)
    return [insert(start, `${opening} ${inline}${keyword}`), insert(end, `${ending} }`)];
  const closing = `${eol}${indentAt(text, previous.start)}}`;
  const endsLine = /^\s*(?:\/\/.*)?$/.test(text.slice(end, lineEnd(text, end)));
  const edits = [insert(previous.end, " {"), above(), insert(start, keyword), insert(end, ending)];
  return [
    ...edits.filter((edit) => edit.text !== ""),
    insert(endsLine ? lineEnd(text, end) : end, closing),
  ];
}

/** The start of the line of `offset`, or of the line comments right above it. */
function startOfComments(text: string, offset: number, limit: number): number {
  let start = lineStart(text, offset);
  while (start > limit) {
    const above = lineStart(text, start - (text.startsWith("\r\n", start - 2) ? 2 : 1));
    const line = text.slice(above, start).trim();
    if (above < limit || !line.startsWith("//") || line.includes("*/")) break;
    start = above;
  }
  return start;
}
