// The text that a string expression builds, with the place of each character. Java, Scala and
// Python are read alike, and a part that is not known is a hole.
import { locate } from "../base/text";
import { Fragment } from "../documents/fragment";
import { HOLE } from "../documents/templates";
import type { Expr } from "../syntax/facts";
import { constantText } from "./constants";
import { fragmentOfLiteral } from "./source-text";
import type { TypedFile } from "./typing/typed-file";
import { originOf } from "./values";

const MAX_STEPS = 10_000;

/** These change only the white space around the text or its lines. */
const TRIMMERS = new Set(["trim", "strip", "stripIndent", "lstrip", "rstrip"]);

const MARGIN = /(?<=^|[\r\n])[^\S\r\n]*\|/g;
const PRINTF_FIELD = /%(?:%|(?:\d+\$|\(\w+\))?[-#+ 0,]*\d*(?:\.\d+)?[a-zA-Z])/g;
const BRACE_FIELD = /\{\{|\}\}|\{[^{}]*\}/g;

export function fragmentOf(typed: TypedFile, expr: Expr): Fragment {
  return new Builder().build(typed, expr);
}

class Builder {
  private stepsLeft = MAX_STEPS;

  build(start: TypedFile, written: Expr): Fragment {
    const place = locate(start.unit.path, written);
    const { typed, expr } = originOf(start, written);
    const known = this.stepsLeft-- > 0 ? this.shape(typed, expr) : undefined;
    if (known) return known;
    const text = constantText(start, written);
    return text === undefined
      ? Fragment.hole(place)
      : new Fragment([{ kind: "escape", text, ...place }]);
  }

  private shape(typed: TypedFile, expr: Expr): Fragment | undefined {
    switch (expr.kind) {
      case "literal":
        return expr.type === "string" ? fragmentOfLiteral(typed.unit, expr) : undefined;
      case "operator": {
        const [left] = expr.operands;
        if (expr.operator === "%" && left) return formatted(this.build(typed, left), PRINTF_FIELD);
        return expr.operator === "+" ? this.sum(typed, expr, expr.operands) : undefined;
      }
      case "call":
        return this.call(typed, expr);
      default:
        return undefined;
    }
  }

  private call(typed: TypedFile, expr: Expr<"call">): Fragment | undefined {
    const { name, target, args } = expr;
    const [first] = args;
    if (name === "dedent" && first && isPython(typed)) return this.build(typed, first);
    if (!target) return undefined;
    if (name === "join") return this.joined(typed, target, args);
    if (name === "+") return this.sum(typed, expr, [target, ...args]);
    if (args.length === 0 && TRIMMERS.has(name)) return this.build(typed, target);
    if (args.length === 0 && name === "stripMargin")
      return this.build(typed, target).replaceAll(MARGIN, () => undefined);
    if (name !== "format" && name !== "formatted") return undefined;
    const isStatic = typed.classNames.get(target)?.name === "java.lang.String";
    const template = isStatic ? args[0] : target;
    const fields = isPython(typed) ? BRACE_FIELD : PRINTF_FIELD;
    return template && formatted(this.build(typed, template), fields);
  }

  /** Reads Java's `String.join(glue, a, b)` and Python's `glue.join([a, b])`. */
  private joined(typed: TypedFile, target: Expr, args: readonly Expr[]): Fragment | undefined {
    const isStatic = typed.classNames.get(target)?.name === "java.lang.String";
    const [glue, first, ...rest] = isStatic ? args : [target, ...args];
    const items =
      first?.kind === "array"
        ? first.items
        : isStatic && first && rest[0]
          ? [first, ...rest]
          : undefined;
    if (!glue || !items || constantText(typed, glue) === undefined) return undefined;
    const between = this.build(typed, glue).readOnly();
    return Fragment.join(
      items.flatMap((item, i) => [...(i > 0 ? [between] : []), this.part(typed, item)]),
    );
  }

  /** A part that is kept under a name may have other uses. */
  private part(typed: TypedFile, expr: Expr): Fragment {
    const part = this.build(typed, expr);
    return originOf(typed, expr).expr === expr ? part : part.readOnly();
  }

  private sum(typed: TypedFile, sum: Expr, operands: readonly Expr[]): Fragment | undefined {
    const type = typed.typeOf(sum);
    if (type.kind === "primitive" || operands.length < 2) return undefined;
    return Fragment.join(operands.map((operand) => this.part(typed, operand)));
  }
}

function isPython({ unit }: TypedFile): boolean {
  return (unit.facts.language as string) === "python";
}

/** Each field of a format is a hole, and a doubled sign stands for itself. */
function formatted(template: Fragment, fields: RegExp): Fragment {
  return template.replaceAll(fields, (field) => {
    if (/^(?:%%|\{\{|\}\})$/.test(field.text)) return field.slice(0, 1);
    const place = field.locate({ start: 0, end: field.text.length });
    const text = field.text === "%n" ? "\n" : HOLE;
    return place && new Fragment([{ kind: text === HOLE ? "hole" : "escape", text, ...place }]);
  });
}
