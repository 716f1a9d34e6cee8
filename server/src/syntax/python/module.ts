// A Python file's tree, with what each name is bound to.
import { entry } from "../../base/memo";
import { type Cst, field, fields, type Parse } from "../cst";

export interface Binding {
  /** The statement or parameter that binds the name. */
  readonly node: Cst;
  readonly value?: Cst;
  readonly annotation?: Cst;
  /** The dotted name that an import gives it. */
  readonly imported?: string;
}

const SCOPES = new Set(["module", "function_definition", "class_definition", "lambda"]);
const BRANCHES =
  /^(?:(?:if|for|while|try|match)_statement|conditional_expression|boolean_operator|.*_comprehension|generator_expression)$/;
const PATTERNS =
  /^(?:pattern_list|(?:tuple|list|list_splat|dictionary_splat)_pattern|as_pattern_target|tuple|list)$/;

export class PythonModule {
  readonly root: Cst;
  /** Inner nodes before outer ones, which is the order in which calls run. */
  readonly nodes: Cst[] = [];
  /** The modules of `from MODULE import *`. */
  readonly wildcards: string[] = [];
  private readonly parents = new Map<Cst, Cst>();
  private readonly scopes = new Map<Cst, Map<string, Binding[]>>();

  constructor(
    parse: Parse,
    readonly text: string,
  ) {
    // Python ends a line at a lone CR, and the grammar does not.
    this.root = parse("python", text.replace(/\r(?!\n)/g, "\n")).root;
    this.visit(this.root, this.root);
  }

  source(node: Cst | undefined): string {
    return node ? this.text.slice(node.start, node.end) : "";
  }

  parent(node: Cst): Cst | undefined {
    return this.parents.get(node);
  }

  /** Nearest first. */
  ancestors(node: Cst): Cst[] {
    const found = [];
    for (let each = this.parent(node); each; each = this.parent(each)) found.push(each);
    return found;
  }

  scopeOf(node: Cst): Cst {
    return this.ancestors(node).find(({ type }) => SCOPES.has(type)) ?? this.root;
  }

  /** Whether `base` may run without `node`, or `node` several times for one `base`. */
  isConditional(node: Cst, base: Cst): boolean {
    const shared = new Set(this.ancestors(base));
    return this.ancestors(node).some((each) => {
      const arm =
        /^(?:block|.*_clause)$/.test(each.type) && BRANCHES.test(this.parent(each)?.type ?? "");
      return !shared.has(each) && (arm || BRANCHES.test(each.type) || SCOPES.has(each.type));
    });
  }

  bindingsIn(scope: Cst, name: string): readonly Binding[] {
    return this.scopes.get(scope)?.get(name) ?? [];
  }

  /** All bindings of an identifier, in the nearest scope that has one. */
  bindingsOf(identifier: Cst): readonly Binding[] {
    const scopes = this.ancestors(identifier).filter(({ type }) => SCOPES.has(type));
    const visible = scopes.filter(({ type }, index) => index === 0 || type !== "class_definition");
    return (
      visible
        .map((scope) => this.bindingsIn(scope, this.source(identifier)))
        .find((found) => found.length > 0) ?? []
    );
  }

  /** The dotted name of an imported thing, such as `pyspark.sql.SparkSession`. */
  importedName(node: Cst | undefined): string | undefined {
    if (node?.type === "attribute") {
      const owner = this.importedName(field(node, "object"));
      return owner && `${owner}.${this.source(field(node, "attribute"))}`;
    }
    if (node?.type !== "identifier") return undefined;
    const bindings = this.bindingsOf(node);
    if (bindings.length > 0)
      return bindings.every(({ imported }) => imported) ? bindings[0]?.imported : undefined;
    const wildcard = this.wildcards.find((name) => /^py(?:spark|flink)\b/.test(name));
    return wildcard && `${wildcard}.${this.source(node)}`;
  }

  private visit(node: Cst, scope: Cst): void {
    for (const each of node.children) {
      this.parents.set(each, node);
      this.visit(each, SCOPES.has(node.type) ? node : scope);
    }
    this.nodes.push(node);
    this.declare(node, scope);
  }

  private bind(scope: Cst, name: string, binding: Binding): void {
    const names = entry(this.scopes, scope, () => new Map<string, Binding[]>());
    entry(names, name, () => []).push(binding);
  }

  private bindTarget(scope: Cst, target: Cst | undefined, binding: Binding): void {
    if (target?.type === "identifier") this.bind(scope, this.source(target), binding);
    else if (target && PATTERNS.test(target.type))
      for (const each of target.children) this.bindTarget(scope, each, { node: binding.node });
  }

  private declare(node: Cst, scope: Cst): void {
    const { type } = node;
    if (type === "assignment")
      this.bindTarget(scope, field(node, "left"), {
        node,
        value: field(node, "right"),
        annotation: field(node, "type"),
      });
    else if (/^(?:augmented_assignment|for_statement|for_in_clause)$/.test(type))
      this.bindTarget(scope, field(node, "left"), { node: field(node, "left") ?? node });
    else if (/^(?:named_expression|(?:function|class)_definition)$/.test(type))
      this.bindTarget(scope, field(node, "name"), { node });
    else if (type === "as_pattern_target") this.bindTarget(scope, node, { node });
    else if (type === "global_statement" || type === "nonlocal_statement") {
      const outer = type === "global_statement" ? this.root : this.scopeOf(scope);
      for (const name of node.children) this.bindTarget(outer, name, { node });
    } else if (type === "parameters" || type === "lambda_parameters") {
      for (const each of node.children)
        this.bindTarget(
          scope,
          field(each, "name") ??
            each.children.find(({ type }) => type !== "*" && type !== "**") ??
            each,
          {
            node: each,
            annotation: field(each, "type"),
          },
        );
    } else if (type === "import_statement" || type === "import_from_statement")
      this.declareImports(node, scope);
  }

  private declareImports(node: Cst, scope: Cst): void {
    const from = this.source(field(node, "module_name"));
    if (node.children.some(({ type }) => type === "wildcard_import")) this.wildcards.push(from);
    for (const each of fields(node, "name")) {
      const alias = this.source(field(each, "alias"));
      const path = this.source(field(each, "name") ?? each);
      const name = alias ? path : (path.split(".")[0] ?? "");
      this.bind(scope, alias || name, {
        node,
        imported: from === "" || from.endsWith(".") ? from + name : `${from}.${name}`,
      });
    }
  }
}

const PUNCTUATION = /^(?:[()[\]{},]|line_continuation)$/;

/** The items of a list, a tuple, a dictionary or an argument list. */
export function itemsOf(node: Cst | undefined): Cst[] {
  return node?.children.filter(({ type }) => !PUNCTUATION.test(type)) ?? [];
}

export function withoutParentheses(node: Cst | undefined): Cst | undefined {
  return node?.type === "parenthesized_expression" ? withoutParentheses(itemsOf(node)[0]) : node;
}

/** An argument of a call, by its place or its keyword. */
export function argumentOf(
  module: PythonModule,
  call: Cst,
  place: number,
  keyword: string,
): Cst | undefined {
  const all = itemsOf(field(call, "arguments"));
  const named = all.find(
    (each) => each.type === "keyword_argument" && module.source(field(each, "name")) === keyword,
  );
  return named
    ? field(named, "value")
    : all.filter(({ type }) => type !== "keyword_argument")[place];
}
