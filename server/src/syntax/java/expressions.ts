import { child, children, compact, type Cst, field, fields, spanOf } from "../cst";
import type { ClassDecl, Expr, ParamDecl, TypeRef } from "../facts";
import { readLiteral } from "./literals";
import { arrayOf, isType, pathOf, readType, readTypes, withDimensions } from "./types";

/** Reads the classes that occur inside expressions. */
export interface JavaClassReader {
  named(node: Cst): ClassDecl | undefined;
  anonymous(body: Cst, base: TypeRef): ClassDecl;
}

const SCOPES = new Set([
  "block",
  "constructor_body",
  "try_statement",
  "try_with_resources_statement",
]);
const CONDITIONAL =
  /^(if|while|do|for|enhanced_for)_statement$|^catch_clause$|^switch_(rule|block)$/;
const LOOPS = new Set(["while_statement", "do_statement", "for_statement"]);
const IGNORED = new Set([
  "modifiers",
  "break_statement",
  "continue_statement",
  "annotation",
  "marker_annotation",
]);
const WORDS = new Set(["identifier", "this", "super", "true", "false"]);

/** Turns Java's statements and expressions into `Expr`. */
export class JavaExpressionReader {
  constructor(
    private readonly text: string,
    private readonly classes: JavaClassReader,
  ) {}

  read(node: Cst | undefined): Expr {
    if (!node) return { kind: "other", items: [], broken: true, start: 0, end: 0 };
    const { start, end } = node;
    const part = (name: string): Expr => this.read(field(node, name));
    if (node.missing) return { kind: "other", items: [], broken: true, start, end };
    switch (node.type) {
      case "identifier":
        return { kind: "name", name: this.source(node), start, end };
      case "this":
        return { kind: "this", qualifier: undefined, start, end };
      case "super":
        return { kind: "super", start, end };
      case "parenthesized_expression":
      case "expression_statement":
        return this.only(node);
      case "field_access":
        return this.fieldAccess(node);
      case "method_invocation":
        return this.call(node, field(node, "object"), field(node, "name") ?? node);
      case "explicit_constructor_invocation":
        return {
          ...this.call(node, field(node, "constructor"), field(node, "constructor") ?? node),
          name: "<init>",
        };
      case "object_creation_expression":
        return this.creation(node);
      case "array_creation_expression": {
        const type = withDimensions(readType(field(node, "type"), this.text), node);
        const sizes = node.children
          .filter((child) => child.type === "dimensions_expr")
          .flatMap((child) => this.all(child));
        return { kind: "array", type, items: this.all(field(node, "value")), sizes, start, end };
      }
      case "array_initializer":
      case "element_value_array_initializer":
        return { kind: "array", type: undefined, items: this.all(node), start, end };
      case "lambda_expression":
        return {
          kind: "lambda",
          params: this.params(field(node, "parameters")),
          body: part("body"),
          start,
          end,
        };
      case "method_reference": {
        const name = this.source(node.children.at(-1));
        return {
          kind: "methodRef",
          target: this.read(node.children[0]),
          name: name === "new" ? "<init>" : name,
          start,
          end,
        };
      }
      case "class_literal":
        return { kind: "classLiteral", type: readType(node.children[0], this.text), start, end };
      case "cast_expression":
        return {
          kind: "cast",
          type: readType(field(node, "type"), this.text),
          value: part("value"),
          start,
          end,
        };
      case "binary_expression":
      case "unary_expression":
        return {
          kind: "operator",
          operator: field(node, "operator")?.type ?? "",
          operands: this.all(node),
          start,
          end,
        };
      case "instanceof_expression":
        return this.instanceOf(node);
      case "update_expression":
        return {
          kind: "assign",
          target: this.only(node),
          value: { kind: "other", items: [], broken: false, start, end },
          start,
          end,
        };
      case "assignment_expression": {
        const plain = field(node, "operator")?.type === "=";
        const value: Expr = plain
          ? part("right")
          : { kind: "other", items: [part("right")], broken: false, start, end };
        return { kind: "assign", target: part("left"), value, start, end };
      }
      case "array_access":
        return { kind: "index", target: part("array"), index: part("index"), start, end };
      case "ternary_expression":
        return {
          kind: "choice",
          test: part("condition"),
          results: [part("consequence"), part("alternative")],
          start,
          end,
        };
      case "return_statement":
        return { kind: "return", value: this.all(node)[0], start, end };
      case "enhanced_for_statement": {
        const items = [{ ...this.local(node, node), each: true }, part("body")];
        return { kind: "block", items, conditional: true, isLoop: true, start, end };
      }
      case "catch_formal_parameter":
      case "type_pattern":
      case "record_pattern_component":
        return this.local(node, node);
      case "resource":
        return field(node, "name") ? this.local(node, node) : this.only(node);
      default:
        return this.rest(node);
    }
  }

