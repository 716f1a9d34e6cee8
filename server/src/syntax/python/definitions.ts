import type { Span } from "../../base/text";
import { children, constant, type Cst, field, spanOf } from "../cst";
import type { Annotation, ClassDecl, Declaration, Expr, FieldDecl, MethodDecl } from "../facts";
import type { PythonExpressionReader } from "./expressions";
import { block, partsOf, pathOf, readType, textOf } from "./nodes";
import type { PythonStatementReader } from "./statements";

function declaration(name: string, nameSpan: Span, at: Span): Declaration {
  const plain = { modifiers: [], annotations: [], afterModifiers: at.start };
  return { name, nameSpan: spanOf(nameSpan), ...plain, ...spanOf(at) };
}

/** The statements of a module, or those of a class that declare no member. */
export function initializerBlock(items: readonly Expr[], at: Span): MethodDecl {
  const body = block(items, at);
  const signature = { typeParams: [], params: [], varargs: false, result: undefined };
  return { ...declaration("<block>", at, at), ...signature, body: constant(body) };
}

export function emptyClass(name: string, nameSpan: Span, at: Span): ClassDecl {
  return {
    ...declaration(name, nameSpan, at),
    kind: "class",
    typeParams: [],
    superclass: undefined,
    interfaces: [],
    fields: [],
    methods: [],
    classes: [],
    enumConstants: [],
    bodySpan: spanOf(at),
    brokenHeader: false,
  };
}

function definitionIn(node: Cst): Cst {
  return field(node, "definition") ?? node;
}

/** Reads `def` and `class`, with their decorators. */
export class DefinitionReader {
  constructor(
    private readonly text: string,
    private readonly expressions: PythonExpressionReader,
    private readonly statements: PythonStatementReader,
  ) {}

  /** A function outside a class is a variable that holds a lambda, as a local `def` is in Scala. */
  statement(node: Cst): Expr {
    const span = spanOf(node);
    if (definitionIn(node).type === "class_definition")
      return { kind: "localClass", declaration: this.class(node), ...span };
    const method = this.method(node);
    const { name, nameSpan, params } = method;
    const value: Expr = { kind: "lambda", params, body: method.body(), method, ...span };
    return this.expressions.bindings.bind(name, nameSpan, value, node, { isDef: true });
  }

  private header(node: Cst): Declaration {
    const definition = definitionIn(node);
    const name = field(definition, "name") ?? definition;
    return {
      ...declaration(textOf(name, this.text), name, node),
      annotations: children(node, "decorator").map((each) => this.decorator(each)),
      afterModifiers: definition.start,
    };
  }

  private decorator(node: Cst): Annotation {
    const [written] = partsOf(node);
    const path = pathOf(field(written, "function") ?? written, this.text) ?? [];
    return { path, args: new Map(), decorator: this.expressions.read(written), ...spanOf(node) };
  }

  private method(node: Cst): MethodDecl & { body: () => Expr } {
    const { expressions } = this;
    const definition = definitionIn(node);
    const header = this.header(node);
    const [code, result] = [field(definition, "body"), field(definition, "return_type")];
    const params = expressions.params(field(definition, "parameters"));
    const items = expressions.inScope(code, params, () => this.statements.all(code));
    const body = block(items, code ?? node);
    return {
      ...header,
      typeParams: [],
      params,
      varargs: false,
      result: result && readType(result, this.text),
      body: constant(body),
    };
  }

  private class(node: Cst): ClassDecl {
    const definition = definitionIn(node);
    const header = this.header(node);
    const body = field(definition, "body") ?? { ...definition, children: [] };
    const [superclass, ...interfaces] = partsOf(field(definition, "superclasses"))
      .filter(({ type }) => type !== "keyword_argument")
      .map((parent) => readType(parent, this.text));
    const fields = new Map<string, FieldDecl>();
    const methods: MethodDecl[] = [];
    const rest: Expr[] = [];
    const functions = partsOf(body).filter(
      (each) => definitionIn(each).type === "function_definition",
    );
    this.expressions.inScope(body, [], () => {
      for (const member of partsOf(body)) {
        if (functions.includes(member)) methods.push(this.method(member));
        else for (const each of this.statements.read(member)) rest.push(each);
      }
    });
    const bindingsOf = (name: string): number =>
      rest.filter((each) => each.kind === "local" && each.name === name).length;
    const statements = rest.filter((each) => {
      if (each.kind !== "local" || bindingsOf(each.name) > 1) return true;
      fields.set(each.name, fieldOf(each.name, each.nameSpan, each, each));
      return false;
    });
    for (const each of functions) this.collectInstanceFields(each, fields);
    return {
      ...emptyClass(header.name, header.nameSpan, node),
      ...header,
      superclass,
      interfaces,
      fields: [...fields.values()],
      methods: [...methods, ...(statements.length > 0 ? [initializerBlock(statements, body)] : [])],
      bodySpan: spanOf(body),
    };
  }

  /** Adds a field for each attribute that a method assigns on its first parameter. */
  private collectInstanceFields(method: Cst, fields: Map<string, FieldDecl>): void {
    const self = this.expressions.params(field(definitionIn(method), "parameters"))[0]?.name;
    const visit = (node: Cst, isTarget: boolean): void => {
      if (node.type === "class_definition") return;
      const name = isTarget ? field(node, "attribute") : undefined;
      if (name && textOf(field(node, "object"), this.text) === self) {
        const key = textOf(name, this.text);
        if (!fields.has(key)) fields.set(key, fieldOf(key, name, node));
      }
      const isPattern = isTarget && node.type.includes("pattern");
      for (const each of node.children)
        visit(each, isPattern || (node.type === "assignment" && each.field === "left"));
    };
    visit(method, false);
  }
}

function fieldOf(name: string, nameSpan: Span, at: Span, local?: Expr<"local">): FieldDecl {
  return {
    ...declaration(name, nameSpan, at),
    type: local?.type ?? { kind: "unknown", start: nameSpan.end, end: nameSpan.end },
    initializer: local?.value,
    isComponent: false,
  };
}
