// What Flink's own operators write to a savepoint: keys, the contents of windows, rolling
// aggregates and broadcast state.
import { locate, type Location } from "../../../base/text";
import { normalizedSource } from "../../../semantic/source-text";
import { flinkDependents } from "../../../semantic/apis/flink";
import { isField } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { instanceFields } from "../../../semantic/symbols/members";
import { shortName } from "../../../semantic/symbols/symbols";
import { isClass, partsOf, symbolOf, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";
import type { SourceFile } from "../../../project/workspace";
import { fieldLocation } from "../types/fallbacks";
import { type TypeInfo, leaf } from "../types/type-info";
import { DATA_STREAM, ROW, STREAMS, TYPE_INFORMATION } from "../names";
import { nameSpanOf } from "../operators";
import { type OriginStep, stepOf, stepsBefore } from "./origins";
import {
  describedState,
  type Held,
  infoFor,
  infoOfArgument,
  type State,
  type StateKind,
} from "./states";
import { describedIn } from "../types/described";

const ROLLING = /^(?:reduce|sum|min|max|minBy|maxBy)$/;
/** The classes between `keyBy` and the operator that the key is for. */
const KEYED =
  /^(?:KeyedStream(?:\.Interval\w+)?|WindowedStream|ConnectedStreams|BroadcastConnectedStream)$/;

/**
 * Returns the states that one of Flink's own operators keeps, under the names that Flink gives
 * them.
 */
export function builtInStates(
  file: SourceFile,
  step: OriginStep,
  at: Location,
  isKeyed: boolean,
): State[] {
  const { name, receiver, method, bindings } = step.call;
  const state = (stateName: string, kind: StateKind, info: TypeInfo): State[] => [
    { name: stateName, kind, at, held: [{ role: "value", info, at }], hasTtl: false },
  ];
  if (isClass(receiver, `${STREAMS}.BroadcastConnectedStream`)) return broadcastStates(file, step);
  const [first = UNKNOWN, second = UNKNOWN] = receiver.kind === "class" ? receiver.args : [];
  if (isClass(receiver, `${STREAMS}.KeyedStream$IntervalJoined`))
    return [
      ...state("LEFT_BUFFER", "map", streamed(file, first)),
      ...state("RIGHT_BUFFER", "map", streamed(file, second)),
    ];
  const isWindow = ["WindowedStream", "AllWindowedStream"].some((each) =>
    isClass(receiver, `${STREAMS}.${each}`),
  );
  if (!isWindow)
    return isKeyed && ROLLING.test(name)
      ? state("_op_state", "value", input(file, step, first))
      : [];
  const accumulator = method?.typeParams.find((variable) => variable.name === "ACC");
  if (evicts(step) || !(accumulator || ROLLING.test(name)))
    return state("window-contents", "list", input(file, step, first));
  if (!accumulator) return state("window-contents", "reducing", input(file, step, first));
  const info = givenInfo(file, step) ?? infoFor(file, bindings.get(accumulator) ?? UNKNOWN);
  return state("window-contents", "aggregating", info);
}

/**
 * Tells whether a window has an evictor, as a sliding count window does. Such a window keeps its
 * records, whatever its function.
 */
function evicts(step: OriginStep): boolean {
  const steps = stepsBefore(step);
  const opening = steps.findIndex(({ call }) => isSubtype(call.receiver, DATA_STREAM));
  return steps
    .slice(0, opening < 0 ? undefined : opening + 1)
    .some(
      ({ call }) =>
        call.name === "evictor" ||
        (call.name.startsWith("countWindow") && call.expr.args.length === 2),
    );
}

function broadcastStates(file: SourceFile, step: OriginStep): State[] {
  const [connect] = stepsBefore(step);
  const { typed, call } = (connect && stepOf(connect.typed, connect.call.expr.args[0])) ?? {};
  const states =
    typed && call
      ? call.expr.args.map((expr) => describedState(file, { typed, expr }, "broadcast"))
      : [];
  return states.map((state) => ({ ...state, isOperatorState: true }));
}

function givenInfo(file: SourceFile, { typed, call }: OriginStep): TypeInfo | undefined {
  const given = call.expr.args.find(
    (arg) => call.name === "returns" || isSubtype(typed.typeOf(arg), TYPE_INFORMATION),
  );
  return given && infoOfArgument(file, typed, given);
}

/**
 * Returns the records that reach an operator, as the nearest call that gives their type describes
 * them.
 */
function input(file: SourceFile, step: OriginStep, type: Type): TypeInfo {
  const giver = stepsBefore(step).find(
    ({ call }) =>
      call.name === "returns" ||
      (call.name !== "keyBy" && !/[wW]indow/.test(call.name) && call.method?.typeParams.length),
  );
  const given = giver && giver.call.name !== "aggregate" ? givenInfo(file, giver) : undefined;
  return given && given.kind !== "unknown" ? given : streamed(file, type);
}

/**
 * Returns the type information of a stream's records. It is unknown where the stream may have been
 * given a type that the extractor would not find.
 */
function streamed(file: SourceFile, type: Type): TypeInfo {
  const described = flinkDependents(file.workspace).flatMap(describedIn);
  const info = infoFor(file, type);
  const mayDiffer = (part: Type): boolean =>
    part.kind === "class" &&
    (part.name === ROW ||
      // A dependency may describe its own classes.
      part.symbol?.jar !== undefined ||
      (part.symbol?.source
        ? described.includes(part.name)
        : ["generic", "list", "map", "set"].includes(infoFor(file, part).kind)));
  return partsOf(type).some(mayDiffer) ? leaf("unknown", type) : info;
}

export function keyOf(file: SourceFile, operator: OriginStep): Held | undefined {
  let step = operator;
  for (const earlier of [...stepsBefore(operator), undefined]) {
    const { receiver, expr } = step.call;
    if (
      receiver.kind !== "class" ||
      !KEYED.test(shortName(receiver.name)) ||
      expr.kind !== "call" ||
      !expr.target
    )
      break;
    if (earlier?.call.name === "keyBy") return selectedKey(file, earlier);
    if (earlier) {
      step = earlier;
      continue;
    }
    const declared = asSuper(receiver, `${STREAMS}.KeyedStream`)?.args[1];
    return (
      declared && {
        role: "key",
        info: streamed(file, declared),
        at: locate(step.typed.unit.path, expr.target),
      }
    );
  }
  return undefined;
}

function selectedKey(file: SourceFile, step: OriginStep): Held {
  const { typed, call } = step;
  const [variable] = call.method?.typeParams ?? [];
  const [selector] = call.expr.args;
  return {
    role: "key",
    info:
      givenInfo(file, step) ?? infoFor(file, (variable && call.bindings.get(variable)) ?? UNKNOWN),
    at: locate(typed.unit.path, nameSpanOf(call)),
    selector: {
      code: call.expr.args.map((arg) => normalizedSource(typed.unit, arg)).join(),
      reads: selector && fieldReadBy(typed, selector, call.receiver),
    },
  };
}

/** Returns the field behind `e -> e.id`, `e -> e.getId()` or `Event::getId`. */
function fieldReadBy(start: TypedFile, selector: Expr, stream: Type): Location | undefined {
  const { typed, expr } = originOf(start, selector);
  const read = expr.kind === "lambda" ? expr.body : expr;
  const holder = read.kind === "select" ? typed.references.get(read) : undefined;
  if (holder && isField(holder)) return fieldLocation(holder);
  const owner = symbolOf(asSuper(stream, DATA_STREAM)?.args[0]);
  const getter =
    read.kind === "call" || read.kind === "methodRef" ? read.name.toLowerCase() : undefined;
  const field =
    owner &&
    instanceFields(owner).find(({ name }) =>
      [name, `get${name}`].some((each) => each.toLowerCase() === getter),
    );
  return field && fieldLocation(field);
}
