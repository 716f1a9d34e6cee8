import type { Span } from "../../base/text";
import {
  child,
  children,
  constant,
  type Cst,
  extended,
  field,
  fields,
  isBroken,
  spanOf,
} from "../cst";
import type {
  Annotation,
  ClassDecl,
  ClassKind,
  Declaration,
  Expr,
  FieldDecl,
  MethodDecl,
  ParamDecl,
  TypeRef,
} from "../facts";
import type { LateBody } from "../late-body";
import { type JavaClassReader, JavaExpressionReader } from "./expressions";
import type { Skeleton } from "./skeleton";
import { pathOf, readType, readTypeParams, readTypes, withDimensions } from "./types";

const KINDS: Record<string, ClassKind> = {
  class_declaration: "class",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
  enum_declaration: "enum",
  record_declaration: "record",
};
const METHODS = [
  "method_declaration",
  "constructor_declaration",
  "compact_constructor_declaration",
  "block",
  "static_initializer",
];

type Members = Pick<ClassDecl, "fields" | "methods" | "classes" | "enumConstants" | "bodySpan">;

/** Turns Java's classes and their members into facts. */
export class JavaDeclarationReader implements JavaClassReader {
  readonly expressions: JavaExpressionReader;

  /** The tree lacks the `plain` members, and `skippedBody` stands in for a body that it lacks. */
  constructor(
    private readonly text: string,
    private readonly plain: Skeleton["members"],
    private readonly skippedBody: (span: Span) => LateBody,
  ) {
    this.expressions = new JavaExpressionReader(text, this);
  }

  named(node: Cst): ClassDecl | undefined {
    const kind = KINDS[node.type];
    const name = field(node, "name");
    const body = field(node, "body");
    if (!kind || !name || !body) return undefined;
    const members = this.members(body, node);
    const interfaces = child(
      child(node, "super_interfaces") ?? child(node, "extends_interfaces"),
      "type_list",
    );
    return extended(this.declaration(node, name), {
      kind,
      fields: this.components(node).concat(members.fields),
      methods: members.methods,
      classes: members.classes,
      enumConstants: members.enumConstants,
      bodySpan: members.bodySpan,
      typeParams: readTypeParams(node, this.text),
      superclass: readTypes(field(node, "superclass"), this.text)[0],
      interfaces: readTypes(interfaces, this.text),
      brokenHeader: node.children.some((part) => part !== body && isBroken(part)),
    });
  }

  anonymous(body: Cst, base: TypeRef): ClassDecl {
    return {
      ...this.members(body, body),
      start: base.start,
      end: body.end,
      name: "",
      nameSpan: spanOf(base),
      modifiers: [],
      annotations: [],
      afterModifiers: base.start,
      kind: "class",
      typeParams: [],
      superclass: base,
      interfaces: [],
      brokenHeader: false,
    };
  }

  /** The classes among `nodes`, and those that a syntax error has wrapped. */
  classesIn(nodes: readonly Cst[]): ClassDecl[] {
    return nodes.flatMap((node) =>
      node.type === "ERROR" ? this.classesIn(node.children) : (this.named(node) ?? []),
    );
  }

  private members(body: Cst, owner: Cst): Members {
    const holder = child(body, "enum_body_declarations") ?? body;
    const fields = children(holder, "field_declaration", "constant_declaration").flatMap((node) =>
      this.variables(node),
    );
    const methods = children(holder, ...METHODS).map((node) => this.method(node, owner));
    for (const member of this.plain.get(body.start) ?? []) {
      if (member.kind === "field") fields.push(member.field);
      else methods.push(extended(member.method, this.lateCode(member.body)));
    }
    return {
      fields: fields.sort(byStart),
      methods: methods.sort(byStart),
      classes: this.classesIn(holder.children),
      enumConstants: children(body, "enum_constant").map((node) => {
        const name = field(node, "name") ?? node;
        return { name: this.text.slice(name.start, name.end), ...spanOf(name) };
      }),
      bodySpan: spanOf(body),
    };
  }

  private declaration(node: Cst, name: Cst): Declaration {
    const list = child(node, "modifiers");
    const parts = list?.children ?? [];
    return {
      start: node.start,
      end: node.end,
      name: this.text.slice(name.start, name.end),
      nameSpan: spanOf(name),
      modifiers: parts
        .filter((part) => part.children.length === 0)
        .map((part) => ({ word: part.type, start: part.start, end: part.end })),
      annotations: children(list, "annotation", "marker_annotation").map((part) =>
        this.annotation(part),
      ),
      afterModifiers: (node.children.find((part) => part !== list) ?? node).start,
    };
  }

