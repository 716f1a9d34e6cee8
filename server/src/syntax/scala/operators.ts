// The grammar gives every infix operator one precedence. This applies Scala's (SLS 6.12.3).
import type { Span } from "../../base/text";
import type { Cst } from "../cst";
import type { Expr } from "../facts";

export interface InfixOperator extends Span {
  readonly name: string;
}

const RISING = ["|", "^", "&", "=!", "<>", ":", "+-", "*/%"];

export function isAssignment(name: string): boolean {
  return name.endsWith("=") && /^[^\p{L}=].*=$/u.test(name) && !["<=", ">=", "!="].includes(name);
}

function precedence({ name }: InfixOperator): number {
  if (isAssignment(name)) return 0;
  if (/^[\p{L}_$]/u.test(name)) return 1;
  const rank = RISING.findIndex((characters) => characters.includes(name.charAt(0)));
  return 2 + (rank < 0 ? RISING.length : rank);
}

function call(left: Expr, { name, start, end }: InfixOperator, right: Expr): Expr {
  const [target, argument] = name.endsWith(":") ? [right, left] : [left, right];
  // After a word, what looks like a tuple is an argument list.
  const isList =
    argument.kind === "new" && argument.type.start === argument.start && /^\p{L}/u.test(name);
  const args = isList ? argument.args : [argument];
  return {
    kind: "call",
    target,
    name,
    nameSpan: { start, end },
    typeArgs: [],
    args,
    lists: [args.length],
    argNames: undefined,
    start: left.start,
    end: right.end,
  };
}

/** `first`, then each operator with the operand that follows it. */
export function associate(first: Expr, rest: readonly (readonly [InfixOperator, Expr])[]): Expr {
  const waiting: [Expr, InfixOperator][] = [];
  let value = first;
  const reduce = (next?: InfixOperator): void => {
    for (let top = waiting.at(-1); top; top = waiting.at(-1)) {
      const margin = next ? precedence(top[1]) - precedence(next) : 1;
      if (margin < 0 || (margin === 0 && next?.name.endsWith(":"))) return;
      value = call(top[0], top[1], value);
      waiting.pop();
    }
  };
  for (const [operator, operand] of rest) {
    reduce(operator);
    waiting.push([value, operator]);
    value = operand;
  }
  reduce();
  return value;
}

const SUFFIXED = new Set(["generic_function", "call_expression", "field_expression"]);

/**
 * The grammar reads `a op f[T](x)` as `(a op f)[T](x)`. This moves each such suffix to the right
 * operand.
 */
export function regroup(node: Cst): Cst {
  const { children } = node;
  children.forEach((child, i) => {
    if (child.children.length > 0) children[i] = regroup(child);
  });
  const head = children[0];
  const right =
    head?.type === "infix_expression" && SUFFIXED.has(node.type) ? head.children.at(-1) : undefined;
  if (!head || !right) return node;
  const operand = {
    ...node,
    field: right.field,
    start: right.start,
    children: [{ ...right, field: head.field }, ...children.slice(1)],
  };
  return {
    ...head,
    field: node.field,
    end: node.end,
    children: [...head.children.slice(0, -1), operand],
  };
}
