// Which library function or class a Python expression names, by the imports that are in force there.
import { memo } from "../../../base/memo";
import type { Span } from "../../../base/text";
import { isInside } from "../../../syntax/cst";
import type { Expr, Import } from "../../../syntax/facts";
import { isField, type Variable } from "../typed-body";
import type { TypedFile } from "../typed-file";
import { wildcardExports } from "./wildcards";

/** Returns each import with the innermost function that holds it, which alone sees it. */
const scopedImports = memo((typed: TypedFile): [Import, Span | undefined][] => {
  const functions = typed
    .bodiesAt(0)
    .flatMap(({ returned }) => [...returned.keys()].flatMap((each) => each.declaration ?? []))
    .sort((a, b) => b.start - a.start);
  return typed.unit.facts.imports.map((each) => [each, functions.find((fn) => isInside(each, fn))]);
});

function boundBy({ path, alias, isStatic, wildcard }: Import, name: string): string | undefined {
  if (wildcard)
    return wildcardExports(path.join("."), name) ? [...path, name].join(".") : undefined;
  // A plain `import a.b` binds only `a`.
  const bound = alias !== undefined || isStatic ? path : path.slice(0, 1);
  return (alias ?? bound.at(-1)) === name ? bound.join(".") : undefined;
}

/**
 * Returns the dotted name of a simple name that is no variable. One that no import gives counts as
 * built in, unless a wildcard of an unknown module may give it.
 */
export function globalNameAt(typed: TypedFile, name: string, at: Span): string | undefined {
  const visible = scopedImports(typed).filter(([, scope]) => !scope || isInside(at, scope));
  const imports = visible.map(([each]) => each);
  const meanings = new Set(imports.flatMap((each) => boundBy(each, name) ?? []));
  const last = imports.findLastIndex((each) => boundBy(each, name) !== undefined);
  const mayBeReplaced = imports
    .slice(last + 1)
    .some(({ wildcard, path }) => wildcard && path[0] !== "pyspark");
  if (mayBeReplaced || meanings.size > 1) return undefined;
  return [...meanings][0] ?? `builtins.${name}`;
}

/** Returns the variable that a call such as `f(x)` calls. */
export function variableCalledBy(typed: TypedFile, call: Expr<"call">): Variable | undefined {
  const names = call.target ? [] : typed.expressionsIn(call.nameSpan);
  const [holder] = names.flatMap((name) => typed.references.get(name) ?? []);
  return holder && !isField(holder) ? holder : undefined;
}

/** Returns a name such as `numpy.std` for `np.std`, or for a call, the name of what it calls. */
export function dottedNameOf(typed: TypedFile, expr: Expr): string | undefined {
  if (expr.kind !== "name" && expr.kind !== "select" && expr.kind !== "call") return undefined;
  if (expr.kind !== "name" && expr.target) {
    const owner = expr.target.kind === "call" ? undefined : dottedNameOf(typed, expr.target);
    return owner && `${owner}.${expr.name}`;
  }
  const isVariable =
    expr.kind === "call" ? variableCalledBy(typed, expr) : typed.references.get(expr);
  const isOwnClass = typed.classesAt(expr.start).some(({ name }) => name === expr.name);
  return isVariable || isOwnClass ? undefined : globalNameAt(typed, expr.name, expr);
}

/** Returns the last part of a dotted name, if the rest is `module`. */
export function memberOf(module: string, dotted: string | undefined): string | undefined {
  const rest = dotted?.startsWith(`${module}.`) ? dotted.slice(module.length + 1) : undefined;
  return rest?.includes(".") ? undefined : rest;
}
