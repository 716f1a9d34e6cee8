// Uids that do not name one operator from run to run.
import { memo } from "../../../base/memo";
import { FLINK } from "../../../semantic/apis/flink";
import { callsIn, callsNamedLike } from "../../../semantic/apis/calls";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf, type Value } from "../../../semantic/values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { shortName } from "../../../semantic/symbols/symbols";
import { selfType } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";
import { parsed } from "../../../semantic/classpath/classes";
import type { SourceFile } from "../../../project/workspace";
import { ENVIRONMENT, TYPE_INFORMATION } from "../names";
import { isStreamApi } from "../operators";
import { operatorsIn, type StreamOperator, type Uid } from "./operators";
import { isInBrokenMember } from "../../../semantic/damage";

export interface Identified {
  readonly operator: StreamOperator;
  readonly uid: Uid;
}

const RANDOM = new RegExp(
  String.raw`^java\.(?:util\.UUID\.randomUUID|lang\.Math\.random|lang\.System\.(?:currentTimeMillis|nanoTime)` +
    String.raw`|time\.(?:Instant|\w+DateTime)\.now|(?:util\.concurrent\.ThreadLocal|security\.Secure)Random\.next\w+)$`,
);
/** Calls whose result changes with their receiver and their arguments. */
const PASSES_ON =
  /^(?:toString|valueOf|format|formatted|concat|join|substring|replace|toEpochMilli|to(?:Lower|Upper)Case|\+)$/;

export function identifiedIn(file: SourceFile): Identified[] {
  return operatorsIn(file).flatMap((operator) =>
    operator.uid.kind === "given" ? { operator, uid: operator.uid } : [],
  );
}

/**
 * Tells whether a file gives uids through a cast or a transformation, which can reach the operator
 * behind any `DataStream`.
 */
export const givesUidsIndirectly = memo((file: SourceFile): boolean => {
  const typed = typedFileOf(parsed(file));
  return callsNamedLike(file, FLINK.uid).some(({ name, expr, method }) => {
    if (expr.kind !== "call" || method?.owner.source) return false;
    const declared = expr.target && typed.references.get(expr.target);
    const target = declared && !isField(declared) ? declared.declaration?.value : expr.target;
    return name === "setUid" || (name === "uid" && target?.kind === "cast");
  });
});

/**
 * Returns the name of the project's class that does an operator's work. The type information that
 * it is given does none.
 */
export function functionName({ function: symbol }: StreamOperator): string | undefined {
  return symbol?.simpleName && !isSubtype(selfType(symbol), TYPE_INFORMATION)
    ? symbol.simpleName
    : undefined;
}

/** Returns the method that makes a value differ on each start, such as `UUID.randomUUID`. */
export function randomPart(value: Value, seen = new Set<Expr>()): string | undefined {
  const { typed, expr } = originOf(value.typed, value.expr);
  if (seen.has(expr)) return undefined;
  seen.add(expr);
  const call = typed.calls.get(expr);
  if (
    call?.receiver.kind === "class" &&
    (RANDOM.test(`${call.receiver.name}.${call.name}`) || isUnseeded(typed, call))
  )
    return `${shortName(call.receiver.name)}.${call.name}`;
  const passes = expr.kind === "call" && PASSES_ON.test(expr.name) && !call?.method?.owner.source;
  const parts =
    expr.kind === "operator" ? expr.operands : passes ? [expr.target, ...expr.args] : [];
  return parts.map((part) => part && randomPart({ typed, expr: part }, seen)).find(Boolean);
}

function isUnseeded(typed: TypedFile, { name, expr, receiver }: Call): boolean {
  const maker = expr.kind === "call" && expr.target ? originOf(typed, expr.target).expr : undefined;
  return (
    name.startsWith("next") &&
    isSubtype(receiver, "java.util.Random") &&
    maker?.kind === "new" &&
    maker.args.length === 0
  );
}

