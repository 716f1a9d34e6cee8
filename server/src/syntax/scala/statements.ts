import type { Span } from "../../base/text";
import { child, children, compact, type Cst, field, fields, spanOf } from "../cst";
import type { Expr } from "../facts";
import { hiddenName } from "../hidden-names";
import type { ScalaClassReader, ScalaExpressionReader } from "./expressions";
import { bindPattern, local, mention } from "./patterns";
import { explicitLists, nameOf, partsOf, readType, scalaRef } from "./types";

const IGNORED =
  /^(?:import_declaration|export_declaration|type_definition|annotation|modifiers|self_type|extension_definition)$/;

export function other(items: readonly Expr[], at: Span, broken = false): Expr<"other"> {
  return { kind: "other", items, broken, start: at.start, end: at.end };
}

export function block(items: readonly Expr[], at: Span, conditional = false): Expr<"block"> {
  return { kind: "block", items: compact(items), conditional, start: at.start, end: at.end };
}

/** Turns Scala's blocks, definitions and control structures into `Expr`. */
export class ScalaStatementReader {
  constructor(
    private readonly text: string,
    private readonly expressions: ScalaExpressionReader,
    private readonly classes: ScalaClassReader,
  ) {}

  read(node: Cst): Expr {
    const span = spanOf(node);
    const part = (name: string): Expr => this.expressions.read(field(node, name));
    const branch = (name: string): Expr =>
      block(field(node, name) ? [part(name)] : [], field(node, name) ?? node, true);
    switch (node.type) {
      case "block":
      case "indented_block": {
        const items = this.all(partsOf(node));
        return items.length === 1 && items[0]?.kind === "lambda" ? items[0] : block(items, node);
      }
      case "unit":
        return block([], node);
      case "case_block":
      case "indented_cases": {
        const name = hiddenName(node);
        return {
          kind: "lambda",
          params: [{ name, nameSpan: span, type: undefined }],
          body: this.match(mention(name, node), node, node),
          ...span,
        };
      }
      case "if_expression": {
        const [test] = partsOf(node);
        return {
          kind: "choice",
          test: this.expressions.read(test),
          results: [branch("consequence"), branch("alternative")],
          ...span,
        };
      }
      case "try_expression": {
        const handler = child(node, "catch_clause");
        const handlers = handler
          ? [this.match(other([], handler), partsOf(handler)[0] ?? handler, handler)]
          : [];
        const test = other(this.all(partsOf(child(node, "finally_clause"))), node);
        return { kind: "choice", test, results: [part("body"), ...handlers], ...span };
      }
      case "while_expression":
      case "do_while_expression":
        return {
          ...block([...this.all(partsOf(node)), block([], node)], node, true),
          isLoop: true,
        };
      case "for_expression": {
        const body = fields(node, "body").at(-1);
        return this.comprehension(
          children(child(node, "enumerators"), "enumerator"),
          body,
          child(node, "yield") !== undefined,
          node,
        );
      }
      case "return_expression":
        return { kind: "return", value: this.all(partsOf(node))[0], ...span };
      default:
        return {
          ...other(this.all(partsOf(node)), node, node.type === "ERROR"),
          throws: node.type === "throw_expression",
        };
    }
  }

  all(nodes: readonly Cst[]): Expr[] {
    const items: Expr[] = [];
    for (const [i, node] of nodes.entries()) {
      if (node.type === "lambda_expression" && i === 0)
        return [this.expressions.lambda(node, nodes.slice(1))];
      if (!IGNORED.test(node.type)) items.push(...this.statement(node));
    }
    return items;
  }

