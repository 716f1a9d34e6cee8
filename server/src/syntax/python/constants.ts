// The values of Python expressions that are the same on every run.
import type { Span } from "../../base/text";
import { child, children, type Cst, field, isBroken } from "../cst";
import { type Binding, type PythonModule, withoutParentheses } from "./module";

/** A `bigint` is an int, and a `number` a float. */
export type Constant = string | bigint | number | boolean;

/** The module that a dotted name, as written in `from`, stands for. */
export type Importer = (from: PythonModule, name: string) => PythonModule | undefined;

const MAX_STEPS = 500;
const MAX_LENGTH = 10_000;
const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\\": "\\",
  "'": "'",
  '"': '"',
  "\n": "",
  "\r\n": "",
};

/** As `str` writes it. */
export function pythonText(value: Constant | undefined): string | undefined {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "number") return value?.toString();
  if (value !== 0 && !(Math.abs(value) >= 1e-4 && Math.abs(value) < 1e16)) return undefined;
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

/** The inside of a string literal, or the whole of any other expression. */
export function contentSpan(node: Cst): Span {
  return {
    start: child(node, "string_start")?.end ?? node.start,
    end: child(node, "string_end")?.start ?? node.end,
  };
}

function unescape(text: string): string | undefined {
  const pieces = text
    .split(/\\(\r\n|[^])/)
    .map((piece, index) => (index % 2 === 0 ? piece : ESCAPES[piece]));
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

function joined(parts: readonly (Constant | undefined)[]): string | undefined {
  const text = parts.every((part) => typeof part === "string") ? parts.join("") : undefined;
  return text !== undefined && text.length <= MAX_LENGTH ? text : undefined;
}

function operate(
  left: Constant | undefined,
  operator: string,
  right: Constant | undefined,
): Constant | undefined {
  if (typeof left !== "bigint" || typeof right !== "bigint")
    return operator === "+" ? joined([left, right]) : undefined;
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  if (operator === "*") return left * right;
  return operator === "**" && right >= 0 && right <= 64 && left > 0 && left <= 1024
    ? left ** right
    : undefined;
}

function only(bindings: readonly Binding[]): Binding | undefined {
  return bindings.length === 1 ? bindings[0] : undefined;
}

export function constantOf(
  start: PythonModule,
  expression: Cst | undefined,
  importer: Importer,
): Constant | undefined {
  let steps = 0;
  const imported = (module: PythonModule, node: Cst): Constant | undefined => {
    const [, path = "", name = ""] = /^(.+)\.(\w+)$/.exec(module.importedName(node) ?? "") ?? [];
    const other = path ? importer(module, path) : undefined;
    return other && evaluate(other, only(other.bindingsIn(other.root, name))?.value);
  };
  const string = (module: PythonModule, node: Cst): string | undefined => {
    const prefix = module.source(child(node, "string_start")).toLowerCase();
    if (/[bt]/.test(prefix) || isBroken(node)) return undefined;
    const parts = children(node, "string_content", "interpolation").map((part) => {
      if (part.type === "interpolation")
        return part.children.length === 3
          ? pythonText(evaluate(module, field(part, "expression")))
          : undefined;
      const text = prefix.includes("f")
        ? module.source(part).replace(/([{}])\1/g, "$1")
        : module.source(part);
      return prefix.includes("r") ? text : unescape(text);
    });
    return joined(parts);
  };
  const evaluate = (module: PythonModule, written: Cst | undefined): Constant | undefined => {
    const node = withoutParentheses(written);
    if (!node || ++steps > MAX_STEPS) return undefined;
    const part = (name: string): Constant | undefined => evaluate(module, field(node, name));
    const digits = (): string => module.source(node).replaceAll("_", "");
    switch (node.type) {
      case "string":
        return string(module, node);
      case "concatenated_string":
        return joined(children(node, "string").map((each) => string(module, each)));
      case "integer":
        return /^(?:\d+|0x[\da-f]+)$/i.test(digits()) ? BigInt(digits()) : undefined;
      case "float":
        return Number(digits());
      case "true":
      case "false":
        return node.type === "true";
      case "unary_operator":
        return operate(0n, module.source(field(node, "operator")), part("argument"));
      case "binary_operator":
        return operate(part("left"), module.source(field(node, "operator")), part("right"));
      case "identifier":
        return evaluate(module, only(module.bindingsOf(node))?.value) ?? imported(module, node);
      case "attribute":
        return imported(module, node);
      case "call": {
        const args = field(node, "arguments")?.children ?? [];
        return module.source(field(node, "function")) === "str" && args.length === 3
          ? pythonText(evaluate(module, args[1]))
          : undefined;
      }
      default:
        return undefined;
    }
  };
  return evaluate(start, expression);
}
