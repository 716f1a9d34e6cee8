import type { Span } from "../../base/text";
import { child, children, compact, type Cst, extended, field, fields, NONE, spanOf } from "../cst";
import type { Arguments, ClassDecl, Expr, ParamDecl, TypeRef } from "../facts";
import { hiddenName } from "../hidden-names";
import { readInterpolated, readLiteral } from "./literals";
import { associate, type InfixOperator } from "./operators";
import { mention } from "./patterns";
import { block, other, ScalaStatementReader } from "./statements";
import { nameOf, namedRef, partsOf, pathOf, readType, readTypes, scalaRef } from "./types";

const PLAIN_DEFAULT = /^(?:boolean_literal|null_literal|string|identifier|field_expression)$/;

/** Reads the classes and methods that occur inside expressions. */
export interface ScalaClassReader {
  named(node: Cst): ClassDecl | undefined;
  anonymous(body: Cst, parents: readonly TypeRef[], at: Span): ClassDecl;
  /** Undefined for an abstract method. */
  bodyOf(method: Cst): (() => Expr) | undefined;
}

/** Turns Scala's expressions into `Expr`. */
export class ScalaExpressionReader {
  readonly statements: ScalaStatementReader;
  /** The `_` that have been read, and that no function has taken as its parameters yet. */
  private placeholders: ParamDecl[] = [];

  constructor(
    private readonly text: string,
    private readonly classes: ScalaClassReader,
  ) {
    this.statements = new ScalaStatementReader(text, this, classes);
  }

  /** A whole expression. It is a function of each `_` in it, unless it is only that `_`. */
  read(node: Cst | undefined): Expr {
    if ((node?.type === "ascription_expression" ? partsOf(node)[0] : node)?.type === "wildcard")
      return this.operand(node);
    const outer = this.placeholders;
    const params: ParamDecl[] = (this.placeholders = []);
    const body = this.operand(node);
    this.placeholders = outer;
    return params.length > 0 ? { kind: "lambda", params, body, ...spanOf(body) } : body;
  }

  params(list: Cst | undefined): ParamDecl[] {
    const isOne = list?.type === "identifier" || list?.type === "wildcard";
    return (isOne ? [list] : children(list, "binding", "parameter", "class_parameter")).map(
      (node) => {
        const name = field(node, "name") ?? node;
        const type = field(node, "type");
        const given = field(node, "default_value");
        const isPlain = given && PLAIN_DEFAULT.test(given.type);
        return {
          name: nameOf(name, this.text),
          nameSpan: spanOf(name),
          type: type && readType(type, this.text),
          hasDefault: given !== undefined,
          ...(type?.type === "lazy_parameter_type" && { isByName: true }),
          ...(isPlain && { defaultValue: this.operand(given) }),
        };
      },
    );
  }

  /** Joins argument lists, after those that are there already. */
  arguments(lists: readonly Cst[], before: Arguments = { args: [] }): Required<Arguments> {
    const args = before.args.slice();
    const lengths = before.lists?.slice() ?? [];
    const names = args.map((_, i) => before.argNames?.[i]);
    for (const list of lists) {
      if (child(list, "using")) continue;
      const nodes = list.type === "arguments" ? partsOf(list) : [list];
      lengths.push(nodes.length);
      for (const node of nodes) {
        const left = node.type === "assignment_expression" ? field(node, "left") : undefined;
        const name = left?.type === "identifier" ? left : undefined;
        args.push(this.read(name ? field(node, "right") : node));
        names.push(nameOf(name, this.text) || undefined);
      }
    }
    const argNames = names.some(Boolean) ? compact(names) : NONE;
    return { args: compact(args), lists: compact(lengths), argNames };
  }

  private operand(node: Cst | undefined): Expr {
    if (!node || node.missing) return other([], node ?? { start: 0, end: 0 }, true);
    const span = spanOf(node);
    const [first, second] = partsOf(node);
    switch (node.type) {
      case "identifier":
      case "operator_identifier":
        return this.identifier(node);
      case "wildcard":
        return this.placeholder(node, undefined);
      case "field_expression":
      case "postfix_expression":
        return this.selection(node, first, second);
      case "generic_function":
        return this.withTypeArguments(node, this.operand(first), readTypes(second, this.text));
      case "call_expression": {
        const callee = asCall(this.operand(first));
        return extended(extended(callee, this.arguments(fields(node, "arguments"), callee)), span);
      }
      case "infix_expression":
        return this.infix(node);
      case "prefix_expression":
        return {
          kind: "operator",
          operator: this.text.charAt(node.start),
          operands: [this.operand(first)],
          ...span,
        };
      case "parenthesized_expression":
        return this.read(first);
      case "tuple_expression": {
        const args = partsOf(node).map((item) => this.read(item));
        return {
          kind: "new",
          type: scalaRef(`Tuple${args.length}`, [], node),
          args,
          lists: [args.length],
          body: undefined,
          ...span,
        };
      }
      case "instance_expression":
        return this.creation(node);
      case "ascription_expression":
        if (first?.type === "wildcard") return this.placeholder(first, readType(second, this.text));
        if (second?.type === "repeated_parameter_type")
          return { kind: "operator", operator: "_*", operands: [this.operand(first)], ...span };
        return {
          kind: "cast",
          type: readType(second, this.text),
          value: this.operand(first),
          ...span,
        };
      case "assignment_expression":
        return {
          kind: "assign",
          target: this.operand(first),
          value: this.read(field(node, "right")),
          ...span,
        };
      case "interpolated_string_expression":
        return readInterpolated(node, this.text, (part) => this.read(part));
      case "lambda_expression":
      case "colon_argument":
        return this.lambda(node, []);
      case "match_expression":
        return this.statements.match(
          this.operand(field(node, "value")),
          field(node, "body") ?? node,
          node,
        );
      default:
        return readLiteral(node, this.text) ?? this.statements.read(node);
    }
  }

