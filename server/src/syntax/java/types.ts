import { child, children, type Cst, field, NONE, spanOf } from "../cst";
import type { TypeParamDecl, TypeRef } from "../facts";
import { sharedPath } from "../shared-paths";

const PRIMITIVES = new Set(["void_type", "integral_type", "floating_point_type", "boolean_type"]);
const NAMED = new Set(["type_identifier", "scoped_type_identifier", "generic_type"]);

export function isType({ type }: Cst): boolean {
  return (
    PRIMITIVES.has(type) ||
    NAMED.has(type) ||
    type === "array_type" ||
    type === "annotated_type" ||
    type === "wildcard"
  );
}

/** The parts of a dotted name, without any type arguments or annotations. */
export function pathOf(node: Cst, text: string): string[] {
  if (node.type === "identifier" || node.type === "type_identifier")
    return [text.slice(node.start, node.end)];
  const parts = node.children.filter(
    ({ type }) => type.endsWith("identifier") || type === "generic_type",
  );
  return ([] as string[]).concat(...parts.map((part) => pathOf(part, text)));
}

export function readType(node: Cst | undefined, text: string): TypeRef {
  if (!node) return { kind: "unknown", start: 0, end: 0 };
  const span = spanOf(node);
  if (node.missing || child(node, "ERROR")) return { kind: "unknown", ...span };
  if (PRIMITIVES.has(node.type))
    return { kind: "primitive", name: text.slice(node.start, node.end), ...span };
  if (NAMED.has(node.type)) {
    const list = child(node, "type_arguments");
    if (list?.children.some((part) => part.missing || part.type === "ERROR"))
      return { kind: "unknown", ...span };
    const args = readTypes(list, text);
    return {
      kind: "named",
      path: sharedPath(pathOf(node, text)),
      args,
      diamond: list !== undefined && args.length === 0,
      start: node.start,
      end: node.end,
    };
  }
  switch (node.type) {
    case "array_type":
      return { ...withDimensions(readType(field(node, "element"), text), node), ...span };
    case "annotated_type":
      return readType(node.children.find(isType), text);
    case "wildcard": {
      const [bound] = readTypes(node, text);
      const isLower = child(node, "super") !== undefined;
      return {
        kind: "wildcard",
        upper: isLower ? undefined : bound,
        lower: isLower ? bound : undefined,
        ...span,
      };
    }
    default:
      return { kind: "unknown", ...span };
  }
}

/** The types among a node's children. */
export function readTypes(list: Cst | undefined, text: string): readonly TypeRef[] {
  return list?.children.filter(isType).map((node) => readType(node, text)) ?? NONE;
}

/** Adds the brackets that stand directly in `holder`, as in `int a[]` or `new int[2][]`. */
export function withDimensions(type: TypeRef, holder: Cst): TypeRef {
  const brackets = children(holder, "dimensions", "dimensions_expr").flatMap((node) =>
    children(node, "["),
  );
  return brackets.reduce<TypeRef>((element) => arrayOf(element), type);
}

export function arrayOf(element: TypeRef): TypeRef {
  return { kind: "array", element, start: element.start, end: element.end };
}

export function readTypeParams(owner: Cst, text: string): TypeParamDecl[] {
  return children(child(owner, "type_parameters"), "type_parameter").map((node) => ({
    name: pathOf(node, text)[0] ?? "",
    bounds: readTypes(child(node, "type_bound"), text),
  }));
}
