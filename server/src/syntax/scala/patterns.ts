// A pattern becomes one local variable for each name in it, and one for each value that it takes
// apart.
import type { Span } from "../../base/text";
import { type Cst, field, fields, spanOf } from "../cst";
import type { Expr, TypeRef } from "../facts";
import { hiddenName } from "../hidden-names";
import { nameOf, namedRef, partsOf, pathOf, readType, scalaRef } from "./types";

export function local(
  name: string,
  at: Span,
  type: TypeRef | undefined,
  value: Expr | undefined,
): Expr<"local"> {
  return {
    kind: "local",
    name,
    nameSpan: spanOf(at),
    type,
    value,
    each: false,
    start: at.start,
    end: at.end,
  };
}

export function mention(name: string, at: Span): Expr {
  return { kind: "name", name, start: at.start, end: at.end };
}

export function bindPattern(pattern: Cst | undefined, value: Expr, text: string): Expr<"local">[] {
  if (!pattern) return [];
  const own = hiddenName(pattern);
  const apart = (extractor: TypeRef, parts: readonly (Cst | undefined)[]): Expr<"local">[] => [
    local(own, pattern, undefined, value),
    ...parts.flatMap((part, index) =>
      bindPattern(
        part,
        {
          kind: "part",
          source: mention(own, pattern),
          extractor,
          index,
          ...spanOf(part ?? pattern),
        },
        text,
      ),
    ),
  ];
  switch (pattern.type) {
    case "identifier":
      // A capital or backquotes make it a constant to compare with.
      return /^[\p{Ll}_]/u.test(text.charAt(pattern.start))
        ? [local(nameOf(pattern, text), pattern, undefined, value)]
        : [];
    case "typed_pattern": {
      const type = readType(field(pattern, "type"), text);
      return bindPattern(
        field(pattern, "pattern"),
        { kind: "cast", type, value, ...spanOf(pattern) },
        text,
      );
    }
    case "capture_pattern": {
      const name = field(pattern, "name") ?? pattern;
      const inner = field(pattern, "pattern");
      const whole = local(
        nameOf(name, text),
        name,
        undefined,
        inner?.type === "repeat_pattern" ? undefined : value,
      );
      return [whole, ...bindPattern(inner, mention(whole.name, name), text)];
    }
    case "tuple_pattern": {
      const parts = partsOf(pattern);
      return parts.length === 1
        ? bindPattern(parts[0], value, text)
        : apart(scalaRef(`Tuple${parts.length}`, [], pattern), parts);
    }
    case "case_class_pattern": {
      const type = field(pattern, "type") ?? pattern;
      return apart(
        namedRef(pathOf(type, text), [], type),
        fields(pattern, "pattern").filter(({ type }) => type !== ","),
      );
    }
    case "infix_pattern":
      return nameOf(field(pattern, "operator"), text) === "::"
        ? consPattern(pattern, value, text)
        : apart(namedRef([nameOf(field(pattern, "operator"), text)], [], pattern), [
            field(pattern, "left"),
            field(pattern, "right"),
          ]);
    default:
      return [];
  }
}

/** The grammar nests `a :: b :: rest` to the left, and Scala to the right. */
function consPattern(pattern: Cst, value: Expr, text: string): Expr<"local">[] {
  const heads: Cst[] = [];
  let left = field(pattern, "left");
  for (; left?.type === "infix_pattern"; left = field(left, "left"))
    heads.unshift(...fields(left, "right"));
  const own = hiddenName(pattern);
  const head = (at: Cst): Expr => ({
    kind: "part",
    source: mention(own, pattern),
    extractor: namedRef(["List"], [], pattern),
    index: 0,
    ...spanOf(at),
  });
  return [
    local(own, pattern, undefined, value),
    ...[...(left ? [left] : []), ...heads].flatMap((each) => bindPattern(each, head(each), text)),
    ...bindPattern(field(pattern, "right"), mention(own, pattern), text),
  ];
}
