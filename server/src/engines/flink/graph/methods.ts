// What each method of Flink's stream API does to the graph. The Java and Scala APIs share the names.
import { words } from "../../../base/text";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { type Type, UNKNOWN, upperBound } from "../../../semantic/symbols/types";
import { DATA_STREAM, ENVIRONMENT } from "../names";

const setOf = (list: string): ReadonlySet<string> => new Set(words(list));

export const ADDS_SOURCE = setOf(`addSource createInput fromSource fromData fromElements
  fromCollection fromParallelCollection fromSequence generateSequence readFile readFileStream
  readTextFile socketTextStream`);
export const ADDS_TRANSFORMATION = setOf(`map flatMap filter process transform project
  assignTimestampsAndWatermarks assignAscendingTimestamps reduce aggregate apply with sum min max
  minBy maxBy mapPartition sortPartition select flatSelect mapWithState flatMapWithState
  filterWithState orderedWait unorderedWait orderedWaitWithRetry unorderedWaitWithRetry`);
export const ADDS_SINK = setOf(`addSink sinkTo print printToErr writeAsText writeAsCsv writeToSocket
  writeUsingOutputFormat asQueryableState executeAndCollect collectAsync`);
export const GIVES_UID = setOf("uid setUid setUidHash");
/** These set a property of the operator before their dot, or return another handle on it. */
export const CONFIGURES = setOf(`uid setUid setUidHash name setName setDescription returns
  setOutputType setParallelism setMaxParallelism forceNonParallel setBufferTimeout disableChaining
  startNewChain setChainingStrategy slotSharingGroup setSlotSharingGroup enableAsyncState
  getTransformation javaStream`);
/** After these, a stream is no longer keyed. */
export const REPARTITIONS = setOf(`shuffle rebalance rescale forward global broadcast union
  partitionCustom getSideOutput`);
export const PAIRS = setOf("connect join coGroup intervalJoin");
export const OPENS_WINDOW = setOf(`window windowAll countWindow countWindowAll timeWindow
  timeWindowAll`);
/** The methods that lead from a stream towards an operator, for calls that do not resolve. */
export const ROUTES = new Set([
  ...[...REPARTITIONS, ...PAIRS, ...OPENS_WINDOW],
  ...words(`keyBy where equalTo between trigger evictor allowedLateness sideOutputLateData pattern
    inEventTime inProcessingTime lowerBoundExclusive upperBoundExclusive reinterpretAsKeyedStream`),
]);
/** The static methods whose first argument is the stream. */
export const TAKES_STREAM = setOf(`orderedWait unorderedWait orderedWaitWithRetry
  unorderedWaitWithRetry pattern reinterpretAsKeyedStream`);
export const SUBMITS = setOf("execute executeAsync executeAndCollect getStreamGraph");
export const RETURNS_ENVIRONMENT = setOf(`getExecutionEnvironment executionEnvironment getJavaEnv
  getConfig getCheckpointConfig getSerializerConfig`);
/** These only tell something of a stream. */
export const INSPECTS = setOf(`getType getId getName getParallelism getKeyType getKeySelector
  getExecutionConfig dataType toString hashCode equals getClass`);

const STREAM_CLASS =
  /^org\.apache\.(?:flink\.(?:streaming\.api\.datastream\.|cep\.(?:scala\.)?(?:PatternStream|CEP)\b|api\.dag\.Transformation)|(?:flink\.streaming\.api\.scala|flinkx\.api)\.\w*Streams?\b)/;
const SCALA_ENVIRONMENT =
  /^org\.apache\.(?:flink\.streaming\.api\.scala|flinkx\.api)\.StreamExecutionEnvironment\$?$/;

/** Tells whether a type is a stream, a stage on the way to one such as a window, or a sink. */
export function isStreamType(declared: Type): boolean {
  const type = upperBound(declared);
  return type.kind === "class" && (STREAM_CLASS.test(type.name) || isSubtype(type, DATA_STREAM));
}

export function isEnvironmentType(type: Type): boolean {
  return (
    isSubtype(type, ENVIRONMENT) || (type.kind === "class" && SCALA_ENVIRONMENT.test(type.name))
  );
}

/** Returns the type of a stream's records. */
export function recordTypeOf(stream: Type): Type {
  const type = asSuper(stream, DATA_STREAM) ?? stream;
  return (type.kind === "class" && isStreamType(type) ? type.args[0] : undefined) ?? UNKNOWN;
}
