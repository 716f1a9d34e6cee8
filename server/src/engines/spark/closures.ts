// The functions that Spark sends to its executors, and what they capture. They always go by Java
// serialization.
import { memo } from "../../base/memo";
import { isProgramPath } from "../../documents/notebooks/notebook";
import { typeOfMember } from "../../semantic/typing/scala/typer";
import type { Call } from "../../semantic/typing/typed-body";
import { changesOwnObject, isChanged, partsOf } from "../../semantic/field-access";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { type Obstacle, obstacleIn } from "../../semantic/serialization/serializable";
import { type Capture, capturesOf, valueOfVariable } from "../../semantic/captures";
import { originOf, type Value } from "../../semantic/values";
import { lineageOf } from "../../semantic/symbols/members";
import { isClass, selfType, symbolOf, type Type } from "../../semantic/symbols/types";
import type { Expr } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import type { SourceFile, Workspace } from "../../project/workspace";
import { callsTo } from "../../semantic/apis/calls";
import { SPARK } from "../../semantic/apis/spark";
import { isInside } from "../../syntax/cst";
import { capturesOfClass } from "../../semantic/class-captures";
import { targetOf } from "./kryo/access-path";
import { cellValuesUsedBy } from "./notebook-values";
import { staysOnDriver } from "./udf-uses";
import { runsUnderCheckpoints } from "./stream-checkpoints";
import { isInBrokenMember } from "../../semantic/damage";

export interface SentValue {
  readonly capture: Capture;
  readonly type: Type;
  /** The expression that gives it, where there is one. */
  readonly value?: Value | undefined;
}

export interface Closure {
  readonly call: Call;
  readonly argument: Expr;
  /** The function, which may be written elsewhere. */
  readonly origin: Value;
  /** It runs on the driver, and is serialized only as a part of a stream's checkpoint. */
  readonly isCheckpointed: boolean;
}

export interface ClosureFault extends Closure {
  readonly capture: Capture;
  readonly obstacle: Obstacle;
}

const COMPARATOR = "java.util.Comparator";

export type Role = "function" | "writer" | "aggregator" | "processor";

/** The supertypes of the objects that Spark sends to its executors to run them there. */
const ROLES: readonly (readonly [Role, RegExp])[] = [
  ["writer", /^org\.apache\.spark\.sql\.ForeachWriter$/],
  ["aggregator", /^org\.apache\.spark\.sql\.expressions\.(?:UserDefined)?Aggregat\w+$/],
  ["processor", /^org\.apache\.spark\.sql\.streaming\.StatefulProcessor$/],
  ["function", /^org\.apache\.spark\.(?:api\.java\.function\.\w+|sql\.api\.java\.UDF\d+)$/],
  ["function", /^(?:scala\.Function\d+|java\.util\.Comparator)$/],
];

function roleOfType(type: Type): Role | undefined {
  const symbol = symbolOf(type);
  const lineage = symbol ? lineageOf(symbol) : [];
  return ROLES.find(([, supertype]) => lineage.some(({ name }) => supertype.test(name)))?.[0];
}

export function roleOf({ origin }: Closure): Role {
  return roleOfType(origin.typed.typeOf(origin.expr)) ?? "function";
}

/** An aggregator makes a column of itself. All other calls send their arguments. */
function sentBy(call: Call): readonly Expr[] {
  const target = SPARK.aggregatorColumn.has(call) ? targetOf(call) : undefined;
  return target ? [target] : call.expr.args;
}

function closuresOf(file: SourceFile, calls: readonly Call[], isCheckpointed: boolean): Closure[] {
  return calls
    .filter(({ method }) => !method?.owner.source)
    .flatMap((call) =>
      sentBy(call).map((argument) => ({
        call,
        argument,
        origin: originOf(typedFileOf(parsed(file)), argument),
        isCheckpointed,
      })),
    );
}

const SENDERS = [
  SPARK.sendFunction,
  SPARK.makeUdf,
  SPARK.registerUdf,
  SPARK.foreachWriter,
  SPARK.aggregatorColumn,
];

/** Returns each value that a call hands to Spark, for the executors to run. */
export const closuresIn = memo((file: SourceFile): Closure[] => {
  const calls = SENDERS.flatMap((api) => callsTo(file, api));
  return closuresOf(file, calls, false).filter((closure) => !isNeverSent(file, closure));
});

/** Tells whether a function is never serialized after all. */
function isNeverSent(file: SourceFile, closure: Closure): boolean {
  const { call } = closure;
  const isUdf = SPARK.makeUdf.has(call) || SPARK.registerUdf.has(call);
  return isUdf && roleOf(closure) === "function" && staysOnDriver(file, call);
}

