// The values of Java, Scala and Python expressions that are the same on every run.
import type { Expr } from "../syntax/facts";
import type { Language } from "../syntax/lexer";
import type { TypedFile } from "./typing/typed-file";
import { classArgument, originOf } from "./values";

/** A `bigint` is an integer, and a `number` is a floating-point number. */
export type Constant = string | bigint | number | boolean;

const MAX_STEPS = 1000;
const MAX_LENGTH = 10_000;

export function constantOf(typed: TypedFile, expr: Expr | undefined): Constant | undefined {
  return new Evaluator().evaluate(typed, expr);
}

/** Returns a constant as the language of its file prints it. */
export function constantText(typed: TypedFile, expr: Expr | undefined): string | undefined {
  return printed(constantOf(typed, expr), typed.unit.facts.language);
}

/** A number that the language would print with an exponent counts as unknown. */
export function printed(value: Constant | undefined, language: Language): string | undefined {
  const isPython = language === "python";
  if (typeof value === "boolean" && isPython) return value ? "True" : "False";
  if (typeof value !== "number") return value?.toString();
  const [least, limit] = isPython ? [1e-4, 1e16] : [1e-3, 1e7];
  if (value !== 0 && !(Math.abs(value) >= least && Math.abs(value) < limit)) return undefined;
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function literalValue({ type, value }: Expr<"literal">, language: Language): Constant | undefined {
  switch (type) {
    case "string":
    case "char":
      return value;
    case "boolean":
      return value === "true";
    case "int":
    case "long": {
      const digits = value.replace(/_|l$/gi, "");
      // On the JVM, a hexadecimal literal of eight digits or more may be negative.
      const pattern = language === "python" ? /^(?:\d+|0[box]\w+)$/i : /^(?:0|-?[1-9]\d*)$/;
      return pattern.test(digits) && !Number.isNaN(Number(digits)) ? BigInt(digits) : undefined;
    }
    case "float":
    case "double": {
      const number = Number(value.replace(/_|[fd]$/gi, ""));
      return Number.isNaN(number) ? undefined : number;
    }
    case "null":
      return undefined;
  }
}

function arithmetic(left: bigint, operator: string, right: bigint): bigint | undefined {
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  if (operator === "*") return left * right;
  const isSmallPower = operator === "**" && right >= 0 && right <= 64 && left > 0 && left <= 1024;
  return isSmallPower ? left ** right : undefined;
}

/** A result that may have overflowed on the JVM counts as unknown. */
function fits(typed: TypedFile, expr: Expr, value: bigint): boolean {
  const type = typed.typeOf(expr);
  const isLong = type.kind === "primitive" && type.name === "long";
  const bits = typed.unit.facts.language === "python" ? 128 : isLong ? 64 : 32;
  return BigInt.asIntN(bits, value) === value;
}

class Evaluator {
  private stepsLeft = MAX_STEPS;

  evaluate(start: TypedFile, written: Expr | undefined): Constant | undefined {
    if (!written || this.stepsLeft-- < 0) return undefined;
    const { typed, expr } = originOf(start, written);
    switch (expr.kind) {
      case "literal":
        return literalValue(expr, typed.unit.facts.language);
      case "operator":
        return this.operation(typed, expr, expr.operator, expr.operands);
      case "block":
        return expr.items.length === 1 && !expr.conditional
          ? this.evaluate(typed, expr.items[0])
          : undefined;
      case "call":
        return this.call(typed, expr);
      default:
        return undefined;
    }
  }

  private call(typed: TypedFile, expr: Expr<"call">): Constant | undefined {
    const { name, target, args } = expr;
    // Scala's operators are calls.
    if (target && /^(?:unary_)?[-+*]$/.test(name))
      return this.operation(typed, expr, name.slice(-1), [target, ...args]);
    if (typed.calls.get(expr)?.receiver.kind === "unknown" && !target) {
      const isStr = name === "str" && typed.unit.facts.language === "python";
      return isStr && args.length === 1 ? this.joined(typed, args) : undefined;
    }
    const named = name === "getName" ? classArgument(typed, target) : undefined;
    return named?.kind === "class" && named.symbol ? named.name : undefined;
  }

  private operation(
    typed: TypedFile,
    expr: Expr,
    operator: string,
    operands: readonly Expr[],
  ): Constant | undefined {
    const values = operands.map((operand) => this.evaluate(typed, operand));
    const [left, right] = values;
    if (values.length === 1) {
      const isNumber = typeof left === "bigint" || typeof left === "number";
      return operator === "-" && isNumber ? -left : undefined;
    }
    if (values.length === 2 && typeof left === "bigint" && typeof right === "bigint") {
      const result = arithmetic(left, operator, right);
      return result !== undefined && fits(typed, expr, result) ? result : undefined;
    }
    // On the JVM, the sum of two characters is a number, so the type decides.
    const mayBeText = typed.unit.facts.language === "python" || typed.typeOf(expr).kind === "class";
    const isText = mayBeText && values.some((value) => typeof value === "string");
    return operator === "+" && isText ? concatenated(typed, values) : undefined;
  }

  private joined(typed: TypedFile, parts: readonly Expr[]): string | undefined {
    return concatenated(
      typed,
      parts.map((part) => this.evaluate(typed, part)),
    );
  }
}

function concatenated(
  typed: TypedFile,
  values: readonly (Constant | undefined)[],
): string | undefined {
  const parts = values.map((value) => printed(value, typed.unit.facts.language));
  const text = parts.includes(undefined) ? undefined : parts.join("");
  return text !== undefined && text.length <= MAX_LENGTH ? text : undefined;
}
