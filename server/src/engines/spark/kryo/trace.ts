// Follows a value back to the expressions that make it: through variables, fields, parameters,
// returns and library calls.
import { addTo, entry, memo, memoBy, sameItems } from "../../../base/memo";
import { type Body, isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { positionOfParameter, type Value } from "../../../semantic/values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { NOTHING } from "../../../semantic/symbols/scala-scope";
import { type Field, is, type Method } from "../../../semantic/symbols/symbols";
import { isClass, symbolOf } from "../../../semantic/symbols/types";
import { type Expr, qualifierOf } from "../../../syntax/facts";
import type { Workspace } from "../../../project/workspace";
import { type AccessPath, accessPathTo, UNKNOWN_PATH, type Step, tupleParts } from "./access-path";
import { filtersByClass } from "./class-filter";
import { parameterOf, transfer } from "./transfers";
import { argumentsOf, changesOf, writesOf } from "./writes";

/**
 * An expression that makes the value. With `steps`, it only holds the value, and cannot be looked
 * into.
 */
export interface TracedOrigin extends Value {
  readonly steps: readonly Step[];
}

export interface Trace {
  /** A `null` is no origin. */
  readonly origins: readonly TracedOrigin[];
  /** The value may come from elsewhere too. */
  readonly open: boolean;
  /** The value passes a test of its class on the way, which may drop some origins. */
  readonly isFilteredByClass: boolean;
}

const MAX_PATHS = 2000;
const MAX_STEPS = 8;

export function trace(workspace: Workspace, start: AccessPath): Trace {
  return start.kind === "field"
    ? fieldTracesIn(workspace)(start.field, JSON.stringify(start.steps))
    : follow(workspace, start);
}

/** Many sites lead to the same fields, whose values may come from much of the project. */
const fieldTracesIn = memo((workspace: Workspace) =>
  memoBy(
    (field: Field, steps) =>
      follow(workspace, { kind: "field", field, steps: JSON.parse(steps) as Step[] }),
    { same: sameTrace },
  ),
);

function sameTrace(old: Trace, fresh: Trace): boolean {
  const isKept = ({ typed, expr, steps }: TracedOrigin, i: number): boolean => {
    const other = fresh.origins[i];
    return other?.typed === typed && other.expr === expr && sameItems(other.steps, steps);
  };
  return (
    old.open === fresh.open &&
    old.isFilteredByClass === fresh.isFilteredByClass &&
    old.origins.length === fresh.origins.length &&
    old.origins.every(isKept)
  );
}

function follow(workspace: Workspace, start: AccessPath): Trace {
  const origins: TracedOrigin[] = [];
  const seen = new Map<Expr | Field, Set<string>>();
  const queue = [start];
  let open = false;
  let isFilteredByClass = false;
  for (const [count, path] of queue.entries()) {
    const { steps } = path;
    if (path.kind === "unknown" || steps.length > MAX_STEPS || count > MAX_PATHS) {
      open = true;
      continue;
    }
    const source = path.kind === "value" ? path.value.expr : path.field;
    const followed = entry(seen, source, () => new Set<string>());
    if (followed.has(steps.join())) continue;
    followed.add(steps.join());
    if (path.kind === "field") {
      queue.push(...writesOf(workspace, path.field, steps));
      continue;
    }
    const previous = previousPaths(workspace, path.value, steps);
    if (previous) queue.push(...previous);
    else origins.push({ ...path.value, steps });
    isFilteredByClass ||= filtersByClass(workspace, path.value);
  }
  return { origins, open, isFilteredByClass };
}

/** Follows a value one step back. Returns undefined at an origin. */
function previousPaths(
  workspace: Workspace,
  { typed, expr }: Value,
  steps: readonly Step[],
): AccessPath[] | undefined {
  const on = (each: Expr | undefined): AccessPath => accessPathTo(typed, each, steps);
  const type = typed.typeOf(expr);
  if (isClass(type, NOTHING)) return [];
  if (
    steps.length > 0 &&
    (isClass(type, "scala.None$") || isClass(type, "scala.collection.immutable.Nil$"))
  )
    return [];
  const holder = typed.references.get(expr);
  if (holder && !isField(holder)) return ofVariable(workspace, typed, holder, steps);
  const qualifier = qualifierOf(expr);
  if (holder && qualifier && tupleParts(typed.typeOf(qualifier)))
    return [accessPathTo(typed, qualifier, [Number(holder.name.slice(1)) - 1, ...steps])];
  // What a field of a generic class holds depends on the instance.
  if (holder)
    return holder.owner.source && holder.declaration && holder.type.kind !== "variable"
      ? [{ kind: "field", field: holder, steps }]
      : undefined;
  switch (expr.kind) {
    case "literal":
      return expr.type === "null" ? [] : undefined;
    case "cast":
      return typed.typeOf(expr.value).kind === "unknown" ? undefined : [on(expr.value)];
    case "choice":
      return expr.results.map(on);
    case "block":
      return expr.items.slice(-1).map(on);
    case "index":
      return [accessPathTo(typed, expr.target, ["item", ...steps])];
    case "array":
      return steps.length > 0 && expr.items.some((item) => typed.typeOf(item).kind !== "primitive")
        ? expr.items.map((item) => accessPathTo(typed, item, steps.slice(1)))
        : undefined;
    case "part":
      return ofPart(typed, expr, steps);
    default:
      return ofCall(typed, expr, steps);
  }
}

function ofPart(
  typed: TypedFile,
  { source, extractor, index }: Expr<"part">,
  steps: readonly Step[],
): AccessPath[] | undefined {
  const type = typed.typeOf(source);
  if (tupleParts(type)) return [accessPathTo(typed, source, [index, ...steps])];
  if (type.kind === "array" || isSubtype(type, "scala.collection.IterableOnce"))
    return [accessPathTo(typed, source, ["item", ...steps])];
  const symbol = symbolOf(type);
  const field =
    extractor.kind === "named" && extractor.path.at(-1) === symbol?.simpleName
      ? symbol?.fields()[index]
      : undefined;
  return field?.declaration?.isComponent && field.type.kind !== "variable"
    ? [{ kind: "field", field, steps }]
    : undefined;
}

function ofCall(typed: TypedFile, expr: Expr, steps: readonly Step[]): AccessPath[] | undefined {
  const call = typed.calls.get(expr);
  if (!call) return undefined;
  if (call.method?.owner.source)
    return call.name === "<init>" ? undefined : ofMethod(call.method, steps);
  const local =
    call.name === "apply" && call.expr.kind === "call"
      ? localFunction(typed, call.expr.target)
      : undefined;
  return local
    ? resultsOf(typed, local, steps)
    : transfer(typed, call, steps, (each, path) => resultsOf(typed, each, path));
}

function ofMethod(method: Method, steps: readonly Step[]): AccessPath[] | undefined {
  const unit = method.owner.source?.unit;
  if (!unit || method.result.kind === "variable") return undefined;
  const home = typedFileOf(unit);
  const returned = home.returnedBy(method);
  if (returned) return returned.map((each) => accessPathTo(home, each, steps));
  const name = method.name.toLowerCase();
  const field = method.owner
    .fields()
    .find((each) => [name, name.replace(/^get/, "")].includes(each.name.toLowerCase()));
  return field && method.params.length === 0 && !is(method, "abstract")
    ? [{ kind: "field", field, steps }]
    : undefined;
}

function localFunction(typed: TypedFile, expr: Expr | undefined): Expr<"lambda"> | undefined {
  const holder = expr && typed.references.get(expr);
  const value = holder && (isField(holder) ? undefined : holder.declaration?.value);
  return value?.kind === "lambda" ? value : undefined;
}

const lambdasOf = memo(({ parents }: Body) => {
  const returns = new Map<Expr, Expr[]>();
  const parameters = new Map<number, { lambda: Expr<"lambda">; index: number }>();
  for (const [expr, parent] of parents) {
    if (expr.kind === "lambda")
      expr.params.forEach(({ nameSpan }, index) =>
        parameters.set(nameSpan.start, { lambda: expr, index }),
      );
    if (parent.kind !== "return") continue;
    let around: Expr | undefined = parent;
    while (around && around.kind !== "lambda") around = parents.get(around);
    if (around) addTo(returns, around, expr);
  }
  return { returns, parameters };
});

/** Returns the paths to what a function returns. */
function resultsOf(
  typed: TypedFile,
  given: Expr | undefined,
  steps: readonly Step[],
): AccessPath[] {
  const expr = localFunction(typed, given) ?? given;
  if (expr?.kind === "lambda") {
    const hasStatements = typed.unit.facts.language === "java" && expr.body.kind === "block";
    return (
      hasStatements
        ? typed.bodiesAt(expr.start).flatMap((body) => lambdasOf(body).returns.get(expr) ?? [])
        : [expr.body]
    ).map((each) => accessPathTo(typed, each, steps));
  }
  if (expr?.kind === "block" && expr.items.length > 0)
    return resultsOf(typed, expr.items.at(-1), steps);
  const calls = symbolOf(typed.typeOf(expr))
    ?.methods()
    .filter(({ name }) => name === "call" || name === "apply");
  const method =
    (expr && typed.functions.get(expr)?.method) ?? (calls?.length === 1 ? calls[0] : undefined);
  return (
    (method && method.name !== "<init>" ? ofMethod(method, steps) : undefined) ?? [UNKNOWN_PATH]
  );
}

function ofVariable(
  workspace: Workspace,
  typed: TypedFile,
  variable: Variable,
  steps: readonly Step[],
): AccessPath[] {
  const { declaration, nameSpan, place, name } = variable;
  const changes = changesOf(typed, variable, steps);
  if (declaration) {
    const { value, each } = declaration;
    return value
      ? [accessPathTo(typed, value, each ? ["item", ...steps] : steps), ...changes]
      : changes;
  }
  const index = positionOfParameter(variable);
  if (index >= 0 && place.member.kind === "method")
    return [...argumentsOf(workspace, place.member, index, name, steps), ...changes];
  const [parameter] = typed
    .bodiesAt(nameSpan.start)
    .flatMap((body) => lambdasOf(body).parameters.get(nameSpan.start) ?? []);
  const key = parameter && typed.parents.get(parameter.lambda);
  return [
    parameter && key
      ? parameterOf(typed, key, parameter.lambda, parameter.index, steps)
      : UNKNOWN_PATH,
    ...changes,
  ];
}