export const closureFaultsIn = memo((file: SourceFile): ClosureFault[] => {
  const onDriver = closuresOf(file, callsTo(file, SPARK.onEachBatch), true);
  if (closuresIn(file).length === 0 && onDriver.length === 0) return [];
  const typed = typedFileOf(parsed(file));
  const faultsOf = (closure: Closure): ClosureFault[] => {
    const fault =
      comparatorFault(typed, closure.argument) ?? faultOf(file.workspace, closure.origin);
    return fault ? [{ ...closure, ...fault }] : [];
  };
  const sent = closuresIn(file).flatMap(faultsOf);
  // What a task's function inside it captures is reported for that function.
  const isReported = ({ argument, obstacle }: ClosureFault): boolean =>
    sent.some(
      (each) => isInside(each.argument, argument) && each.obstacle.type.name === obstacle.type.name,
    );
  const checkpointed = onDriver
    .flatMap(faultsOf)
    .filter((fault) => !isReported(fault) && runsUnderCheckpoints(file, fault.call.place));
  return [...sent, ...checkpointed].filter(
    ({ argument }) => !isInBrokenMember(typed.unit, argument),
  );
});

type Fault = Pick<ClosureFault, "capture" | "obstacle">;

/** Unlike Spark's own function types, `Comparator` does not make a lambda serializable. */
function comparatorFault(typed: TypedFile, argument: Expr): Fault | undefined {
  const type = typed.typeOf(argument);
  const isPlain =
    typed.unit.facts.language === "java" &&
    (argument.kind === "lambda" || argument.kind === "methodRef");
  return isPlain && type.kind === "class" && isClass(type, COMPARATOR)
    ? { capture: { kind: "value", at: argument }, obstacle: { type, path: [] } }
    : undefined;
}

function faultOf(workspace: Workspace, origin: Value): Fault | undefined {
  for (const { capture, type, value } of valuesSentWith(origin)) {
    const obstacle = obstacleIn(workspace, type, value);
    if (obstacle) return { capture, obstacle };
  }
  return undefined;
}

/**
 * Returns what Java serialization writes for a function. A variable whose value cannot be known is
 * left out.
 */
export function valuesSentWith({ typed, expr }: Value): SentValue[] {
  return valuesSentIn(typed)(expr);
}

const valuesSentIn = memo((typed: TypedFile) => memo((expr: Expr) => findSentValues(typed, expr)));

function findSentValues(typed: TypedFile, expr: Expr): SentValue[] {
  const whole = (at: Expr): SentValue => ({
    capture: { kind: "value", at },
    type: typed.typeOf(at),
    value: { typed, expr: at },
  });
  if (expr.kind === "methodRef" && expr.target.kind !== "this")
    return typed.classNames.has(expr.target) ? [] : [whole(expr.target)];
  const type = typed.typeOf(expr);
  const symbol = symbolOf(type);
  // A parameter or a factory gives an object whose class is known only if it is the project's.
  const isBuilt =
    expr.kind === "new" || (symbol?.source !== undefined && !typed.functions.has(expr));
  const isObject = isBuilt && roleOfType(type) !== undefined;
  if (isObject && !(expr.kind === "new" && expr.body)) return [whole(expr)];
  if (!isObject && !typed.functions.has(expr)) return [];
  // What only the initializers of a Scala class use is not kept in it.
  const isScalaClass = isObject && symbol !== undefined && typed.unit.facts.language === "scala";
  const captures = isScalaClass ? capturesOfClass(symbol) : capturesOf(typed, expr);
  return [
    ...captures.flatMap((capture) => valueOf(typed, capture) ?? []),
    ...(isObject ? [whole(expr)] : cellValuesSentWith(typed, expr)),
  ];
}

function cellValuesSentWith(typed: TypedFile, fn: Expr): SentValue[] {
  if (!isProgramPath(typed.unit.path)) return [];
  return cellValuesUsedBy(typed, fn).map(({ at, field, initializer }) => ({
    capture: { kind: "value", at },
    type: typeOfMember(field),
    value: { typed, expr: initializer },
  }));
}

function valueOf(typed: TypedFile, capture: Capture): SentValue | undefined {
  if (capture.kind === "this") return { capture, type: selfType(capture.owner) };
  if (capture.kind !== "variable") return undefined;
  const held = valueOfVariable(typed, capture.variable);
  return held && { capture, ...held };
}

/**
 * Whether the function changes the object that keeps it from being sent. An executor would change
 * only its own copy.
 */
export function changesCapture({ origin, capture }: ClosureFault): boolean {
  const { typed } = origin;
  if (capture.kind === "this") return changesOwnObject(capture.owner, partsOf(origin));
  const mentions = partsOf(origin).filter(
    ({ expr }) => capture.kind === "variable" && typed.references.get(expr) === capture.variable,
  );
  return mentions.some((mention) => isChanged(mention));
}
