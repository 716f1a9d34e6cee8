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
  NONE,
  spanOf,
} from "../cst";
import type {
  Annotation,
  ClassDecl,
  Declaration,
  Expr,
  FieldDecl,
  MethodDecl,
  ParamDecl,
  TypeRef,
} from "../facts";
import type { LateBody } from "../late-body";
import { type ScalaClassReader, ScalaExpressionReader } from "./expressions";
import { bindPattern } from "./patterns";
import type { PlainMethod } from "./plain-methods";
import { block, other } from "./statements";
import {
  explicitLists,
  nameOf,
  partsOf,
  pathOf,
  readType,
  readTypeParams,
  scalaRef,
  unknownType,
} from "./types";

const CLASSES = /^(?:(?:class|object|trait|enum)_definition|package_object|full_enum_case)$/;
const VALUES = /^(?:va[lr]_(?:definition|declaration)|given_definition)$/;
const METHODS = /^function_(?:definition|declaration)$/;
const KEYWORDS = ["case", "val", "var"];

type Members = Pick<
  ClassDecl,
  "fields" | "methods" | "classes" | "enumConstants" | "bodySpan" | "aliases"
>;

/** Turns Scala's classes and their members into facts. */
export class ScalaDeclarationReader implements ScalaClassReader {
  private readonly expressions: ScalaExpressionReader;

  /**
   * `lateBodies` are those that were not parsed yet, by the offset of their `def`. The tree lacks
   * the `plain` methods.
   */
  constructor(
    private readonly text: string,
    private readonly lateBodies: ReadonlyMap<number, LateBody>,
    private readonly plain: ReadonlyMap<number, readonly PlainMethod[]>,
  ) {
    this.expressions = new ScalaExpressionReader(text, this);
  }

  named(node: Cst): ClassDecl | undefined {
    const name = field(node, "name");
    if (!CLASSES.test(node.type) || !name) return undefined;
    const body = field(node, "body");
    const clause = child(node, "extends_clause");
    const declaration = this.declaration(node, name);
    const members = this.members(body ?? { ...node, start: node.end, children: [] });
    const lists = children(node, "class_parameters");
    return extended(extended(declaration, members), {
      name: node.type === "package_object" ? "package" : declaration.name,
      kind: node.type === "trait_definition" ? "interface" : "class",
      isObject: node.type.includes("object"),
      typeParams: readTypeParams(node, this.text),
      superclass: undefined,
      interfaces: this.parents(clause),
      fields: [
        ...lists.flatMap((list, i) =>
          this.components(list, i === 0 && child(node, "case") !== undefined),
        ),
        ...members.fields,
      ],
      methods: [this.primaryConstructor(node, declaration, clause), ...members.methods],
      // What Scala 3 compiles an enum to is not modelled.
      brokenHeader:
        node.type.includes("enum") || node.children.some((part) => part !== body && isBroken(part)),
    });
  }

  anonymous(body: Cst, parents: readonly TypeRef[], at: Span): ClassDecl {
    const header = {
      name: "",
      nameSpan: spanOf(at),
      modifiers: [],
      annotations: [],
      afterModifiers: at.start,
    };
    const shape = {
      kind: "class",
      typeParams: [],
      superclass: undefined,
      interfaces: parents,
      brokenHeader: false,
    } as const;
    return { ...header, ...shape, ...this.members(body), start: at.start, end: body.end };
  }

  bodyOf(method: Cst): (() => Expr) | undefined {
    const late = this.lateBodyOf(method);
    if (late) return late.reading(this.expressions);
    const body = field(method, "body");
    return body && constant(this.expressions.read(body));
  }

  classesIn(nodes: readonly Cst[]): ClassDecl[] {
    return nodes.flatMap((node) =>
      node.type === "ERROR" || node.type === "enum_case_definitions"
        ? this.classesIn(node.children)
        : (this.named(node) ?? []),
    );
  }

  /** The object that holds what Scala 3 lets stand outside any class, if there is any. */
  topLevelObject(root: Cst): ClassDecl[] {
    const loose = root.children.filter(
      ({ type }) => VALUES.test(type) || METHODS.test(type) || type === "type_definition",
    );
    const [first] = loose;
    if (!first) return [];
    const holder = this.anonymous({ ...root, children: loose }, [], {
      start: first.start,
      end: first.start,
    });
    return [{ ...holder, name: "package", isObject: true }];
  }

