import type { Span } from "../../base/text";
import { child, children, type Cst, field, fields, spanOf } from "../cst";
import type { Expr } from "../facts";
import { DefinitionReader } from "./definitions";
import type { PythonExpressionReader } from "./expressions";
import { block, operation, other, partsOf, readType, textOf } from "./nodes";

const IGNORED = /^(?:(?:future_)?import|import_from|pass|type_alias)_statement$/;

/** Turns Python's statements into `Expr`. */
export class PythonStatementReader {
  private readonly definitions: DefinitionReader;

  /** `lost` has the spans of the statements with a syntax error, by their start. */
  constructor(
    private readonly text: string,
    private readonly expressions: PythonExpressionReader,
    private readonly lost: ReadonlyMap<number, Span>,
  ) {
    this.definitions = new DefinitionReader(text, expressions, this);
  }

  all(node: Cst | undefined): Expr[] {
    return partsOf(node).flatMap((each) => this.read(each));
  }

  read(node: Cst): Expr[] {
    const { expressions } = this;
    const span = spanOf(node);
    const lost = this.lost.get(node.start);
    if (lost && node.type === "expression_statement") return [other([], lost, true)];
    switch (node.type) {
      case "expression_statement":
        return this.all(node);
      case "assignment":
        return this.assignment(node);
      case "augmented_assignment": {
        const value = other([expressions.read(field(node, "right"))], node);
        return [{ kind: "assign", target: expressions.read(field(node, "left")), value, ...span }];
      }
      case "decorated_definition":
      case "function_definition":
      case "class_definition":
        return [this.definitions.statement(node)];
      case "if_statement": {
        const test = expressions.read(field(node, "condition"));
        const arms = [field(node, "consequence") ?? node, ...fields(node, "alternative")];
        const results = arms.map((arm) => this.branch(arm));
        if (!child(node, "else_clause"))
          results.push(block([], { ...span, start: span.end }, true));
        return [{ kind: "choice", test, results, ...span }];
      }
      case "for_statement":
      case "while_statement":
        return [this.loop(node), ...fields(node, "alternative").map((arm) => this.branch(arm))];
      case "try_statement":
        return this.attempt(node);
      case "with_statement": {
        const items = children(child(node, "with_clause"), "with_item");
        return [...items.flatMap((item) => this.resource(item)), ...this.all(field(node, "body"))];
      }
      case "match_statement": {
        const subjects = fields(node, "subject").map((each) => expressions.read(each));
        const results = children(field(node, "body"), "case_clause").map((arm) => this.branch(arm));
        return [{ kind: "choice", test: other(subjects, node), results, ...span }];
      }
      case "case_pattern":
        return this.captures(node);
      case "return_statement":
        return [{ kind: "return", value: expressions.all(node)[0], ...span }];
      case "raise_statement":
      case "break_statement":
      case "continue_statement":
        return [{ ...other(expressions.all(node), node), throws: true }];
      case "delete_statement":
        return [operation("del", expressions.all(node), node)];
      case "global_statement":
      case "nonlocal_statement":
        expressions.bindings.leaveToOuterScope(node);
        return [];
      case "block":
      case "finally_clause":
        return this.all(node);
      case "ERROR":
        return [other(this.all(node), node, true)];
      default:
        return IGNORED.test(node.type) ? [] : [expressions.read(node)];
    }
  }

  private branch(node: Cst): Expr<"block"> {
    const items = this.expressions.inBranch(() => this.all(node));
    return block(items, node, true);
  }

  /** In `a = b = value`, the value goes to `b`, and `a` gets it from there. */
  private assignment(node: Cst): Expr[] {
    const { expressions } = this;
    const [right, annotation] = [field(node, "right"), field(node, "type")];
    const isChained = right?.type === "assignment";
    const before = isChained ? this.assignment(right) : [];
    const value = right && expressions.read(isChained ? field(right, "left") : right);
    const type = annotation && readType(annotation, this.text);
    return [...before, ...expressions.bind(field(node, "left"), value, node, { type })];
  }

  private loop(node: Cst): Expr {
    const { expressions } = this;
    const [target, source] = [field(node, "left"), field(node, "right")];
    const items = expressions.inBranch(() => {
      const header = { start: node.start, end: source?.end ?? node.end };
      const head = target
        ? expressions.bind(target, expressions.read(source), header, { each: true })
        : [expressions.read(field(node, "condition"))];
      return [...head, ...this.all(field(node, "body"))];
    });
    return { ...block(items, node, true), isLoop: true };
  }

  private attempt(node: Cst): Expr[] {
    const body = this.branch(field(node, "body") ?? { ...node, children: [] });
    const handlers = children(node, "except_clause").map((clause) => this.handler(clause));
    return [
      { kind: "choice", test: other([], node), results: [body, ...handlers], ...spanOf(node) },
      ...children(node, "else_clause").map((clause) => this.branch(clause)),
      ...this.all(child(node, "finally_clause")),
    ];
  }

  private handler(clause: Cst): Expr {
    const { expressions } = this;
    const caught = fields(clause, "value");
    const catches = caught.map((each) =>
      expressions.read(each.type === "as_pattern" ? partsOf(each)[0] : each),
    );
    const items = expressions.inBranch(() => [
      ...caught.flatMap((each) => expressions.bind(field(each, "alias"), undefined, each)),
      ...this.all(child(clause, "block")),
    ]);
    return { ...block([...catches, ...items], clause, true), catches };
  }

  /** `with value as name` binds the name to `value.__enter__()`. */
  private resource(item: Cst): Expr[] {
    const written = field(item, "value") ?? item;
    const alias = field(written, "alias");
    const target = this.expressions.read(alias ? partsOf(written)[0] : written);
    const nameSpan = { start: target.end, end: target.end };
    const method = { name: "__enter__", nameSpan, typeArgs: [], args: [] };
    const entered: Expr = { kind: "call", target, ...method, ...spanOf(target) };
    return this.expressions.bind(alias, entered, item);
  }

  /** Binds the names that a pattern of `match` captures. Their values are unknown. */
  private captures(node: Cst): Expr[] {
    const parts = partsOf(node);
    if (node.type === "identifier") {
      const value = other([], node);
      return [this.expressions.bindings.bind(textOf(node, this.text), node, value, node)];
    }
    if (node.type === "dotted_name" && parts.length > 1) return [];
    const startsWithLabel = node.type === "class_pattern" || node.type === "keyword_pattern";
    return parts.slice(startsWithLabel ? 1 : 0).flatMap((part) => this.captures(part));
  }
}
