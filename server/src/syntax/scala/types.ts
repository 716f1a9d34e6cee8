import type { Span } from "../../base/text";
import { child, children, type Cst, field, isBroken, NONE, spanOf } from "../cst";
import type { TypeParamDecl, TypeRef } from "../facts";
import { sharedPath } from "../shared-paths";

const LEAVES = /identifier$|_literal$|^(?:string|unit|wildcard|ERROR)$/;

/** A node's children, without punctuation and keywords. */
export function partsOf(node: Cst | undefined): Cst[] {
  return node?.children.filter((each) => each.children.length > 0 || LEAVES.test(each.type)) ?? [];
}

export function nameOf(node: Span | undefined, text: string): string {
  const name = node ? text.slice(node.start, node.end) : "";
  return name.includes("`") ? name.replaceAll("`", "") : name;
}

export function pathOf(node: Cst, text: string): string[] {
  return node.children.length === 0 || node.type === "identifier"
    ? [nameOf(node, text)]
    : partsOf(node).flatMap((part) => pathOf(part, text));
}

export function unknownType(span: Span): TypeRef {
  return { kind: "unknown", start: span.start, end: span.end };
}

export function namedRef(path: readonly string[], args: readonly TypeRef[], span: Span): TypeRef {
  return {
    kind: "named",
    path: sharedPath(path),
    args: args.length > 0 ? args : NONE,
    diamond: false,
    start: span.start,
    end: span.end,
  };
}

/** A class of the package `scala`, whatever the file imports. */
export function scalaRef(name: string, args: readonly TypeRef[], span: Span): TypeRef {
  return namedRef(["_root_", "scala", name], args, span);
}

export function readType(node: Cst | undefined, text: string): TypeRef {
  if (!node || isBroken(node)) return unknownType(node ?? { start: 0, end: 0 });
  const all = (list: Cst | undefined): TypeRef[] => readTypes(list, text);
  switch (node.type) {
    case "type_identifier":
    case "stable_type_identifier":
    case "projected_type":
      return nameOf(node, text) === "?"
        ? wildcardRef(undefined, node)
        : namedRef(pathOf(node, text), [], node);
    case "generic_type":
      return namedRef(
        pathOf(field(node, "type") ?? node, text),
        all(field(node, "type_arguments")),
        node,
      );
    case "tuple_type": {
      const items = all(node);
      return items.length === 1 && items[0]
        ? items[0]
        : scalaRef(`Tuple${items.length}`, items, node);
    }
    case "function_type": {
      const params = all(field(node, "parameter_types"));
      return scalaRef(
        `Function${params.length}`,
        [...params, readType(field(node, "return_type"), text)],
        node,
      );
    }
    case "lazy_parameter_type":
    case "annotated_type":
      return readType(partsOf(node)[0], text);
    case "repeated_parameter_type":
      return { kind: "array", element: readType(partsOf(node)[0], text), ...spanOf(node) };
    case "wildcard":
      return wildcardRef(undefined, node);
    case "infix_type":
      return nameOf(field(node, "operator"), text) === "<:"
        ? wildcardRef(readType(field(node, "right"), text), node)
        : unknownType(node);
    default:
      return unknownType(node);
  }
}

export function wildcardRef(upper: TypeRef | undefined, span: Span): TypeRef {
  return { kind: "wildcard", upper, lower: undefined, ...spanOf(span) };
}

export function readTypes(list: Cst | undefined, text: string): TypeRef[] {
  return partsOf(list).map((node) => readType(node, text));
}

export function readTypeParams(owner: Cst, text: string): TypeParamDecl[] {
  const parts = (child(owner, "type_parameters")?.children ?? []).flatMap((node) =>
    node.type.endsWith("variant_type_parameter") ? node.children : [node],
  );
  const params: { name: string; bounds: TypeRef[] }[] = [];
  for (const part of parts) {
    if (part.field === "name") params.push({ name: nameOf(part, text), bounds: [] });
    else if (part.type === "upper_bound")
      params.at(-1)?.bounds.push(readType(field(part, "type"), text));
  }
  return params;
}

/** The parameter lists of a class or a method that a caller has to write. */
export function explicitLists(lists: readonly Cst[]): Cst[] {
  return lists.filter((list) => children(list, "implicit", "using").length === 0);
}
