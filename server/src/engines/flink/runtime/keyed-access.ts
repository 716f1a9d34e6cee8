// The functions that ask for keyed state or timers where their operator has no key.
import { memo } from "../../../base/memo";
import { atLeast } from "../../../base/version";
import { engineVersion } from "../../../project/engines";
import { mayMention } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { enclosingOf, isConditional, mayLeaveBetween } from "../../../semantic/control-flow";
import { isInBrokenMember } from "../../../semantic/damage";
import { codeIn, dispatched, isOnSelf, partsOf, targetOf } from "../../../semantic/field-access";
import { type CalledValue, possibleValuesOf } from "../../../semantic/possible-values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { findMethods, lineageOf } from "../../../semantic/symbols/members";
import type { ClassSymbol, Field, Method } from "../../../semantic/symbols/symbols";
import { isClass } from "../../../semantic/symbols/types";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { Value } from "../../../semantic/values";
import { isInside } from "../../../syntax/cst";
import { type Expr, hasModifier } from "../../../syntax/facts";
import { childrenOf } from "../../../syntax/walk";
import { OPERATOR, STREAMS } from "../names";
import { callbackOf, classBuiltBy } from "./functions";

export interface KeyedAccess {
  readonly kind: "state" | "timer";
  readonly call: Call;
  readonly path: string;
}

export interface KeylessAccess {
  readonly operator: Call;
  readonly argument: Expr;
  readonly symbol: ClassSymbol;
  readonly access: KeyedAccess;
  /**
   * Even on a keyed stream, an async function has no keyed state, and in Flink 2 a plain
   * `ProcessFunction` has no timers.
   */
  readonly cause: "unkeyed-input" | "async" | "plain-process-function";
}

const RUNS_FUNCTION = /^(?:map|flatMap|filter|process|addSink)$/;
const ASYNC = /^(?:un)?orderedWait(?:WithRetry)?$/;
/** What these methods of a stream or an environment return is never keyed. */
const DROPS_KEY =
  /^(?:map|flatMap|filter|process|reduce|aggregate|apply|sum|(?:min|max)(?:By)?|union|rebalance|rescale|shuffle|forward|global|partitionCustom|getSideOutput|assignTimestampsAndWatermarks|addSource|from[A-Z]\w+|readTextFile|socketTextStream)$/;
const RETURNS_RECEIVER =
  /^(?:name|uid|set(?:Max)?Parallelism|slotSharingGroup|disableChaining|startNewChain)$/;
const FLINK_STREAM = /^org\.apache\.flink(?:\.streaming\.api|x\.api)\./;

const CALLBACKS = ["map", "flatMap", "processElement"]
  .flatMap((name) => [name, `${name}1`, `${name}2`])
  .concat("initializeState", "filter", "invoke", "asyncInvoke");
const PROCESS_FUNCTION = "org.apache.flink.streaming.api.functions.ProcessFunction";
const STATE = "org.apache.flink.api.common.state.State";
const OPEN_CONTEXT = "org.apache.flink.api.common.functions.OpenContext";

/** A stream is followed through no more expressions, and a function through no more members. */
const MAX_VISITS = 100;

export const keylessAccessesIn = memo((file: SourceFile): KeylessAccess[] => {
  const calls = callsTo(file, FLINK.addOperator).filter(
    ({ name }) => RUNS_FUNCTION.test(name) || ASYNC.test(name),
  );
  return calls.flatMap((operator) => {
    const typed = typedFileOf(parsed(file));
    const argument = operator.expr.args[ASYNC.test(operator.name) ? 1 : 0];
    if (!argument || isInBrokenMember(typed.unit, argument)) return [];
    return possibleValuesOf(file.workspace, { typed, expr: argument }).flatMap((value) => {
      const symbol = classBuiltBy(value);
      if (!symbol || !mayAccessKeys(file.workspace, symbol)) return [];
      const accesses = keyedAccessesOf(symbol);
      const cause = accesses.length > 0 ? causeFor(file, operator) : undefined;
      const access = accesses.find(
        ({ kind }) => kind === "timer" || cause !== "plain-process-function",
      );
      return cause && access ? { operator, argument, symbol, access, cause } : [];
    });
  });
});

function causeFor(file: SourceFile, operator: Call): KeylessAccess["cause"] | undefined {
  const typed = typedFileOf(parsed(file));
  // A job can give a transformation its key by hand.
  if (typed.callsNamed("setStateKeySelector").length > 0) return undefined;
  if (ASYNC.test(operator.name)) return "async";
  const input = targetOf(operator.expr);
  // A helper may test what kind of stream it is given.
  const asksCallers =
    !isConditional(typed, operator.expr, undefined) &&
    !mayLeaveBetween(typed, startOfMember({ typed, expr: operator.expr }), operator.expr);
  const search = { workspace: file.workspace, asksCallers, visits: 0 };
  if (input && hasNoKey(search, { typed, expr: input }, new Set())) return "unkeyed-input";
  const isPlainProcess =
    isClass(operator.method?.params[0], PROCESS_FUNCTION) &&
    typed.unit.facts.language === "java" &&
    atLeast(engineVersion(file, "flink").version, "2.0");
  return isPlainProcess ? "plain-process-function" : undefined;
}

/** Returns an empty expression that comes before all the code of the member around a value. */
function startOfMember({ typed, expr }: Value): Expr {
  const { start } = enclosingOf(typed, expr).at(-1) ?? expr;
  return { kind: "other", items: [], broken: false, start, end: start };
}

/** A shortcut: tells whether the files of a class and its parents name a keyed access. */
function mayAccessKeys(workspace: Workspace, symbol: ClassSymbol): boolean {
  return lineageOf(symbol).some(({ source }) => {
    const file = source && workspace.file(source.unit.path);
    return file !== undefined && mayMention(file, FLINK.accessByKey.identifiers);
  });
}

