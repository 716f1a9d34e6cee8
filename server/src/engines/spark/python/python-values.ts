// The Python class of what an expression gives, where the code alone decides it.
import { constantOf } from "../../../semantic/constants";
import { dottedNameOf, memberOf } from "../../../semantic/typing/python/dotted-names";
import { isField } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import { decoratorsOf, valuesGivenTo } from "./code";

/** A `quotient` is a `float` or a `Decimal`. A `numpy value` is a scalar or an array. */
export type PythonClassName =
  | "None"
  | "bool"
  | "int"
  | "float"
  | "quotient"
  | "Decimal"
  | "str"
  | "date"
  | "datetime"
  | "list"
  | "tuple"
  | "set"
  | "dict"
  | "numpy scalar"
  | "numpy array"
  | "numpy value";

export interface PythonValue {
  readonly name: PythonClassName;
  /** The items of a collection that is written out, or the one that a comprehension repeats. */
  readonly items?: readonly Expr[];
  /** The number of `items` is the collection's length. */
  readonly isWrittenOut?: boolean;
  /** The class of all items, where they have no expression. */
  readonly element?: PythonClassName;
}

function table(rows: Partial<Record<PythonClassName, string>>): Map<string, PythonClassName> {
  return new Map(
    Object.entries(rows).flatMap(([result, names]) =>
      names.split(/\s+/).map((name) => [name, result as PythonClassName] as const),
    ),
  );
}

function inModule(module: string, names: string): string {
  return names.replace(/\S+/g, (name) => `${module}.${name}`);
}

const FUNCTIONS = table({
  bool: `${inModule("builtins", "bool isinstance any all")} math.isnan`,
  int: `${inModule("builtins", "int len ord hash")} math.floor math.ceil math.trunc random.randint`,
  float: `builtins.float time.time random.random random.uniform
    ${inModule("math", "sqrt exp log log2 log10 pow sin cos tan asin acos atan atan2 hypot fabs")}`,
  str: `${inModule("builtins", "str repr format chr hex")} json.dumps re.sub`,
  Decimal: "decimal.Decimal",
  date: `datetime.date ${inModule("datetime.date", "today fromisoformat fromtimestamp")}`,
  datetime: `datetime.datetime
    ${inModule("datetime.datetime", "now utcnow strptime fromisoformat fromtimestamp")}`,
  list: "builtins.list builtins.sorted re.findall re.split",
  tuple: "builtins.tuple",
  set: "builtins.set",
  dict: "builtins.dict",
  "numpy array": inModule("numpy", "array asarray zeros ones arange linspace unique cumsum sort"),
  "numpy scalar": inModule("numpy", "float64 float32 int64 int32"),
  "numpy value": `numpy.linalg.norm ${inModule(
    "numpy",
    "sqrt exp log log2 log10 log1p sin cos tanh abs floor ceil round power dot percentile quantile",
  )}`,
});

/** With one argument, these functions of NumPy give a scalar. */
const REDUCTION = /^(?:nan)?(?:mean|median|std|var|sum|prod|min|max|argmin|argmax|average)$/;

/** Whatever has a method of one of these names gives the same class. */
const METHODS = table({
  str: "strftime isoformat hexdigest upper lower title capitalize strip lstrip rstrip zfill",
  bool: "startswith endswith isdigit isalpha",
  int: "weekday isoweekday toordinal",
  float: "total_seconds",
  "numpy array": "toArray",
});

const LITERALS = table({
  None: "null",
  bool: "boolean",
  int: "int",
  float: "double",
  str: "string",
});
const COLLECTIONS = table({ list: "list", tuple: "tuple", set: "set", dict: "dict" });

const COMPARISON = /^(?:[<>]=?|[=!]=)$/;
const ARITHMETIC = /^(?:[-+*%/]|\/\/|\*\*)$/;
const MAX_STEPS = 500;

export function isNumpy(name: PythonClassName | undefined): boolean {
  return name?.startsWith("numpy") ?? false;
}

export function pythonValueOf(typed: TypedFile, expr: Expr): PythonValue | undefined {
  return new ValueReader(typed).read(expr);
}

/** Returns the expressions of which a conditional expression has one's value. */
export function alternativesOf(expr: Expr): Expr[] {
  if (expr.kind !== "choice") return [expr];
  // `and` and `or` give their left side only for some of its values.
  const isBoolean = expr.test.start === expr.start;
  return expr.results.slice(isBoolean ? -1 : 0).flatMap(alternativesOf);
}

function arithmetic(
  operator: string,
  left: PythonClassName | undefined,
  right: PythonClassName | undefined,
): PythonClassName | undefined {
  const sides = [left, right];
  if (left === "str" || (right === "str" && operator === "+")) return "str";
  // An unknown left side of `%` may be a format.
  if (operator === "%" && !left) return undefined;
  const isNumeric = (name: PythonClassName | undefined): boolean =>
    !name || isNumpy(name) || ["int", "float", "quotient", "Decimal"].includes(name);
  if (!sides.every(isNumeric)) return undefined;
  if (sides.includes("numpy array")) return "numpy array";
  if (sides.some(isNumpy)) return "numpy value";
  if (sides.includes("Decimal")) return "Decimal";
  if (sides.includes("float")) return "float";
  const areInts = left === "int" && right === "int";
  if (operator === "/") return areInts ? "float" : "quotient";
  if (sides.includes("quotient")) return "quotient";
  return areInts && operator !== "**" ? "int" : undefined;
}

class ValueReader {
  private stepsLeft = MAX_STEPS;

  constructor(private readonly typed: TypedFile) {}

