// What Flink's own operators and the connectors write to a savepoint.
import type { SourceFile } from "../../../project/workspace";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { shortName } from "../../../semantic/symbols/symbols";
import { symbolOf, UNKNOWN } from "../../../semantic/symbols/types";
import {
  type AbstractValue,
  type LibraryCall,
  optionsOf,
} from "../../../semantic/walk/abstract-values";
import type { GraphOperator, OperatorWindow } from "../graph/graph";
import type { TypeInfo } from "../types/type-info";
import type { State, StateKind, WindowKind } from "./description";
import {
  argumentAt,
  describedStates,
  type Handling,
  infoFor,
  infoOfValue,
  placeOf,
} from "./descriptors";
import { implicitInfo, isJavaApi, recordsOf, typeInformationAmong } from "./records";

const ROLLING = /^(?:reduce|sum|min|max|minBy|maxBy)$/;
const ASYNC = /^(?:un)?orderedWait/;
/** Each registers a state, and the savepoint lists it even while it is empty. */
const KEEPS_STATE = new Set([
  ...["CheckpointedFunction", "ListCheckpointed", "StatefulSink", "SupportsWriterState"],
  ...["TwoPhaseCommittingSink", "SupportsCommitter", "AsyncSinkBase"],
  // These are mostly out of sight, so that their interfaces are not known.
  ...["KafkaSink", "FileSink", "KinesisStreamsSink", "KinesisFirehoseSink", "DynamoDbSink"],
  ...["FlinkKafkaConsumer", "FlinkKafkaProducer", "FlinkKinesisConsumer", "StreamingFileSink"],
]);

/** Returns the simple names of a value's class and its ancestors, or of the class that builds it. */
function classNamesOf(value: AbstractValue): string[] {
  const symbol = symbolOf(value.type);
  if (symbol) return [symbol.name, ...ancestryOf(symbol).types.keys()].map(shortName);
  if (value.type.kind === "class") return [shortName(value.type.name)];
  if (value.kind !== "result") return [];
  const { receiver, call } = value.call;
  if (receiver) return classNamesOf(receiver);
  return call.receiver.kind === "class" ? [shortName(call.receiver.name)] : [];
}

/** Tells whether a source, a sink or a function keeps state for which no descriptor is in sight. */
export function keepsOwnState({ call, functions }: GraphOperator): boolean {
  if (/^(?:fromSource|fromSequence|\w+WithState)$/.test(call.name)) return true;
  const names = functions.flatMap(optionsOf).flatMap(classNamesOf);
  return names.some((name) => KEEPS_STATE.has(name));
}

/** A sliding count window has an evictor of Flink's choice. */
function hasEvictor({ call, evictor }: OperatorWindow): boolean {
  return evictor !== undefined || (call.name.startsWith("count") && call.args.length === 2);
}

export function windowKindOf(window: OperatorWindow): WindowKind | undefined {
  const { call, assigner } = window;
  const common = { at: placeOf(argumentAt(call, 0)), evicts: hasEvictor(window) };
  if (call.name.startsWith("count")) return { kind: "global", clock: undefined, ...common };
  if (!assigner) return { kind: "time", clock: undefined, ...common };
  const [name = ""] = assigner.kind === "result" ? classNamesOf(assigner) : [];
  if (name === "GlobalWindows") return { kind: "global", clock: undefined, ...common };
  const [, clock, session] = /(Event|Processing)Time(Session)?Windows$/.exec(name) ?? [];
  if (!clock) return undefined;
  return {
    kind: session ? "session" : "time",
    clock: clock === "Event" ? "event" : "processing",
    ...common,
  };
}

function infoOfTypeArgument(file: SourceFile, call: LibraryCall, parameter: string): TypeInfo {
  const variable = call.call.method?.typeParams.find(({ name }) => name === parameter);
  const type = call.frame.resolve((variable && call.call.bindings.get(variable)) ?? UNKNOWN);
  return isJavaApi(call) ? infoFor(file, type) : implicitInfo(file, call, type);
}

function accumulatorOf(file: SourceFile, { call }: GraphOperator): TypeInfo {
  const [given] = typeInformationAmong(call.args);
  if (given) return infoOfValue(file, given);
  return infoOfTypeArgument(file, call, "ACC");
}

/** A window with an evictor keeps its records whatever its function. */
function windowStateKind({ call: made }: GraphOperator, window: OperatorWindow): StateKind {
  if (hasEvictor(window)) return "list";
  if (made.name === "aggregate") return "aggregating";
  return ROLLING.test(made.name) ? "reducing" : "list";
}

/** Returns the states that one of Flink's own operators keeps, each under a name of its kind. */
export function builtInStates(file: SourceFile, operator: GraphOperator): State[] {
  const { call, inputs, window, at } = operator;
  const records = (): TypeInfo[] => inputs.map((input) => recordsOf(file, input));
  const state = (text: string, kind: StateKind, infos: TypeInfo[], isKeyed = true): State[] => {
    const held = infos.map((info) => ({ role: "value", info, at }) as const);
    return [{ name: { kind: "known", text, at }, kind, at, held, ttl: { kind: "off" }, isKeyed }];
  };
  const follows = (step: string): boolean =>
    inputs.some(({ steps }) => steps.some(({ name }) => name === step));
  if (window) {
    const kind = windowStateKind(operator, window);
    const infos = kind === "aggregating" ? [accumulatorOf(file, operator)] : records();
    return state("window-contents", kind, infos);
  }
  if (call.name.endsWith("WithState"))
    return state("state", "value", [infoOfTypeArgument(file, call, "S")]);
  if (ASYNC.test(call.name)) return state("requests in flight", "list", records(), false);
  if (follows("pattern")) return state("partial matches", "map", records());
  if (follows("intervalJoin")) return state("join buffers", "map", records());
  const isRolling = ROLLING.test(call.name) && !follows("fullWindowPartition");
  return isRolling ? state("_op_state", "value", records()) : [];
}

/** Returns the states that `broadcast` is given. The function can get no other broadcast state. */
export function broadcastStates(
  file: SourceFile,
  { inputs, function: target }: GraphOperator,
  job: Handling,
): State[] {
  const owner = target?.kind === "object" ? target.symbol : undefined;
  const facts = { kind: "broadcast", isKeyed: false, owner } as const;
  const use = inputs[1]?.steps.findLast(({ name }) => name === "broadcast");
  if (!use) return [];
  return use.args
    .flatMap((argument) => (argument.kind === "list" ? argument.items : argument))
    .flatMap((descriptor) => describedStates(file, use, descriptor, facts, job));
}
