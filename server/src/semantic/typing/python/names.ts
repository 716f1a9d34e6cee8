// What a name means at one point of a Python file.
import type { Expr, Import } from "../../../syntax/facts";
import { childrenOf } from "../../../syntax/walk";
import type { ClassSymbol } from "../../symbols/symbols";
import { type Type, UNKNOWN } from "../../symbols/types";
import type { Place, Variable } from "../typed-body";
import { libraryClassName } from "./library";

/** A variable whose type follows the assignments to it, in the order of the code. */
export type PythonVariable = Omit<Variable, "type"> & { type: Type };

/** The names of a module, a class body, a function or a comprehension. */
export class PythonNames {
  readonly variables = new Map<string, PythonVariable>();
  readonly classes = new Map<string, ClassSymbol>();

  /** `returned` collects the values of the `return` statements of the function. */
  constructor(
    readonly parent: PythonNames | undefined,
    readonly place: Place,
    readonly returned: Expr[] = [],
  ) {}

  variable(name: string): PythonVariable | undefined {
    return this.variables.get(name) ?? this.parent?.variable(name);
  }

  class(name: string): ClassSymbol | undefined {
    return this.classes.get(name) ?? this.parent?.class(name);
  }

  /** Returns the variable of a `local`, and makes its name mean that variable from now on. */
  declare(local: Expr<"local">): PythonVariable {
    const known = this.variables.get(local.name);
    if (known?.declaration === local) return known;
    const { name, nameSpan } = local;
    const { place, parent } = this;
    const variable: PythonVariable = {
      kind: "variable",
      name,
      nameSpan,
      type: UNKNOWN,
      place,
      declaration: local,
      isGlobal: !parent,
    };
    this.variables.set(name, variable);
    return variable;
  }

  /** Declares the first variable of each name, since a name that a scope binds is its own all over. */
  hoist(code: Expr): void {
    if (code.kind === "lambda" || isComprehension(code)) return;
    if (code.kind === "local" && !this.variables.has(code.name)) this.declare(code);
    for (const each of childrenOf(code)) this.hoist(each);
  }
}

export function isComprehension(expr: Expr): boolean {
  return expr.kind === "operator" && expr.operator === "for";
}

/** Returns the dotted name that a file's imports give to a simple name, unless they disagree. */
export function importedName(imports: readonly Import[], name: string): string | undefined {
  const single = imports.flatMap(({ path, alias, isStatic, wildcard }) => {
    // A plain `import a.b` binds only `a`.
    const bound = alias !== undefined || isStatic ? path : path.slice(0, 1);
    const dotted = bound.join(".");
    return !wildcard && (alias ?? bound.at(-1)) === name
      ? (libraryClassName(dotted) ?? dotted)
      : [];
  });
  if (single.length > 0) return new Set(single).size === 1 ? single[0] : undefined;
  return imports
    .map(({ path, wildcard }) =>
      wildcard ? libraryClassName([...path, name].join(".")) : undefined,
    )
    .findLast(Boolean);
}
