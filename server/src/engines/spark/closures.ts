// The functions that Spark sends to its executors, and what they capture. They always go by Java
// serialization.
import { memo } from "../../base/memo";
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

function isFunctionObject(type: Type): boolean {
  const symbol = symbolOf(type);
  const names = symbol ? lineageOf(symbol).map(({ name }) => name) : [];
  return names.some((name) =>
    /^(?:scala\.Function\d+|org\.apache\.spark\.api\.java\.function\.\w+|java\.util\.Comparator)$/.test(
      name,
    ),
  );
}

function closuresOf(file: SourceFile, calls: readonly Call[], isCheckpointed: boolean): Closure[] {
  return calls
    .filter(({ method }) => !method?.owner.source)
    .flatMap((call) =>
      call.expr.args.map((argument) => ({
        call,
        argument,
        origin: originOf(typedFileOf(parsed(file)), argument),
        isCheckpointed,
      })),
    );
}

/** Returns each argument of the calls that send a function to the executors. */
export const closuresIn = memo((file: SourceFile): Closure[] =>
  closuresOf(file, callsTo(file, SPARK.sendFunction), false),
);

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
  const whole = (at: Expr): SentValue => ({
    capture: { kind: "value", at },
    type: typed.typeOf(at),
    value: { typed, expr: at },
  });
  if (expr.kind === "methodRef" && expr.target.kind !== "this")
    return typed.classNames.has(expr.target) ? [] : [whole(expr.target)];
  const isObject = expr.kind === "new" && isFunctionObject(typed.typeOf(expr));
  if (isObject && !expr.body) return [whole(expr)];
  if (!isObject && !typed.functions.has(expr)) return [];
  return [
    ...capturesOf(typed, expr).flatMap((capture) => valueOf(typed, capture) ?? []),
    ...(isObject ? [whole(expr)] : []),
  ];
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