  match(value: Expr, cases: Cst, at: Span): Expr {
    const name = hiddenName({ start: cases.end, end: cases.start });
    const results = children(cases, "case_clause").map((clause) => {
      const pattern = field(clause, "pattern");
      const guard = field(child(clause, "guard"), "condition");
      const body = this.all(
        partsOf(clause).filter((part) => part !== pattern && part.type !== "guard"),
      );
      const test = guard ? [this.expressions.read(guard)] : [];
      const bound = bindPattern(pattern, mention(name, pattern ?? clause), this.text);
      return block(
        [...bound, ...test, ...(body.length > 0 ? body : [block([], clause)])],
        clause,
        true,
      );
    });
    return block(
      [
        local(name, value, undefined, value),
        { kind: "choice", test: other([], at), results, ...spanOf(at) },
      ],
      at,
    );
  }

  private statement(node: Cst): Expr[] {
    const declaration = this.classes.named(node);
    if (declaration) return [{ kind: "localClass", declaration, ...spanOf(node) }];
    if (node.type === "function_definition") return [this.localMethod(node)];
    if (node.type !== "val_definition" && node.type !== "var_definition")
      return [this.expressions.read(node)];
    const pattern = field(node, "pattern");
    const written = field(node, "type");
    const value = (): Expr => this.expressions.read(field(node, "value"));
    const names =
      pattern?.type === "identifier"
        ? [pattern]
        : pattern?.type === "identifiers"
          ? partsOf(pattern)
          : undefined;
    if (!names)
      return pattern?.type === "wildcard" ? [value()] : bindPattern(pattern, value(), this.text);
    return names.map((name) => ({
      ...local(nameOf(name, this.text), name, written && readType(written, this.text), value()),
      ...spanOf(node),
    }));
  }

  /** A variable that holds a function, with one level for each parameter list. */
  private localMethod(node: Cst): Expr {
    const name = field(node, "name") ?? node;
    const result = field(node, "return_type");
    const body = this.classes.bodyOf(node)?.() ?? other([], node, true);
    const typed: Expr =
      result || !child(node, "=")
        ? {
            kind: "cast",
            type: result ? readType(result, this.text) : scalaRef("Unit", [], node),
            value: body,
            ...spanOf(body),
          }
        : body;
    const value = explicitLists(children(node, "parameters")).reduceRight<Expr>(
      (inner, list) => ({
        kind: "lambda",
        params: this.expressions.params(list),
        body: inner,
        start: list.start,
        end: node.end,
      }),
      typed,
    );
    return {
      ...local(nameOf(name, this.text), name, undefined, value),
      isDef: true,
      ...spanOf(node),
    };
  }

  /**
   * Each generator becomes the call that Scala makes of it. Guards and definitions become
   * statements of its function.
   */
  private comprehension(
    steps: readonly Cst[],
    body: Cst | undefined,
    yields: boolean,
    at: Span,
  ): Expr {
    const [generator, ...rest] = steps;
    const arrow = child(generator, "<-");
    if (!generator || !arrow) return this.expressions.read(body);
    const [pattern, source, ...guards] = partsOf(generator);
    const next = rest.findIndex((step) => child(step, "<-"));
    const name = hiddenName(generator);
    const target = this.expressions.read(source);
    const between = [...guards, ...rest.slice(0, next >>> 0)].flatMap((step) => {
      const [left, right] = partsOf(step);
      return child(step, "=")
        ? bindPattern(left, this.expressions.read(right), this.text)
        : [this.expressions.read(step)];
    });
    const inner = this.comprehension(next < 0 ? [] : rest.slice(next), body, yields, at);
    const span = { start: generator.end, end: at.end };
    const items = [
      ...bindPattern(pattern, mention(name, pattern ?? generator), this.text),
      ...between,
      inner,
    ];
    const lambda: Expr = {
      kind: "lambda",
      params: [{ name, nameSpan: span, type: undefined }],
      body: block(items, span),
      ...span,
    };
    const method = !yields ? "foreach" : next < 0 ? "map" : "flatMap";
    return {
      kind: "call",
      target,
      name: method,
      nameSpan: spanOf(arrow),
      typeArgs: [],
      args: [lambda],
      lists: [1],
      ...spanOf(at),
    };
  }
}
