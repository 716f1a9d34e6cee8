// Whether a copy of a field still has the field's value when Spark runs the function that reads it.
// A transformation is lazy, so that is at the last action on its result.
import type { Span } from "../../base/text";
import { tokensOf } from "../../project/identifiers";
import type { Call } from "../../semantic/typing/typed-body";
import {
  ancestorsOf,
  assignmentTo,
  codeIn,
  constructionOf,
  isConstructor,
  isGeneratedAccessor,
  isOnSelf,
  memberHolding,
  withOwnCalls,
} from "../../semantic/field-access";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import type { Value } from "../../semantic/values";
import { ancestryOf } from "../../semantic/symbols/hierarchy";
import { type ClassSymbol, type Field, is, type Method } from "../../semantic/symbols/symbols";
import { isInside } from "../../syntax/cst";
import { type Expr, writtenName } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import { codeFiles } from "../../project/outline";
import type { Workspace } from "../../project/workspace";
import { SPARK } from "../../semantic/apis/spark";
import { mayBeAssignedAt } from "../../semantic/typing/mentions";
import { NameSet, type Tokens } from "../../syntax/tokens";

const ACTIONS =
  /^(?:collect(?:As(?:List|Map))?|count(?:By(?:Key|Value))?|(?:tree)?(?:[rR]educe|[aA]ggregate)|fold|first|head|top|take(?:Ordered|Sample|AsList)?|foreach(?:Partition)?|saveAs\w+|max|min|sum|mean|stats|isEmpty|lookup|show)$/;
/** These run nothing, and give the data set that they are called on. */
const CACHING = /^(?:cache|persist|unpersist)$/;
/** The search for a write gives up after this many methods. */
const MAX_METHODS = 200;

/**
 * Tells whether a field keeps its value from a copy until the last run of `fn`. The copy goes
 * before the code in `copy`, which holds `fn`.
 */
export function keepsValue(workspace: Workspace, field: Field, fn: Value, copy: Span): boolean {
  const writes = writesTo(workspace, field).filter((write) => !precedesEveryCopy(write, fn));
  if (writes.length === 0) return true;
  const end = lastRun(fn, copy);
  return (
    end !== undefined &&
    !writes.some(isInStoredFunction) &&
    !mayWrite(fn.typed, { start: copy.start, end }, writes)
  );
}

/**
 * Returns a field's initializer, its assignments and the calls of its generated setters. An
 * assignment that is not resolved counts by its name.
 */
function writesTo(workspace: Workspace, field: Field): Value[] {
  const { name, declaration, owner } = field;
  if (!owner.source) return [];
  const home = typedFileOf(owner.source.unit);
  const setters = owner.methods().filter((method) => isGeneratedAccessor("setter", method, field));
  const isPrivate = is(field, "private") && setters.every((setter) => is(setter, "private"));
  const others = is(field, "final") || isPrivate ? [] : codeFiles(workspace);
  const names = new NameSet([name, ...setters.map((setter) => setter.name)]);
  const mayWriteAt = (tokens: Tokens, at: number): boolean =>
    setters.length > 0 || mayBeAssignedAt(tokens, at);
  const typedFiles = others
    .filter((file) => [...tokensOf(file).find(names)].some((at) => mayWriteAt(tokensOf(file), at)))
    .map((file) => typedFileOf(parsed(file)));
  const writes = [...new Set([home, ...typedFiles])].flatMap((typed) =>
    typed.bodiesNaming(names).flatMap(({ parents, references, calls }) => {
      const isField = (expr: Expr): boolean =>
        references.has(expr) ? references.get(expr) === field : writtenName(expr) === name;
      const assignments = [...parents.keys()]
        .filter(isField)
        .flatMap((expr) => assignmentTo({ typed, expr }) ?? []);
      const set = [...calls]
        .filter(([, { method }]) => method && setters.includes(method))
        .map(([expr]) => expr);
      // On a `val`, `+=` is a method of the value.
      return [
        ...assignments.filter(({ kind }) => kind === "assign" || !is(field, "final")),
        ...set,
      ].map((expr) => ({
        typed,
        expr,
      }));
    }),
  );
  return declaration?.initializer
    ? [{ typed: home, expr: declaration.initializer }, ...writes]
    : writes;
}

/**
 * Whether a write builds its own object, and is over before any code of that object can come to the
 * function.
 */
function precedesEveryCopy(write: Value, fn: Value): boolean {
  const { expr } = write;
  const member = memberHolding(write);
  if (!member || !constructionOf(member.owner).includes(member)) return false;
  const around = ancestorsOf(write);
  const isInitializer = member.kind === "field" && member.declaration?.initializer === expr;
  const isOwn = isInitializer || isOnSelf(expr.kind === "assign" ? expr.target : expr);
  if (
    !isOwn ||
    around.some((each) => each.kind === "lambda" || (each.kind === "block" && each.isLoop))
  )
    return false;
  const self = memberHolding(fn)?.owner;
  const builtWith = self && ancestryOf(self).classes.includes(member.owner) ? self : member.owner;
  const isBefore = (other: Field | Method, { expr: entry }: Value): boolean => {
    if (other.owner !== member.owner) return false;
    // The initializers run in the order of the text, and then the body of a constructor.
    const isOrderedByText = other === member || (!isConstructor(other) && !isConstructor(member));
    return isOrderedByText ? expr.end <= entry.start : !isConstructor(member);
  };
  return ancestryOf(member.owner)
    .classes.flatMap(constructionOf)
    .every((other) =>
      codeIn(other).every((entry) => isBefore(other, entry) || !mayRun(builtWith, entry, fn)),
    );
}