  private annotation(node: Cst): Annotation {
    const args = new Map<string, Expr>();
    for (const arg of field(node, "arguments")?.children ?? []) {
      const key = field(arg, "key");
      if (key) args.set(this.text.slice(key.start, key.end), this.element(field(arg, "value")));
      else if (!["(", ",", ")"].includes(arg.type)) args.set("value", this.element(arg));
    }
    return { path: pathOf(field(node, "name") ?? node, this.text), args, ...spanOf(node) };
  }

  /** Reads the value of an annotation's element. */
  private element(node: Cst | undefined): Expr {
    if (node?.type === "annotation" || node?.type === "marker_annotation") {
      const { path, args } = this.annotation(node);
      const span = spanOf(node);
      const type: TypeRef = { kind: "named", path, args: [], diamond: false, ...span };
      const argNames = [...args.keys()];
      return { kind: "new", type, args: [...args.values()], argNames, body: undefined, ...span };
    }
    const nested = children(node, "annotation", "marker_annotation");
    if (node?.type !== "element_value_array_initializer" || nested.length === 0)
      return this.expressions.read(node);
    const items = nested.map((each) => this.element(each));
    return { kind: "array", type: undefined, items, ...spanOf(node) };
  }

  private annotatedParams(list: Cst | undefined): ParamDecl[] {
    const nodes = children(list, "identifier", "formal_parameter", "spread_parameter");
    return this.expressions.params(list).map((param, i) => {
      const written = children(child(nodes[i], "modifiers"), "annotation", "marker_annotation");
      if (written.length === 0) return param;
      return { ...param, annotations: written.map((each) => this.annotation(each)) };
    });
  }

  /** A half-typed declaration gives none: the parser may have joined it with the next one. */
  private variables(node: Cst): FieldDecl[] {
    const declarators = fields(node, "declarator");
    const parts = node.children.flatMap((part) =>
      part.field === "declarator" ? part.children : [part],
    );
    if (parts.some((part) => part.field !== "value" && isBroken(part))) return [];
    return declarators.map((declarator) => {
      const value = field(declarator, "value");
      return extended(this.declaration(node, field(declarator, "name") ?? declarator), {
        type: withDimensions(readType(field(node, "type"), this.text), declarator),
        initializer: value && this.expressions.read(value),
        isComponent: false,
      });
    });
  }

  private components(record: Cst): FieldDecl[] {
    const list = field(record, "parameters");
    const params = this.expressions.params(list);
    return children(list, "formal_parameter", "spread_parameter").flatMap((node, i) => {
      const { name, nameSpan, type } = params[i] ?? {};
      if (!name || !nameSpan || !type) return [];
      return extended(this.declaration(node, node), {
        name,
        nameSpan,
        type,
        initializer: undefined,
        isComponent: true,
      });
    });
  }

  private method(node: Cst, owner: Cst): MethodDecl {
    const isBlock = node.type === "block" || node.type === "static_initializer";
    const isMethod = node.type === "method_declaration";
    const list = field(
      node.type === "compact_constructor_declaration" ? owner : node,
      "parameters",
    );
    const declaration = this.declaration(node, field(node, "name") ?? node.children[0] ?? node);
    const code = this.code(isBlock ? (child(node, "block") ?? node) : field(node, "body"));
    return extended(declaration, {
      name: isBlock ? "<block>" : isMethod ? declaration.name : "<init>",
      modifiers:
        node.type === "static_initializer"
          ? [{ word: "static", ...declaration.nameSpan }]
          : declaration.modifiers,
      typeParams: readTypeParams(node, this.text),
      params: this.annotatedParams(list),
      varargs: child(list, "spread_parameter") !== undefined,
      result: isMethod ? withDimensions(readType(field(node, "type"), this.text), node) : undefined,
      body: code.body,
      late: code.late,
    });
  }

  private code(node: Cst | undefined): Pick<MethodDecl, "body" | "late"> {
    if (!node?.children.length) return this.lateCode(node);
    return { body: constant(this.expressions.read(node)), late: undefined };
  }

  private lateCode(span: Span | undefined): Pick<MethodDecl, "body" | "late"> {
    const late = span && this.skippedBody(span);
    return { body: late?.reading(this.expressions), late };
  }
}

function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}
