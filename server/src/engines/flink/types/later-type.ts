// Whether an operator is given its type after the call that makes it. Within a method the stream is
// followed. Once it is handed on, only a `returns` that follows no operator of its own can reach it.
import { memo } from "../../../base/memo";
import { filesNaming, isScala } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsNamedLike } from "../../../semantic/apis/calls";
import { FLINK, isFlinkFile } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { type Field, is, type Method, shortName } from "../../../semantic/symbols/symbols";
import { selfType, show, type Type } from "../../../semantic/symbols/types";
import { type Call, isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { DATA_STREAM, OPERATOR } from "../names";
import { isProperty } from "./scala-members";

type Answer = "given" | "none" | "unknown";
/** With `handed on`, the stream goes to other code of the project, as an operator. */
type Outcome = Answer | "handed on";

const ANY_RECORD = "*";
/** A longer chain of calls such as `name` and `uid` is not followed back. */
const MAX_CHAIN = 50;

export function laterType(file: SourceFile, expr: Expr): Answer {
  const outcome = follow(file, expr, new Set());
  if (outcome !== "handed on") return outcome;
  const record = recordClassOf(typedFileOf(parsed(file)).typeOf(expr));
  const mayReach = (other: string): boolean =>
    other === record || other === ANY_RECORD || record === ANY_RECORD;
  return typedElsewhere(file.workspace).some(mayReach) ? "unknown" : "none";
}

function recordClassOf(stream: Type): string {
  const record = asSuper(stream, DATA_STREAM)?.args[0];
  return record?.kind === "class" ? record.name : ANY_RECORD;
}

/** Tells whether a call, such as `uid`, returns the operator that it is called on. */
function configures({ method, result }: Call): boolean {
  return (
    method !== undefined &&
    /^(SingleOutputStreamOperator|DataStreamSource)$/.test(shortName(method.owner.name)) &&
    isSubtype(result, OPERATOR)
  );
}

/** Returns the record classes of the streams that get their type away from their operator. */
const typedElsewhere = memo((workspace: Workspace): readonly string[] => [
  ...filesNaming(workspace, "returns").filter(isFlinkFile).flatMap(typedAwayFromOperator),
  ...(filesNaming(workspace, "setOutputType").some(isFlinkFile) ? [ANY_RECORD] : []),
]);

function typedAwayFromOperator(file: SourceFile): string[] {
  const typed = typedFileOf(parsed(file));
  return callsNamedLike(file, FLINK.returns)
    .filter((call) => FLINK.returns.has(call) || call.receiver.kind === "unknown")
    .filter((call) => !followsOperator(typed, call))
    .map(({ receiver }) => recordClassOf(receiver));
}

function followsOperator(typed: TypedFile, { expr }: Call, depth = 0): boolean {
  const origin = expr.kind === "call" && expr.target && originOf(typed, expr.target);
  const before = origin && origin.typed === typed ? typed.calls.get(origin.expr) : undefined;
  if (!before || depth > MAX_CHAIN) return false;
  if (configures(before)) return followsOperator(typed, before, depth + 1);
  return !before.method?.owner.source && FLINK.addOperator.methods.has(before.name);
}

/** A method that the project never calls is there for code that is out of sight. */
function isCalled(workspace: Workspace, method: Method): boolean {
  const calls = (file: SourceFile): boolean =>
    typedFileOf(parsed(file))
      .callsNamed(method.name)
      .some((call) => call.method && isRelated(call.method, method));
  const refers = (file: SourceFile): boolean =>
    typedFileOf(parsed(file))
      .bodiesMentioning(method.name)
      .some((body) => body.refersTo(method));
  return filesNaming(workspace, method.name)
    .filter(isFlinkFile)
    .some((file) => calls(file) || refers(file));
}

/** Tells whether a call of one method may run the other. */
function isRelated(called: Method, method: Method): boolean {
  return (
    called.params.length === method.params.length &&
    isSubtype(selfType(method.owner), called.owner.name)
  );
}

/** Tells whether `returns` can be called on a value of a declared type. */
function mayBeOperator(type: Type | undefined): boolean {
  return !type || !isSubtype(type, DATA_STREAM) || isSubtype(type, OPERATOR);
}

function follow(file: SourceFile, expr: Expr, seen: Set<unknown>): Outcome {
  const typed = typedFileOf(parsed(file));
  const next = typed.chainedOn(expr);
  if (next) {
    if (next.name === "returns") return "given";
    if (isConsumed(typed, expr)) return "none";
    if (next.name === "getTransformation" || !next.method) return "unknown";
    return configures(next) ? follow(file, next.expr, seen) : "none";
  }
  const holder = typed.holderOf(expr);
  if (holder) return seen.has(holder) ? "none" : followHolder(file, holder, seen.add(holder));
  const parent = typed.parents.get(expr);
  const isLast = isScala(file) && parent?.kind === "block" && parent.items.at(-1) === expr;
  if (parent && (isLast || parent.kind === "choice")) return follow(file, parent, seen);
  if (parent?.kind === "block" || parent?.kind === "assign") return "none";
  if (parent?.kind === "return" || (isScala(file) && !parent)) {
    const method = typed.returnerOf(expr);
    if (!method) return "unknown";
    if (!mayBeOperator(method.result) || show(method.result) === "void") return "none";
    return isCalled(file.workspace, method) ? "handed on" : "unknown";
  }
  const callee = parent && typed.calls.get(parent);
  if (!callee?.method) return "unknown";
  const { owner, params } = callee.method;
  const isFlinks = FLINK.addOperator.owners.includes(owner.name);
  if (isFlinks || !mayBeOperator(params[callee.expr.args.indexOf(expr)])) return "none";
  // What is bundled, such as a list or a tuple, only holds the stream for the project's code.
  return owner.jar ? "unknown" : "handed on";
}

function followHolder(file: SourceFile, holder: Variable | Field, seen: Set<unknown>): Outcome {
  const typed = typedFileOf(parsed(file));
  const reads = typed.mentionsOf(holder).filter((mention) => !isOverwritten(typed, mention));
  const outcomes = reads.map((mention) => follow(file, mention, seen));
  if (outcomes.includes("given")) return "given";
  const isReachable =
    mayBeOperator(holder.type) ||
    typed.callsOn(holder).some(({ name }) => name === "getTransformation");
  if (!isReachable) return "none";
  // Flink refuses a type for a stream that has been used.
  const isUsedAtOnce = reads[0] !== undefined && isConsumed(typed, reads[0]);
  if (isUsedAtOnce && !isField(holder) && !typed.isAssigned(holder)) return "none";
  if (outcomes.includes("unknown")) return "unknown";
  const isShared = isField(holder) && (!is(holder, "private") || isProperty(holder));
  if (isShared) return isUsedAtOnce ? "handed on" : "unknown";
  return outcomes.includes("handed on") ? "handed on" : "none";
}

function isOverwritten(typed: TypedFile, mention: Expr): boolean {
  const parent = typed.parents.get(mention);
  return parent?.kind === "assign" && parent.target === mention;
}

/** Tells whether the next operator is added to a stream, whichever overload that call is. */
function isConsumed(typed: TypedFile, stream: Expr): boolean {
  return FLINK.addOperator.methods.has(typed.chainedOn(stream)?.name ?? "");
}