function mayRun(self: ClassSymbol, entry: Value, fn: Value): boolean {
  if (entry.typed.calls.get(entry.expr)?.name === "<init>") return false;
  return withOwnCalls(self, [entry]).some(
    ({ typed, expr }) => typed === fn.typed && isInside(expr, fn.expr),
  );
}

/** A function that is kept, or a local method, may run at any later time. */
function isInStoredFunction(write: Value): boolean {
  return ancestorsOf(write).some(
    (each) => each.kind === "lambda" && write.typed.parents.get(each)?.kind !== "call",
  );
}

/**
 * Returns the offset by which the function has run for the last time. Returns undefined if the
 * function, or a data set that needs it, lives on.
 */
function lastRun({ typed, expr: fn }: Value, copy: Span): number | undefined {
  const ends: number[] = [];
  const pending = new Set([fn]);
  for (const expr of pending) {
    const repeated = endOfRepetition({ typed, expr }, copy);
    if (repeated === undefined) return undefined;
    ends.push(repeated);
    const parent = typed.parents.get(expr);
    const call = parent && typed.calls.get(parent);
    const variable = parent?.kind === "local" ? typed.variableAt(parent.nameSpan.start) : undefined;
    if (variable) for (const mention of typed.mentionsOf(variable)) pending.add(mention);
    else if (!parent || !call || !SPARK.distributed.owns(call.receiver)) return undefined;
    // An assignment of the action's result ends where the action does, and comes after it.
    else if (isAction(call)) ends.push(parent.end - 1);
    else if (!CACHING.test(call.name) || !isDiscarded(typed, parent)) pending.add(parent);
  }
  return Math.max(...ends);
}

function isAction({ name, receiver, result, expr }: Call): boolean {
  const isBatch = SPARK.rdd.owns(receiver) || SPARK.dataset.owns(receiver);
  const isTransformation =
    SPARK.distributed.owns(result) || (name === "collect" && expr.args.length > 0);
  return ACTIONS.test(name) && !isTransformation && isBatch;
}

function isDiscarded(typed: TypedFile, expr: Expr): boolean {
  const parent = typed.parents.get(expr);
  return (
    parent?.kind === "block" &&
    (typed.unit.facts.language === "java" || parent.items.at(-1) !== expr)
  );
}

/**
 * Returns the end of the loops that run an expression again without a new copy, or undefined if it
 * may run at any later time.
 */
function endOfRepetition(value: Value, copy: Span): number | undefined {
  let [inner, end] = [value.expr, value.expr.start];
  for (const outer of ancestorsOf(value)) {
    if (outer.start < copy.start) return end;
    if (outer.kind === "lambda" || mayBeByName(value.typed, outer, inner)) return undefined;
    const runsOnce = inner.kind === "local" && inner.each;
    if (outer.kind === "block" && outer.isLoop && !runsOnce) end = outer.end;
    inner = outer;
  }
  return inner.start <= copy.start ? end : undefined;
}

function mayBeByName(typed: TypedFile, outer: Expr, inner: Expr): boolean {
  if (typed.unit.facts.language !== "scala" || outer.kind !== "call" || !outer.args.includes(inner))
    return false;
  const call = typed.calls.get(outer);
  const owner = call?.method?.owner;
  const isOperator = !/^\p{L}/u.test(outer.name);
  if (isOperator || (call && SPARK.distributed.owns(call.receiver))) return false;
  return (
    !owner ||
    owner.source !== undefined ||
    owner.jar !== undefined ||
    owner.name.startsWith("scala.concurrent.")
  );
}

/** Whether a stretch of code holds one of the writes, or calls a method that may come to one. */
function mayWrite(typed: TypedFile, stretch: Span, writes: readonly Value[]): boolean {
  if (writes.some((write) => write.typed === typed && isInside(write.expr, stretch))) return true;
  // A call may run an override, so a method that writes is known by its name.
  const writers = new Set(
    writes.flatMap((write) => memberHolding(write)?.name ?? []).filter((name) => name !== "<init>"),
  );
  const code = typed.expressionsIn(stretch).map((expr) => ({ typed, expr }));
  const seen = new Set<Method>();
  for (const { typed: home, expr } of code) {
    const call = home.calls.get(expr);
    const method = call?.method ?? home.functions.get(expr)?.method;
    if (method && !method.owner.source) continue;
    if (writers.has(call?.name ?? method?.name ?? "") || seen.size > MAX_METHODS) return true;
    if (!method || seen.has(method)) continue;
    if (is(method, "abstract")) return true;
    seen.add(method);
    code.push(...codeIn(method));
  }
  return false;
}