interface StreamSearch {
  readonly workspace: Workspace;
  readonly asksCallers: boolean;
  visits: number;
}

/** Tells whether a stream, or each of two connected ones, is surely no `KeyedStream` at run time. */
function hasNoKey(search: StreamSearch, stream: CalledValue, seen: Set<Expr>): boolean {
  const isPlain = ({ typed, expr }: Value): boolean =>
    [OPERATOR, `${STREAMS}.BroadcastStream`].some((name) => isSubtype(typed.typeOf(expr), name));
  if (isPlain(stream)) return true;
  if (seen.has(stream.expr) || ++search.visits > MAX_VISITS) return false;
  seen.add(stream.expr);
  return possibleValuesOf(search.workspace, stream, search).every((value) => {
    const { typed, expr } = value;
    const allLackKey = (all: readonly (Expr | undefined)[]): boolean =>
      all.every((each) => each && hasNoKey(search, { ...value, expr: each }, new Set(seen)));
    if (isPlain(value)) return true;
    const variable = typed.references.get(expr);
    if (variable && !isField(variable) && variable.declaration?.each === false)
      return allLackKey([variable.declaration.value, ...typed.assignedTo(variable)]);
    const call = typed.calls.get(expr);
    if (call?.receiver.kind !== "class" || !FLINK_STREAM.test(call.receiver.name)) return false;
    if (call.name === "connect") return allLackKey([targetOf(expr), ...call.expr.args]);
    return RETURNS_RECEIVER.test(call.name)
      ? allLackKey([targetOf(expr)])
      : DROPS_KEY.test(call.name);
  });
}

/** Returns the requests for keyed state or timers that no setting of the function can turn off. */
const keyedAccessesOf = memo((symbol: ClassSymbol): KeyedAccess[] => {
  const accesses: KeyedAccess[] = [];
  const open =
    findMethods(symbol, "open").find(
      ({ declaration, params }) => declaration && isClass(params[0], OPEN_CONTEXT),
    ) ?? callbackOf(symbol, "open");
  const onRecords = CALLBACKS.flatMap((name) => callbackOf(symbol, name) ?? []);
  const members = new Set<Method | Field>(open ? [open, ...onRecords] : onRecords);
  for (const member of members) {
    const takesRecord = onRecords.some(
      (each) => each === member && each.name !== "initializeState",
    );
    for (const value of members.size < MAX_VISITS ? codeIn(member) : []) {
      const call = value.typed.calls.get(value.expr);
      const kind = call && accessKindOf(call);
      const next = ownMemberAt(symbol, value);
      if ((!kind && !next) || mayBeTurnedOff(value, takesRecord)) continue;
      if (kind) accesses.push({ kind, call, path: value.typed.unit.path });
      if (next) members.add(next);
    }
  }
  return accesses;
});

function accessKindOf(call: Call): KeyedAccess["kind"] | undefined {
  if (!FLINK.accessByKey.has(call)) return undefined;
  return call.name.endsWith("Timer") ? "timer" : "state";
}

/** Returns the method that an expression calls on its own object, or the lazy value that it reads. */
function ownMemberAt(symbol: ClassSymbol, { typed, expr }: Value): Method | Field | undefined {
  if (!isOnSelf(expr)) return undefined;
  const field = typed.references.get(expr);
  if (field && isField(field))
    return field.declaration && hasModifier(field.declaration, "lazy") ? field : undefined;
  const call = typed.calls.get(expr);
  const method = call && dispatched(symbol, call);
  return method?.owner.source ? method : undefined;
}

/**
 * Tells whether anything but the record and the state decides if an expression runs, or may catch
 * what it throws.
 */
function mayBeTurnedOff({ typed, expr }: Value, takesRecord: boolean): boolean {
  const around = enclosingOf(typed, expr);
  if (around.some((each) => each.kind === "lambda" || hasCatchClause(each))) return true;
  const dependsOnSetting = (part: Value): boolean => {
    const holder = typed.references.get(part.expr);
    if (!holder) return typed.calls.has(part.expr) && isOnSelf(part.expr);
    if (isField(holder)) return isOnSelf(part.expr) && !isSubtype(holder.type, STATE);
    return !takesRecord || holder.declaration !== undefined;
  };
  const leaves = (each: Expr): boolean => each.kind === "return" || childrenOf(each).some(leaves);
  const decides = (each: Expr): boolean => {
    if (each.start > expr.start) return false;
    const isBranch =
      each.kind === "choice" ||
      (each.kind === "block" && each.conditional) ||
      ((each.kind === "operator" || each.kind === "call") && skipsOperand(each));
    const [test] = isBranch && (isInside(expr, each) || leaves(each)) ? childrenOf(each) : [];
    // Some statements, such as a loop over a collection, do not start with their condition.
    const isOpen = test?.kind === "block" || test?.kind === "local";
    if (test && (isOpen || partsOf({ typed, expr: test }).some(dependsOnSetting))) return true;
    return childrenOf(each).some(decides);
  };
  return decides(around.at(-1) ?? expr);
}

function skipsOperand(expr: Expr<"operator" | "call">): boolean {
  return ["&&", "||"].includes(expr.kind === "call" ? expr.name : expr.operator);
}

/** A `catch` clause is a branch that starts by declaring a variable without a value. */
function hasCatchClause(expr: Expr): boolean {
  return childrenOf(expr).some((clause) => {
    const [first] = clause.kind === "block" && clause.conditional ? clause.items : [];
    return first?.kind === "local" && !first.value;
  });
}
