import type { Span } from "../../base/text";
import { child, children, type Cst, field, isBroken, spanOf } from "../cst";
import type { Expr } from "../facts";
import { operation, other, textOf } from "./nodes";

const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-7]{1,3}|[^])/g;
const ESCAPES = new Map(
  Object.entries({ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", "\n": "" }),
);

function unescaped(content: string): string {
  return content.replace(ESCAPE, (whole, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCodePoint(parseInt(code, 8));
    if (code.length > 1) return String.fromCodePoint(parseInt(code.slice(1), 16));
    return ESCAPES.get(code) ?? (`\\'"`.includes(code) ? code : whole);
  });
}

function literal(value: string, at: Span): Expr {
  return { kind: "literal", type: "string", value, ...spanOf(at) };
}

/** An f-string is the sum of its parts, as Scala's `s` string is. Bytes have no known value. */
export function readString(node: Cst, text: string, read: (node: Cst | undefined) => Expr): Expr {
  const [opening, closing] = [child(node, "string_start"), child(node, "string_end")];
  const prefix = textOf(opening, text).toLowerCase();
  const holes = children(node, "interpolation");
  const values = holes.map((hole) => {
    const value = read(field(hole, "expression"));
    const nested = children(field(hole, "format_specifier"), "format_expression");
    const isPlain = hole.children.length === 3;
    return isPlain
      ? value
      : other([value, ...nested.map((each) => read(field(each, "expression")))], hole);
  });
  const hasNamedEscape = !prefix.includes("r") && textOf(node, text).includes("\\N{");
  if (!opening || !closing || /[bt]/.test(prefix) || hasNamedEscape || isBroken(node))
    return other(values, node);
  const pieceBefore = (i: number): Span & { value: string } => {
    const [start, end] = [holes[i - 1]?.end ?? opening.end, holes[i]?.start ?? closing.start];
    const written = text.slice(start, end).replace(/\r\n?/g, "\n");
    const content = prefix.includes("f") ? written.replace(/([{}])\1/g, "$1") : written;
    return { start, end, value: prefix.includes("r") ? content : unescaped(content) };
  };
  if (holes.length === 0) return literal(pieceBefore(0).value, node);
  const piece = (i: number): Expr => literal(pieceBefore(i).value, pieceBefore(i));
  return operation("+", [piece(0), ...values.flatMap((value, i) => [value, piece(i + 1)])], node);
}