  /**
   * In a block, a function's body runs on to the closing brace: `more` are the statements that the
   * grammar has left out.
   */
  lambda(node: Cst, more: readonly Cst[]): Expr {
    const arrow = node.children.findIndex(({ type }) => type === "=>" || type === "?=>");
    const parts = [...partsOf({ ...node, children: node.children.slice(arrow + 1) }), ...more];
    const span = { start: node.start, end: (more.at(-1) ?? node).end };
    const body = parts.length === 1 ? this.read(parts[0]) : block(this.statements.all(parts), span);
    const list = node.children
      .slice(0, Math.max(arrow, 0))
      .find(({ type }) => /^(?:identifier|wildcard|bindings)$/.test(type));
    return arrow < 0 ? body : { kind: "lambda", params: this.params(list), body, ...span };
  }

  private identifier(node: Cst): Expr {
    const name = nameOf(node, this.text);
    if (name === "this") return { kind: "this", qualifier: undefined, ...spanOf(node) };
    return name === "super" ? { kind: "super", ...spanOf(node) } : mention(name, node);
  }

  private placeholder(node: Cst, type: TypeRef | undefined): Expr {
    this.placeholders.push({ name: hiddenName(node), nameSpan: spanOf(node), type });
    return mention(hiddenName(node), node);
  }

  private selection(node: Cst, target: Cst | undefined, member: Cst | undefined): Expr {
    const name = nameOf(member, this.text);
    if (name === "_") return this.operand(target);
    if (name === "this" && target)
      return {
        kind: "this",
        qualifier: namedRef(pathOf(target, this.text), [], target),
        ...spanOf(node),
      };
    return bareCall(this.operand(target), name, spanOf(member ?? node), node);
  }

  private withTypeArguments(node: Cst, callee: Expr, typeArgs: readonly TypeRef[]): Expr {
    const call = asCall(callee);
    const [type] = typeArgs;
    if (type && call.name === "classOf" && !call.target)
      return { kind: "classLiteral", type, ...spanOf(node) };
    if (type && call.name === "asInstanceOf" && call.target)
      return { kind: "cast", type, value: call.target, ...spanOf(node) };
    return extended(call, { typeArgs, start: node.start, end: node.end });
  }

  private infix(node: Cst): Expr {
    const links: Cst[] = [];
    let left: Cst | undefined = node;
    for (; left?.type === "infix_expression"; left = field(left, "left")) links.unshift(left);
    const first = this.operand(left);
    const rest = links.map((link): [InfixOperator, Expr] => {
      const operator = field(link, "operator") ?? link;
      return [
        { name: nameOf(operator, this.text), ...spanOf(operator) },
        this.operand(field(link, "right")),
      ];
    });
    // The grammar takes `new A with B` for an operation.
    return rest[0]?.[0].name === "with"
      ? other([first, ...rest.map(([, each]) => each)], node)
      : associate(first, rest);
  }

  private creation(node: Cst): Expr {
    const body = child(node, "template_body");
    const [written] = partsOf(node).filter((part) => part !== body && part.type !== "arguments");
    const parents =
      written?.type === "compound_type"
        ? readTypes(written, this.text)
        : [written ? readType(written, this.text) : scalaRef("AnyRef", [], node)];
    const type = parents[0] ?? readType(undefined, this.text);
    const declaration =
      body || parents.length > 1
        ? this.classes.anonymous(body ?? { ...node, children: [] }, parents, type)
        : undefined;
    return {
      kind: "new",
      type,
      ...this.arguments(children(node, "arguments")),
      body: declaration,
      ...spanOf(node),
    };
  }
}

/** Returns a call without any list of arguments. */
function bareCall(target: Expr | undefined, name: string, nameSpan: Span, at: Span): Expr<"call"> {
  // prettier-ignore
  return { kind: "call", target, name, nameSpan, typeArgs: NONE, args: NONE, lists: NONE,
    argNames: undefined, start: at.start, end: at.end };
}

/** The result is as fresh as `callee`, so a reader may add to it. */
function asCall(callee: Expr): Expr<"call"> {
  if (callee.kind === "call") return callee;
  if (callee.kind === "name") return bareCall(undefined, callee.name, spanOf(callee), callee);
  return bareCall(callee, callee.kind === "this" ? "<init>" : "apply", spanOf(callee), callee);
}