  private lateBodyOf(method: Cst): LateBody | undefined {
    return this.lateBodies.get(child(method, "def")?.start ?? -1);
  }

  private parents(clause: Cst | undefined): TypeRef[] {
    const nodes = partsOf(clause).flatMap((node) =>
      node.type === "compound_type" ? partsOf(node) : [node],
    );
    return nodes
      .filter(({ type }) => type !== "arguments")
      .map((node) => readType(node, this.text));
  }

  private members(body: Cst): Members {
    const nodes = partsOf(body).flatMap((node) =>
      node.type === "ERROR" ? partsOf(node).filter(({ type }) => type.includes("_de")) : [node],
    );
    const isStatement = ({ type }: Cst): boolean =>
      ![CLASSES, VALUES, METHODS, /^enum_case/].some((kind) => kind.test(type));
    const statements = this.expressions.statements.all(nodes.filter(isStatement));
    const cases = children(body, "enum_case_definitions").flatMap((node) =>
      children(node, "simple_enum_case"),
    );
    return {
      fields: nodes.filter(({ type }) => VALUES.test(type)).flatMap((node) => this.values(node)),
      methods: [
        ...[
          ...nodes.filter(({ type }) => METHODS.test(type)).map((node) => this.method(node)),
          ...this.plainMethodsOf(body),
        ].sort((a, b) => a.start - b.start),
        ...(statements.length > 0 ? [initializer(block(statements, body))] : []),
      ],
      classes: this.classesIn(body.children),
      enumConstants: cases.map((node) => ({
        name: nameOf(field(node, "name"), this.text),
        ...spanOf(node),
      })),
      aliases: new Map(
        children(body, "type_definition").map((node) => [
          nameOf(field(node, "name"), this.text),
          child(node, "type_parameters") || !child(node, "=")
            ? unknownType(node)
            : readType(field(node, "type"), this.text),
        ]),
      ),
      bodySpan: spanOf(body),
    };
  }

  private plainMethodsOf({ start }: Cst): MethodDecl[] {
    return (this.plain.get(start) ?? []).map(({ method, body }) => {
      const late = body && this.lateBodies.get(body.keyword);
      return extended(method, { body: late?.reading(this.expressions), late });
    });
  }

  private declaration(node: Cst, name: Span): Declaration {
    const written = [...(child(node, "modifiers")?.children ?? []), ...children(node, ...KEYWORDS)];
    const before = node.children.filter(({ start }) => start < name.start);
    return {
      start: node.start,
      end: node.end,
      name: nameOf(name, this.text),
      nameSpan: spanOf(name),
      modifiers: written.map((part) => ({
        word: nameOf(part, this.text).replace(/\s/g, ""),
        start: part.start,
        end: part.end,
      })),
      annotations: children(node, "annotation").map((part) => this.annotation(part)),
      afterModifiers: (
        before.find(({ type }) => type !== "modifiers" && type !== "annotation") ?? name
      ).start,
    };
  }

  private annotation(node: Cst): Annotation {
    const { args, argNames } = this.expressions.arguments(children(node, "arguments"));
    const named = args.map((arg, i): [string, Expr] => [argNames[i] ?? "value", arg]);
    return {
      path: pathOf(field(node, "name") ?? node, this.text),
      args: new Map(named),
      ...spanOf(node),
    };
  }

  /** The parameters of a case class's first list are `val` without saying so. */
  private components(list: Cst, areValues: boolean): FieldDecl[] {
    return children(list, "class_parameter").map((node) => {
      const declaration = this.declaration(node, field(node, "name") ?? node);
      const { afterModifiers: at, modifiers } = declaration;
      const implied =
        areValues && children(node, "val", "var").length === 0
          ? [{ word: "val", start: at, end: at }]
          : [];
      const type = readType(field(node, "type"), this.text);
      const held =
        field(node, "type")?.type === "repeated_parameter_type" && type.kind === "array"
          ? scalaRef("Seq", [type.element], type)
          : type;
      return extended(declaration, {
        modifiers: [...modifiers, ...implied],
        type: held,
        initializer: undefined,
        isComponent: true,
        ...(field(node, "type")?.type === "lazy_parameter_type" && { isByName: true as const }),
      });
    });
  }

