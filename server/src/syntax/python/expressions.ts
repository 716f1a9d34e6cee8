import type { Span } from "../../base/text";
import { children, type Cst, field, fields, isBroken, spanOf } from "../cst";
import type { Expr, LiteralType, ParamDecl, TypeRef } from "../facts";
import { hiddenName } from "../hidden-names";
import { PythonBindings } from "./bindings";
import { block, namedRef, operation, other, partsOf, readType, textOf } from "./nodes";
import { readString } from "./strings";

const COLLECTIONS = new Map([
  ["list", "list"],
  ["set", "set"],
  ["dictionary", "dict"],
  ["tuple", "tuple"],
  ["expression_list", "tuple"],
  ["pair", "tuple"],
]);
const SEQUENCE_PATTERN = /^(?:pattern_list|(?:tuple|list)(?:_pattern)?|expression_list)$/;

/** Turns Python's expressions into `Expr`. */
export class PythonExpressionReader {
  constructor(
    private readonly text: string,
    public bindings: PythonBindings,
  ) {}

  read(node: Cst | undefined): Expr {
    if (!node) return other([], { start: 0, end: 0 }, true);
    if (node.missing) return other([], node, true);
    const span = spanOf(node);
    const part = (name: string): Expr => this.read(field(node, name));
    const literal = (type: LiteralType, value: string): Expr => ({
      kind: "literal",
      type,
      value,
      ...span,
    });
    const collection = COLLECTIONS.get(node.type);
    if (collection)
      return { kind: "array", type: namedRef([collection], node), items: this.all(node), ...span };
    switch (node.type) {
      case "identifier":
        return { kind: "name", name: textOf(node, this.text), ...span };
      case "integer":
      case "float":
        return literal(node.type === "float" ? "double" : "int", textOf(node, this.text));
      case "true":
      case "false":
        return literal("boolean", node.type);
      case "none":
        return literal("null", "null");
      case "string":
        return readString(node, this.text, (each) => this.read(each));
      case "concatenated_string":
        return operation("+", this.all(node), node);
      case "parenthesized_expression":
        return isBroken(node) ? other(this.all(node), node, true) : this.read(partsOf(node)[0]);
      case "attribute":
        return { kind: "select", target: part("object"), ...this.attribute(node), ...span };
      case "call":
        return this.call(node);
      case "subscript": {
        const target = part("value");
        const indexes = fields(node, "subscript").map((each) => this.read(each));
        const index = indexes.length === 1 && indexes[0] ? indexes[0] : other(indexes, node);
        return { kind: "index", target, index, ...span };
      }
      case "binary_operator":
      case "unary_operator":
        return operation(field(node, "operator")?.type ?? "", this.all(node), node);
      case "comparison_operator":
        return operation(field(node, "operators")?.type ?? "", this.all(node), node);
      case "not_operator":
        return operation("not", this.all(node), node);
      case "list_splat":
      case "dictionary_splat":
        return operation(node.type === "list_splat" ? "*" : "**", this.all(node), node);
      case "boolean_operator": {
        const results = this.inBranch(() => this.all(node));
        return { kind: "choice", test: other([], node), results, ...span };
      }
      case "conditional_expression": {
        const [first, test, second] = partsOf(node);
        return this.inBranch(() => ({
          kind: "choice",
          test: this.read(test),
          results: [this.read(first), this.read(second)],
          ...span,
        }));
      }
      case "named_expression": {
        const name = field(node, "name");
        return other([...this.bind(name, part("value"), node), this.read(name)], node);
      }
      case "lambda": {
        const params = this.params(field(node, "parameters"));
        const body = this.inScope(field(node, "body"), params, () => part("body"));
        return { kind: "lambda", params, body, ...span };
      }
      case "list_comprehension":
      case "set_comprehension":
      case "dictionary_comprehension":
      case "generator_expression":
        return this.inScope(node, [], () => this.comprehension(node));
      default:
        return other(this.all(node), node, node.type === "ERROR");
    }
  }

  all(node: Cst | undefined): Expr[] {
    return partsOf(node).map((each) => this.read(each));
  }

  inScope<T>(body: Cst | undefined, params: readonly ParamDecl[], read: () => T): T {
    const around = this.bindings;
    const names = params.map(({ name }) => name);
    this.bindings = new PythonBindings(this.text, body, names);
    const result = read();
    this.bindings = around;
    return result;
  }