/** Returns each operator that takes a uid which an earlier operator of the same job has. */
export const duplicatesIn = memo(
  (file: SourceFile): { first: Identified; second: Identified }[] => {
    const named = identifiedIn(file)
      .filter(({ uid }) => uid.value !== undefined)
      .filter(({ operator }) => !isInBrokenMember(operator.typed.unit, operator.call.expr))
      .toSorted((a, b) => a.uid.at.start - b.uid.at.start);
    return named.flatMap((second, i) => {
      const first = named
        .slice(0, i)
        .find((each) => each.uid.value === second.uid.value && collide(each, second));
      return first ? { first, second } : [];
    });
  },
);

function collide(first: Identified, second: Identified): boolean {
  const { typed } = first.operator;
  const [a, b] = [first.uid.call, second.uid.call];
  if (
    a === b ||
    a.name !== b.name ||
    a.place.member !== b.place.member ||
    !runsBefore(typed, a.expr, b.expr)
  )
    return false;
  const submits = typed
    .callsAt(a.expr.start)
    .some(
      ({ name, expr }) =>
        /^(?:execute|getStreamGraph)/.test(name) && expr.end > a.expr.end && expr.end < b.expr.end,
    );
  return (
    !submits &&
    rootOf(first.operator) === rootOf(second.operator) &&
    [first, second].every(keepsUid)
  );
}

function ancestorsOf(typed: TypedFile, expr: Expr): Expr[] {
  const parent = typed.parents.get(expr);
  return parent ? [parent, ...ancestorsOf(typed, parent)] : [];
}

function isBranching(expr: Expr): boolean {
  return (
    (expr.kind === "block" && expr.conditional) || expr.kind === "choice" || expr.kind === "lambda"
  );
}

/** Tells whether an expression runs exactly once each time that its method does. */
export function runsOnce(typed: TypedFile, expr: Expr): boolean {
  return !ancestorsOf(typed, expr).some(isBranching);
}

/** Tells whether `first` has surely run when `second` does. */
function runsBefore(typed: TypedFile, first: Expr, second: Expr): boolean {
  const [around, aroundSecond] = [
    ancestorsOf(typed, first),
    [second, ...ancestorsOf(typed, second)],
  ];
  const shared = around.findIndex((each) => aroundSecond.includes(each));
  return shared >= 0 && !around.slice(0, shared + 1).some(isBranching);
}

/**
 * Returns the expressions that a stream is built from, back to its environment or as far as they
 * can be followed.
 */
function upstreamOf({ typed, expr }: Value, seen = new Set<Expr>()): Value[] {
  const origin = originOf(typed, expr);
  const { method } = origin.typed.calls.get(origin.expr) ?? {};
  const target =
    origin.expr.kind === "call" && method && isStreamApi(method.owner)
      ? origin.expr.target
      : undefined;
  const goesOn = target && !origin.typed.classNames.has(target) && !seen.has(target);
  return [
    origin,
    ...(goesOn ? upstreamOf({ typed: origin.typed, expr: target }, seen.add(target)) : []),
  ];
}

function rootOf({ typed, call }: StreamOperator): unknown {
  const root = upstreamOf({ typed, expr: call.expr }).at(-1);
  const holder = root?.typed.references.get(root.expr);
  // A variable that is given a second environment stands for two jobs.
  const isReused = holder && isSubtype(holder.type, ENVIRONMENT) && typed.isAssigned(holder);
  return holder && !isReused ? holder : root?.expr;
}

/**
 * Tells whether a uid is in the job. A later `uid` replaces the first, and a source that nothing
 * reads is no part of the job.
 */
function keepsUid({ operator: { file, typed, call }, uid }: Identified): boolean {
  const later = callsIn(typed.bodies()).filter(
    (each) =>
      each !== call &&
      upstreamOf({ typed, expr: each.expr }).some(({ expr }) => expr === call.expr),
  );
  const readers = operatorsIn(file).filter((each) => later.includes(each.call));
  const isReplaced = later.some(
    (each) =>
      each !== uid.call &&
      each.name === uid.call.name &&
      !upstreamOf({ typed, expr: each.expr }).some(({ expr }) =>
        readers.some((reader) => reader.call.expr === expr),
      ),
  );
  return !isReplaced && (readers.length > 0 || !isSubtype(call.receiver, ENVIRONMENT));
}
