import { child, children, type Cst, field, spanOf } from "../cst";
import type { Expr } from "../facts";
import { readLiteral as readJavaLiteral } from "../java/literals";
import { nameOf, partsOf } from "./types";

function unescaped(content: string): string {
  return readJavaLiteral("string_literal", `"${content}"`)?.value ?? content;
}

export function readLiteral(node: Cst, text: string): Expr | undefined {
  const source = text.slice(node.start, node.end);
  const literal = (type: Expr<"literal">["type"], value = source): Expr => ({
    kind: "literal",
    type,
    value,
    ...spanOf(node),
  });
  switch (node.type) {
    case "string":
      return literal(
        "string",
        source.startsWith('"""') ? source.slice(3, -3) : unescaped(source.slice(1, -1)),
      );
    case "character_literal":
      return literal("char", unescaped(source.slice(1, -1)));
    case "integer_literal":
      return literal(/l$/i.test(source) ? "long" : "int");
    case "floating_point_literal":
      return literal(/f$/i.test(source) ? "float" : "double");
    case "boolean_literal":
      return literal("boolean");
    case "null_literal":
      return literal("null");
    default:
      return undefined;
  }
}

/**
 * An `s` string is the sum of its parts. Of an `f` or `raw` string only the type is known, and of
 * any other, nothing.
 */
export function readInterpolated(
  node: Cst,
  text: string,
  read: (node: Cst | undefined) => Expr,
): Expr {
  const string = child(node, "interpolated_string") ?? node;
  const holes = children(string, "interpolation");
  const values = holes.map((hole) => read(partsOf(hole)[0]));
  const interpolator = nameOf(field(node, "interpolator"), text);
  const opaque: Expr<"other"> = { kind: "other", items: values, broken: false, ...spanOf(node) };
  if (interpolator === "$") return { ...opaque, isColumnName: true };
  if (!["s", "f", "raw"].includes(interpolator)) return opaque;
  const quotes = text.startsWith('"""', string.start) ? 3 : 1;
  const piece = (i: number): Expr => {
    const [start, end] = [
      holes[i - 1]?.end ?? string.start + quotes,
      holes[i]?.start ?? string.end - quotes,
    ];
    return {
      kind: "literal",
      type: "string",
      value: unescaped(text.slice(start, end).replaceAll("$$", "$")),
      start,
      end,
    };
  };
  // How `f` formats a value is not worked out, and neither is the text of `raw`.
  const isFormat = interpolator === "f" && values.length > 0;
  const shown = (value: Expr): Expr =>
    isFormat ? { ...opaque, items: [value], start: value.start, end: value.end } : value;
  const operands =
    interpolator === "s" || isFormat
      ? [piece(0), ...values.flatMap((value, i) => [shown(value), piece(i + 1)])]
      : [piece(0), opaque];
  return { kind: "operator", operator: "+", operands, ...spanOf(node) };
}
