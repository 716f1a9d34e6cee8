// Helpers for reading Python's syntax tree.
import type { Span } from "../../base/text";
import { type Cst, field, spanOf } from "../cst";
import type { Expr, TypeRef } from "../facts";

const NAMED_NODE = /^(?:[a-z]+(?:_[a-z]+)+|ERROR)$/;
const ONE_WORD_NODES = new Set(
  `assignment attribute block call decorator dictionary ellipsis false float identifier integer
   interpolation list none pair parameters set slice string subscript true tuple`.split(/\s+/),
);
/** These are both a keyword and a node that starts with that keyword. */
const KEYWORD_NODES = new Set(["await", "lambda", "type", "yield"]);

/** Returns the children of a node, without keywords, punctuation and backslashes. */
export function partsOf(node: Cst | undefined): Cst[] {
  const isPart = ({ type, children }: Cst): boolean =>
    KEYWORD_NODES.has(type)
      ? children.length > 0
      : type !== "line_continuation" && (ONE_WORD_NODES.has(type) || NAMED_NODE.test(type));
  return node?.children.filter(isPart) ?? [];
}

export function textOf(node: Cst | undefined, text: string): string {
  return node ? text.slice(node.start, node.end) : "";
}

/** Returns the parts of a name such as `a.b.c`, or nothing for any other expression. */
export function pathOf(node: Cst | undefined, text: string): string[] | undefined {
  if (node?.type === "identifier") return [textOf(node, text)];
  if (node?.type === "dotted_name") return partsOf(node).map((part) => textOf(part, text));
  const head = node?.type === "attribute" ? pathOf(field(node, "object"), text) : undefined;
  return head && [...head, textOf(field(node, "attribute"), text)];
}

export function namedRef(path: readonly string[], at: Span): TypeRef {
  return { kind: "named", path, args: [], diamond: false, ...spanOf(at) };
}

/** Reads an annotation. `Optional[T]` and `T | None` count as `T`, and arguments are dropped. */
export function readType(node: Cst, text: string): TypeRef {
  const written = textOf(node, text).replace(/#.*|[\s\\"'()]/g, "");
  const inner = written
    .replace(/^(?:\w+\.)?Optional\[(.*)\]$/, "$1")
    .replace(/^None\||\|None$/, "");
  const name = /^([\w.]+)(?:\[.*\])?$/.exec(inner)?.[1];
  return name ? namedRef(name.split("."), node) : { kind: "unknown", ...spanOf(node) };
}

export function other(items: readonly Expr[], at: Span, broken = false): Expr<"other"> {
  return { kind: "other", items, broken, ...spanOf(at) };
}

export function block(items: readonly Expr[], at: Span, conditional = false): Expr<"block"> {
  return { kind: "block", items, conditional, ...spanOf(at) };
}

export function operation(operator: string, operands: readonly Expr[], at: Span): Expr {
  return { kind: "operator", operator, operands, ...spanOf(at) };
}