  /** A type that is not written is unknown, with an empty span. */
  private values(node: Cst): FieldDecl[] {
    const pattern = field(node, "pattern");
    const written = field(node, "type") ?? field(node, "return_type");
    const value = field(node, "value") ?? field(node, "body");
    const make = (name: Span, initializer: Expr | undefined): FieldDecl =>
      extended(this.declaration(node, name), {
        type: written
          ? readType(written, this.text)
          : unknownType({ start: name.end, end: name.end }),
        initializer,
        isComponent: false,
      });
    const read = (): Expr | undefined =>
      value?.type === "wildcard" ? other([], value) : value && this.expressions.read(value);
    if (!pattern || pattern.type.startsWith("identifier")) {
      const names = !pattern
        ? fields(node, "name")
        : pattern.type === "identifier"
          ? [pattern]
          : partsOf(pattern);
      return names.filter(({ type }) => type === "identifier").map((name) => make(name, read()));
    }
    const named = (locals: Expr<"local">[]): Expr<"local">[] =>
      locals.filter(({ name }) => !name.startsWith("<"));
    const bind = (): Expr<"local">[] =>
      bindPattern(pattern, read() ?? other([], node, true), this.text);
    return named(bind()).map(({ name, nameSpan }) =>
      make(nameSpan, block([...bind(), { kind: "name", name, ...nameSpan }], node)),
    );
  }

  private annotatedParams(list: Cst): ParamDecl[] {
    const nodes = children(list, "binding", "parameter", "class_parameter");
    return this.expressions.params(list).map((param, i) => {
      const written = children(nodes[i], "annotation");
      if (written.length === 0) return param;
      return { ...param, annotations: written.map((each) => this.annotation(each)) };
    });
  }

  private signature(lists: readonly Cst[]): Pick<MethodDecl, "params" | "lists" | "varargs"> {
    const params = lists.flatMap((list) => this.annotatedParams(list));
    return {
      params,
      lists: explicitLists(lists).map(
        (list) => children(list, "parameter", "class_parameter").length,
      ),
      varargs: params.some(({ type }) => type?.kind === "array"),
    };
  }

  private primaryConstructor(node: Cst, owner: Declaration, clause: Cst | undefined): MethodDecl {
    const access = child(node, "access_modifier");
    const { params, lists = [], varargs } = this.signature(children(node, "class_parameters"));
    const { nameSpan } = owner;
    const at = spanOf(clause ?? nameSpan);
    const args = this.expressions.arguments(children(clause, "arguments"));
    const call: Expr = {
      kind: "call",
      target: { kind: "super", ...at },
      name: "<init>",
      nameSpan: at,
      typeArgs: [],
      ...args,
      ...at,
    };
    return extended(initializer(call), {
      start: nameSpan.start,
      end: (children(node, "class_parameters").at(-1) ?? nameSpan).end,
      name: "<init>",
      nameSpan,
      modifiers: access ? [{ word: nameOf(access, this.text), ...spanOf(access) }] : [],
      params,
      lists: lists.length > 0 ? lists : [0],
      varargs,
    });
  }

  private method(node: Cst): MethodDecl {
    const declaration = this.declaration(node, field(node, "name") ?? node);
    const result = field(node, "return_type");
    const isConstructor = declaration.name === "this";
    return extended(extended(declaration, this.signature(children(node, "parameters"))), {
      name: isConstructor ? "<init>" : declaration.name,
      typeParams: readTypeParams(node, this.text),
      result: result
        ? readType(result, this.text)
        : child(node, "=") || isConstructor
          ? undefined
          : scalaRef("Unit", [], declaration.nameSpan),
      body: this.bodyOf(node),
      late: this.lateBodyOf(node),
    });
  }
}

/** The statements in a class's body. */
function initializer(body: Expr): MethodDecl {
  const { start, end } = body;
  // prettier-ignore
  return { start, end, name: "<block>", nameSpan: { start, end: start }, modifiers: NONE,
    annotations: NONE, afterModifiers: start, params: NONE, varargs: false, typeParams: NONE,
    result: undefined, body: constant(body) };
}