  read(expr: Expr): PythonValue | undefined {
    if (expr.kind === "array") {
      const name = COLLECTIONS.get(expr.type?.kind === "named" ? expr.type.path.join() : "");
      const isWrittenOut = !expr.items.some(
        (item) => item.kind === "operator" && item.operands.length === 1 && item.operator !== "-",
      );
      return name && { name, items: expr.items, isWrittenOut };
    }
    if (expr.kind === "operator" && expr.operator === "for") {
      const [loop] = expr.operands;
      const name = COLLECTIONS.get(expr.collection ?? "");
      return name && { name, items: loop?.kind === "block" ? loop.items.slice(-1) : [] };
    }
    const name = this.classOf(expr);
    return name && { name, element: name === "list" ? this.elementOf(expr) : undefined };
  }

  private elementOf(list: Expr): PythonClassName | undefined {
    if (list.kind !== "call" || this.typed.calls.get(list)?.method) return undefined;
    if (list.name === "split") return "str";
    return list.name === "list" && isNumpy(this.classOf(list.args[0])) ? "numpy value" : undefined;
  }

  /** The sum of no items is an `int`, so only integers give one class. */
  private sum([items, ...more]: readonly Expr[]): PythonClassName | undefined {
    const [loop] = items?.kind === "operator" && items.operator === "for" ? items.operands : [];
    const item = loop?.kind === "block" && more.length === 0 ? loop.items.at(-1) : undefined;
    return /^(?:int|bool)$/.test(this.classOf(item) ?? "") ? "int" : undefined;
  }

  /** An array that is made of a single number has no dimensions, and gives that number back. */
  private listOfArray(array: Expr): PythonClassName | undefined {
    if (array.kind !== "call") return undefined;
    return array.name === "toArray" || this.classOf(array.args[0]) === "list" ? "list" : undefined;
  }

  private classOf(expr: Expr | undefined): PythonClassName | undefined {
    if (!expr || this.stepsLeft-- < 0) return undefined;
    switch (expr.kind) {
      case "literal":
        return /\dj$/i.test(expr.value) && expr.type !== "string"
          ? undefined
          : LITERALS.get(expr.type);
      case "array":
        return this.read(expr)?.name;
      case "choice":
        return this.common(expr.results);
      case "name":
        return this.variable(expr);
      case "operator":
        return expr.operator === "for" ? this.read(expr)?.name : this.operation(expr);
      case "call":
        return this.call(expr);
      case "index":
        return this.item(expr);
      default:
        return undefined;
    }
  }

  private common(values: readonly Expr[]): PythonClassName | undefined {
    const names = new Set(values.map((value) => this.classOf(value)));
    return names.size === 1 ? [...names][0] : undefined;
  }

  private variable(expr: Expr): PythonClassName | undefined {
    const holder = this.typed.references.get(expr);
    if (!holder || isField(holder) || !holder.declaration || holder.declaration.each)
      return undefined;
    return this.common(valuesGivenTo(this.typed, holder));
  }

  private item({ target }: Expr<"index">): PythonClassName | undefined {
    const name = this.classOf(target);
    if (name === "str") return name;
    if (name === "numpy array") return "numpy value";
    return target.kind === "call" && target.name === "split" && name === "list" ? "str" : undefined;
  }

  private operation({ operator, operands }: Expr<"operator">): PythonClassName | undefined {
    if (/^(?:not|in|is|not in|is not)$/.test(operator)) return "bool";
    const names = operands.map((operand) => this.classOf(operand));
    if (COMPARISON.test(operator)) return names.some(isNumpy) ? "numpy value" : "bool";
    if (names.length === 1) return operator === "-" && names[0] !== "bool" ? names[0] : undefined;
    // An f-string is a sum that starts with a literal.
    return ARITHMETIC.test(operator) ? arithmetic(operator, names[0], names[1]) : undefined;
  }

  private call(expr: Expr<"call">): PythonClassName | undefined {
    const { typed } = this;
    const { args, name, target } = expr;
    const method = typed.calls.get(expr)?.method;
    if (method) {
      const isPlain = decoratorsOf(method).length === 0 && name !== "<init>";
      return isPlain ? this.common(typed.returnedBy(method) ?? []) : undefined;
    }
    const dotted = dottedNameOf(typed, expr);
    if (dotted === "builtins.round") return args.length === 1 ? "int" : this.classOf(args[0]);
    if (dotted === "builtins.abs") return this.classOf(args[0]);
    if (dotted === "builtins.sum") return this.sum(args);
    if (dotted === "builtins.max" || dotted === "builtins.min")
      return args.length > 1 ? this.common(args) : undefined;
    if (REDUCTION.test(memberOf("numpy", dotted) ?? ""))
      return args.length === 1 ? "numpy scalar" : "numpy value";
    if (!target || (dotted && !dotted.startsWith("builtins."))) return FUNCTIONS.get(dotted ?? "");
    const owner = this.classOf(target);
    if (owner === "numpy array" && name === "tolist") return this.listOfArray(target);
    if (isNumpy(owner)) return REDUCTION.test(name) ? "numpy value" : undefined;
    if (owner === "str" && /^(?:format|join|replace)$/.test(name)) return "str";
    if (owner === "datetime" && name === "date") return "date";
    const takesText = typeof constantOf(typed, args[0]) === "string";
    if (takesText && /^(?:count|find|rfind)$/.test(name)) return "int";
    if (takesText && name === "replace") return "str";
    return name === "split" && (takesText || args.length === 0) ? "list" : METHODS.get(name);
  }
}