  inBranch<T>(read: () => T): T {
    this.bindings.branchDepth++;
    const result = read();
    this.bindings.branchDepth--;
    return result;
  }

  params(list: Cst | undefined): ParamDecl[] {
    return partsOf(list).flatMap((node) => {
      let name: Cst | undefined = field(node, "name") ?? node;
      while (name && name.type !== "identifier") name = partsOf(name)[0];
      if (!name) return [];
      const [type, value] = [field(node, "type"), field(node, "value")];
      const isSplat = [node, ...node.children].some((each) => each.type.endsWith("splat_pattern"));
      return {
        name: textOf(name, this.text),
        nameSpan: spanOf(name),
        type: type && !isSplat ? readType(type, this.text) : undefined,
        ...(value && { hasDefault: true, defaultValue: this.read(value) }),
      };
    });
  }

  /**
   * Gives a value to the target of an assignment, or with `each`, its elements one after another.
   * As in Scala, a value that is taken apart first goes into a variable that no source can name.
   */
  bind(
    target: Cst | undefined,
    value: Expr | undefined,
    at: Span,
    more: { type?: TypeRef | undefined; each?: boolean } = {},
  ): Expr[] {
    if (!target) return value ? [value] : [];
    if (target.type === "identifier")
      return [this.bindings.bind(textOf(target, this.text), target, value, at, more)];
    const parts = partsOf(target);
    if (/^(?:as_pattern_target|parenthesized_expression|list_splat_pattern)$/.test(target.type))
      return this.bind(parts[0], value, at, more);
    if (!value) return [this.read(target)];
    if (!SEQUENCE_PATTERN.test(target.type)) {
      const given = more.each ? other([value], value) : value;
      const { type } = more;
      const typed: Expr = type ? { kind: "cast", type, value: given, ...spanOf(given) } : given;
      return [{ kind: "assign", target: this.read(target), value: typed, ...spanOf(at) }];
    }
    const name = hiddenName(target);
    const hasStar = parts.some(({ type }) => type.includes("splat"));
    const partAt = (part: Cst, index: number): Expr => {
      const source: Expr = { kind: "name", name, ...spanOf(part) };
      const extractor = namedRef(["tuple"], part);
      return hasStar
        ? other([source], part)
        : { kind: "part", source, extractor, index, ...spanOf(part) };
    };
    return [
      this.bindings.bind(name, target, value, at, more),
      ...parts.flatMap((part, index) => this.bind(part, partAt(part, index), part)),
    ];
  }

  private attribute(node: Cst): { name: string; nameSpan: Span } {
    const name = field(node, "attribute");
    return { name: textOf(name, this.text), nameSpan: spanOf(name ?? node) };
  }

  private call(node: Cst): Expr {
    const callee = field(node, "function") ?? node;
    const nameSpan = spanOf(callee);
    const head =
      callee.type === "identifier"
        ? { target: undefined, name: textOf(callee, this.text), nameSpan }
        : callee.type === "attribute"
          ? { target: this.read(field(callee, "object")), ...this.attribute(callee) }
          : { target: this.read(field(node, "function")), name: "__call__", nameSpan };
    const list = field(node, "arguments");
    const written = list?.type === "generator_expression" ? [list] : partsOf(list);
    const keywordOf = (arg: Cst): string | undefined =>
      arg.type === "keyword_argument" ? textOf(field(arg, "name"), this.text) : undefined;
    const args = written.map((arg) => this.read(keywordOf(arg) ? field(arg, "value") : arg));
    const argNames = written.map(keywordOf);
    return { kind: "call", ...head, typeArgs: [], args, argNames, ...spanOf(node) };
  }

  /** A comprehension is the operator `for` on one loop, whose last item gives the elements. */
  private comprehension(node: Cst): Expr {
    const steps = children(node, "for_in_clause", "if_clause").flatMap((clause) =>
      clause.type === "if_clause"
        ? this.all(clause)
        : this.bind(field(clause, "left"), this.read(field(clause, "right")), clause, {
            each: true,
          }),
    );
    const loop = { ...block([...steps, this.read(field(node, "body"))], node, true), isLoop: true };
    const collection = COLLECTIONS.get(node.type.replace("_comprehension", ""));
    return { kind: "operator", operator: "for", operands: [loop], collection, ...spanOf(node) };
  }
}