  /** The parameters of a method, a record or a lambda. */
  params(list: Cst | undefined): ParamDecl[] {
    const nodes =
      list?.type === "identifier"
        ? [list]
        : children(list, "identifier", "formal_parameter", "spread_parameter");
    return nodes.map((node) => {
      if (node.type === "identifier")
        return { name: this.source(node), nameSpan: spanOf(node), type: undefined };
      const { name, nameSpan, type } = this.local(node, child(node, "variable_declarator") ?? node);
      return {
        name,
        nameSpan,
        type: type && node.type === "spread_parameter" ? arrayOf(type) : type,
      };
    });
  }

  private rest(node: Cst): Expr {
    const { start, end, type } = node;
    if (SCOPES.has(type) || CONDITIONAL.test(type)) {
      return {
        kind: "block",
        items: this.all(node),
        conditional: !SCOPES.has(type),
        isLoop: LOOPS.has(type),
        start,
        end,
      };
    }
    if (isType(node)) return { kind: "type", type: readType(node, this.text), start, end };
    const literal = readLiteral(type, this.source(node));
    if (literal) return { kind: "literal", ...literal, start, end };
    const declaration = this.classes.named(node);
    if (declaration) return { kind: "localClass", declaration, start, end };
    const throws = type === "throw_statement";
    return { kind: "other", items: this.all(node), broken: type === "ERROR", throws, start, end };
  }

  private all(node: Cst | undefined): readonly Expr[] {
    const items: Expr[] = [];
    for (const item of node?.children ?? []) {
      if (item.type === "local_variable_declaration") {
        items.push(...fields(item, "declarator").map((declarator) => this.local(item, declarator)));
      } else if (isCode(item)) {
        items.push(this.read(item));
      }
    }
    return compact(items);
  }

  private only(node: Cst): Expr {
    const items = this.all(node);
    const broken = node.children.some((item) => item.missing);
    return items.length === 1 && items[0] && !broken
      ? items[0]
      : { kind: "other", items, broken: true, ...spanOf(node) };
  }

  private local(declaration: Cst, declarator: Cst): Expr<"local"> {
    const nameNode = field(declarator, "name") ?? child(declarator, "identifier") ?? declarator;
    const typeNode = (child(declaration, "catch_type") ?? declaration).children.find(isType);
    const inferred = /^va[rl]$/.test(this.source(typeNode));
    const value = field(declarator, "value");
    return {
      kind: "local",
      name: this.source(nameNode),
      nameSpan: spanOf(nameNode),
      type: inferred ? undefined : withDimensions(readType(typeNode, this.text), declarator),
      value: value && this.read(value),
      each: false,
      start: declaration.start,
      end: declaration.end,
    };
  }

  private instanceOf(node: Cst): Expr {
    const pattern = field(node, "pattern");
    const bound = field(node, "name")
      ? [this.local(node, node)]
      : this.all(pattern && child(pattern, "record_pattern_body"));
    return {
      kind: "operator",
      operator: "instanceof",
      operands: [this.read(field(node, "left")), ...bound],
      ...spanOf(node),
    };
  }

  private fieldAccess(node: Cst): Expr {
    const target = field(node, "object");
    const name = field(node, "field") ?? node;
    if (name.type === "this" && target) {
      const qualifier: TypeRef = {
        kind: "named",
        path: pathOf(target, this.text),
        args: [],
        diamond: false,
        ...spanOf(target),
      };
      return { kind: "this", qualifier, ...spanOf(node) };
    }
    return {
      kind: "select",
      target: this.read(target),
      name: this.source(name),
      nameSpan: spanOf(name),
      start: node.start,
      end: node.end,
    };
  }

  private call(node: Cst, target: Cst | undefined, name: Cst): Expr<"call"> {
    return {
      kind: "call",
      target: target && this.read(target),
      name: this.source(name),
      nameSpan: spanOf(name),
      typeArgs: readTypes(child(node, "type_arguments"), this.text),
      args: this.all(field(node, "arguments")),
      start: node.start,
      end: node.end,
    };
  }

  private creation(node: Cst): Expr {
    const type = readType(field(node, "type"), this.text);
    const body = child(node, "class_body");
    const args = this.all(field(node, "arguments"));
    return {
      kind: "new",
      type,
      args,
      body: body && this.classes.anonymous(body, type),
      ...spanOf(node),
    };
  }

  private source(node: Cst | undefined): string {
    return node ? this.text.slice(node.start, node.end) : "";
  }
}

/** False for punctuation and keywords. */
function isCode(node: Cst): boolean {
  if (IGNORED.has(node.type)) return false;
  return (
    node.children.length > 0 ||
    WORDS.has(node.type) ||
    node.type.endsWith("_literal") ||
    node.type === "ERROR"
  );
}
