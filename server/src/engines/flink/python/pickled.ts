// PyFlink pickles the records of an operator that has no type. Python operators read them back, but
// Java code sees only bytes.
import { memo } from "../../../base/memo";
import { words, wordSet } from "../../../base/text";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { isConditional } from "../../../semantic/control-flow";
import { isInBrokenMember } from "../../../semantic/damage";
import { possibleValuesOf } from "../../../semantic/possible-values";
import { isClass } from "../../../semantic/symbols/types";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { argumentOf, type Value } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";

export interface PickledStream {
  /** The call that lacks a type, and the file that it is in. */
  readonly operator: Call;
  readonly path: string;
  readonly parameter: string;
  /** The call that hands the records to Java. */
  readonly consumer: Call;
  readonly reaches: "sink" | "table";
}

export const SINKS = words("sink_to add_sink");
export const TABLE_MAKERS = words("from_data_stream from_changelog_stream create_temporary_view");

/** The position of the type among each operator's parameters. */
const TYPE_POSITIONS = new Map(
  Object.entries({ map: 1, flat_map: 1, process: 1, apply: 1, aggregate: 3, from_collection: 1 }),
);
const KEEPS_TYPE =
  wordSet(`filter key_by reduce sum min max min_by max_by union name uid set_uid_hash set_description
  set_parallelism set_max_parallelism rebalance rescale shuffle forward broadcast partition_custom
  slot_sharing_group start_new_chain disable_chaining set_buffer_timeout force_non_parallel
  assign_timestamps_and_watermarks`);
const STREAM_CLASSES = [
  PYTHON_CLASSES.DataStream,
  PYTHON_CLASSES.KeyedStream,
  PYTHON_CLASSES.StreamExecutionEnvironment,
];
const MAX_STEPS = 100;

/** Returns what a name holds where it is read, as after `stream = stream.map(f)`. */
function latestValue(workspace: Workspace, { typed, expr }: Value): Value | undefined {
  const holder = typed.references.get(expr);
  if (holder && !isField(holder) && typed.isAssigned(holder)) {
    const values = [holder.declaration?.value ?? [], typed.assignedTo(holder)].flat();
    const last = values
      .filter(({ end }) => end <= expr.start)
      .sort((a, b) => a.end - b.end)
      .at(-1);
    const isReadInScope = typed
      .callsAt(expr.start)
      .some(({ place }) => place.member === holder.place.member);
    return last && isReadInScope && !isConditional(typed, last, expr)
      ? { typed, expr: last }
      : undefined;
  }
  const [only, ...others] = possibleValuesOf(workspace, { typed, expr }, { asksCallers: true });
  return only && only.expr !== expr && others.length === 0 ? only : undefined;
}

/** Returns the stream that a call of one of PyFlink's methods is made on. */
function receiverOf({ typed, expr }: Value): Value | undefined {
  if (expr.kind !== "call" || typed.calls.get(expr)?.method?.owner.source) return undefined;
  return expr.target && { typed, expr: expr.target };
}

/** Returns the values that a stream is made from, the nearest first. */
function upstreamOf(workspace: Workspace, start: Value): Value[] {
  const chain = [start];
  for (const value of chain) {
    const next = receiverOf(value) ?? latestValue(workspace, value);
    if (next && chain.length < MAX_STEPS) chain.push(next);
  }
  return chain;
}

function lacksType(call: Call, parameter: string): boolean {
  const position = TYPE_POSITIONS.get(call.name);
  const isSplat = (arg: Expr): boolean =>
    arg.kind === "operator" && /^\*\*?$/.test(arg.operator) && arg.operands.length === 1;
  if (position === undefined || call.expr.args.some(isSplat)) return false;
  const given = argumentOf(call, position, parameter);
  return !given || (given.kind === "literal" && given.type === "null");
}

function untypedOperator(
  workspace: Workspace,
  stream: Value,
  mayBeTable: boolean,
): Omit<PickledStream, "consumer" | "reaches"> | undefined {
  const chain = upstreamOf(workspace, stream);
  const index = chain.findIndex((value) => {
    const { expr } = value;
    if (expr.kind !== "call" || !receiverOf(value)) return false;
    // The `reduce` of a window takes a second function, and may change the type.
    return !KEEPS_TYPE.has(expr.name) || (expr.name === "reduce" && expr.args.length > 1);
  });
  const maker = chain[index];
  const operator = maker?.typed.calls.get(maker.expr);
  if (!maker || !operator || isInBrokenMember(maker.typed.unit, maker.expr)) return undefined;
  // A table has `map` and `aggregate` too, so the nearest value of a known class must be a stream.
  const known = chain
    .slice(index + 1)
    .map(({ typed, expr }) => typed.typeOf(expr))
    .find(({ kind }) => kind === "class");
  const parameter = operator.name === "from_collection" ? "type_info" : "output_type";
  const isStream = !mayBeTable || STREAM_CLASSES.some((name) => isClass(known, name));
  return isStream && lacksType(operator, parameter)
    ? { operator, path: maker.typed.unit.path, parameter }
    : undefined;
}

export const pickledStreamsIn = memo((file: SourceFile): PickledStream[] => {
  const typed = typedFileOf(parsed(file));
  return [...SINKS, ...TABLE_MAKERS]
    .flatMap((name) => typed.callsNamed(name))
    .flatMap((consumer) => {
      const { name, expr, method } = consumer;
      if (expr.kind !== "call" || method?.owner.source || isInBrokenMember(typed.unit, expr))
        return [];
      const reaches = SINKS.includes(name) ? "sink" : "table";
      const isView = name === "create_temporary_view";
      const position = isView ? 1 : 0;
      const stream =
        reaches === "sink" ? expr.target : argumentOf(consumer, position, "data_stream");
      const found = stream && untypedOperator(file.workspace, { typed, expr: stream }, isView);
      return found ? { ...found, consumer, reaches } : [];
    });
});
