// Python has no declarations. The first binding of a name in a scope becomes a `local`, and later
// ones become assignments to it.
import type { Span } from "../../base/text";
import { type Cst, spanOf } from "../cst";
import type { Expr, TypeRef } from "../facts";
import { partsOf, textOf } from "./nodes";

const INNER_SCOPES = new Set([
  "function_definition",
  "class_definition",
  "lambda",
  "generator_expression",
]);

/** The names that a module, a function or a comprehension has bound so far. */
export class PythonBindings {
  /** How many branches and loops of this scope lie around the code that is being read. */
  branchDepth = 0;
  private readonly bound = new Set<string>();
  /** The names that `global` and `nonlocal` give to an outer scope. */
  private readonly outer = new Set<string>();
  private captured: ReadonlySet<string> | undefined;

  constructor(
    private readonly text: string,
    private readonly body: Cst | undefined,
    params: readonly string[] = [],
  ) {
    for (const name of params) this.bound.add(name);
  }

  leaveToOuterScope(statement: Cst): void {
    for (const name of partsOf(statement)) this.outer.add(textOf(name, this.text));
  }

  bind(
    name: string,
    nameSpan: Span,
    value: Expr | undefined,
    at: Span,
    more: { type?: TypeRef | undefined; each?: boolean; isDef?: boolean } = {},
  ): Expr {
    if (this.startsVariable(name)) {
      this.bound.add(name);
      const local = { name, nameSpan: spanOf(nameSpan), type: undefined, value, each: false };
      return { kind: "local", ...local, ...more, ...spanOf(at) };
    }
    const target: Expr = { kind: "name", name, ...spanOf(nameSpan) };
    const items = value ? [value] : [];
    const assigned: Expr =
      value && !more.each ? value : { kind: "other", items, broken: false, ...spanOf(at) };
    return { kind: "assign", target, value: assigned, ...spanOf(at) };
  }

  /**
   * A later binding starts a new variable if it always runs and no inner function uses the name,
   * since the code after it then sees only the new value.
   */
  private startsVariable(name: string): boolean {
    if (this.outer.has(name)) return false;
    if (!this.bound.has(name)) return true;
    this.captured ??= this.namesInInnerScopes();
    return this.branchDepth === 0 && !this.captured.has(name);
  }

  private namesInInnerScopes(): Set<string> {
    const names = new Set<string>();
    const visit = (node: Cst, isInner: boolean): void => {
      if (isInner && node.type === "identifier") names.add(textOf(node, this.text));
      for (const each of node.children) visit(each, isInner || INNER_SCOPES.has(node.type));
    };
    if (this.body) visit(this.body, false);
    return names;
  }
}
