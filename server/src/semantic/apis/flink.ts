// The parts of Flink's API that kryolens knows. Rules ask `callsTo` for the calls to an entry, and
// the files and members that need no reading follow from this table.
import { words } from "../../base/text";
import { Api, type ApiTable, CONSTRUCTOR } from "./api";
import { usersOf } from "./users";

/** Returns the binary names of some classes in or below a package of Flink's. */
function classes(prefix: string, names: string): string[] {
  return words(names).map((name) => `org.apache.flink.${prefix}.${name}`);
}

/** Returns the names of classes in Flink's Scala API, and in its fork flink-scala-api. */
function scalaClasses(names: string): string[] {
  return ["org.apache.flink.streaming.api.scala", "org.apache.flinkx.api"].flatMap((prefix) =>
    words(names).map((name) => `${prefix}.${name}`),
  );
}

const ENVIRONMENT = classes("streaming.api.environment", "StreamExecutionEnvironment");
const SCALA_ENVIRONMENT = scalaClasses("StreamExecutionEnvironment");
const EXECUTION_CONFIG = classes("api.common", "ExecutionConfig");
const OPERATORS = classes("streaming.api.datastream", "SingleOutputStreamOperator DataStreamSink");
const STREAMS = [
  ...classes(
    "streaming.api.datastream",
    `DataStream DataStreamSource SingleOutputStreamOperator SideOutputDataStream CachedDataStream
    KeyedStream KeyedStream$IntervalJoin KeyedStream$IntervalJoined QueryableStateStream
    WindowedStream AllWindowedStream PartitionWindowedStream KeyedPartitionWindowedStream
    NonKeyedPartitionWindowedStream ConnectedStreams MultipleConnectedStreams BroadcastStream
    BroadcastConnectedStream IterativeStream IterativeStream$ConnectedIterativeStreams
    JoinedStreams JoinedStreams$Where JoinedStreams$Where$EqualTo JoinedStreams$WithWindow
    CoGroupedStreams CoGroupedStreams$Where CoGroupedStreams$Where$EqualTo
    CoGroupedStreams$WithWindow StreamProjection DataStreamSink AsyncDataStream DataStreamUtils`,
  ),
  ...classes("cep", "PatternStream"),
];
const SCALA_STREAMS = scalaClasses(`DataStream WindowedStream AllWindowedStream ConnectedStreams
  BroadcastConnectedStream AsyncDataStream$`);

const ADDS_OPERATOR = words(`
  addSource createInput fromSource fromData fromElements fromCollection fromParallelCollection
  fromSequence generateSequence readFile readFileStream readTextFile socketTextStream
  map flatMap filter process transform doTransform project projectTupleX iterate
  assignTimestampsAndWatermarks keyBy partitionCustom reinterpretAsKeyedStream
  reduce aggregate apply sum min max minBy maxBy mapPartition sortPartition
  where equalTo with select flatSelect
  orderedWait unorderedWait orderedWaitWithRetry unorderedWaitWithRetry
  addSink sinkTo forSink forSinkV1 print printToErr
  writeAsText writeAsCsv writeToSocket writeUsingOutputFormat`);
const PROJECTIONS = Array.from({ length: 25 }, (_, i) => `projectTuple${i + 1}`);

export const FLINK = {
  /**
   * The classes that a job extends or gets its streams from. Naming anything in the package of one
   * makes a file count as Flink code, so one class stands for each package.
   */
  baseClasses: new Api([
    ...classes("api", "common.functions.Function java.functions.KeySelector scala.package$"),
    ...classes("api", "scala.typeutils.Types$ common.serialization.SerializationSchema"),
    ...classes("api.connector", "sink2.Sink source.Source"),
    ...classes("api.common", "typeutils.TypeSerializer state.v2.StateDescriptor"),
    ...classes("api.java", "typeutils.runtime.kryo.KryoSerializer"),
    ...classes("cep", "functions.PatternProcessFunction pattern.conditions.IterativeCondition"),
    ...classes("connector", "base.sink.AsyncSinkBase datagen.source.GeneratorFunction"),
    ...classes("formats.avro", "AvroDeserializationSchema typeutils.AvroTypeInfo"),
    ...classes(
      "streaming.api.functions",
      `ProcessFunction async.AsyncFunction co.CoProcessFunction windowing.WindowFunction
      sink.SinkFunction sink.legacy.SinkFunction source.SourceFunction source.legacy.SourceFunction
      timestamps.AscendingTimestampExtractor`,
    ),
    ...classes(
      "streaming",
      `api.checkpoint.CheckpointedFunction api.connector.sink2.SupportsPreCommitTopology
      api.operators.OneInputStreamOperator connectors.kafka.FlinkKafkaConsumer
      runtime.operators.GenericWriteAheadSink util.serialization.DeserializationSchema`,
    ),
    ...scalaClasses("function.WindowFunction async.AsyncFunction"),
  ]),
  /** The classes whose type arguments are the records, and perhaps the keys, of a stream. */
  streams: new Api(STREAMS),

  /** The methods that add an operator to a job, or take a function. */
  addOperator: new Api(
    [...ENVIRONMENT, ...STREAMS, ...SCALA_ENVIRONMENT, ...SCALA_STREAMS],
    [...ADDS_OPERATOR, ...PROJECTIONS],
  ),
  /** The other methods that take an object of the job's own, which an operator then holds. */
  configureOperator: new Api(
    [...STREAMS, ...SCALA_STREAMS, ...classes("cep.pattern", "Pattern")],
    words(`window windowAll trigger evictor where until assignAscendingTimestamps
      mapWithState flatMapWithState filterWithState`),
  ),
  keyBy: new Api(STREAMS, ["keyBy"]),
  fromElements: new Api(ENVIRONMENT, ["fromData", "fromElements", "fromCollection"]),
  tableToStream: new Api(
    classes("table.api.bridge.java", "StreamTableEnvironment"),
    words("toDataStream toChangelogStream toAppendStream toRetractStream"),
  ),
  returns: new Api(OPERATORS, ["returns"]),
  uid: new Api([...OPERATORS, ...classes("api.dag", "Transformation")], ["uid", "setUid"]),
  setUidHash: new Api(OPERATORS, ["setUidHash"]),

  // These run the type extractor on a class, or on their own type argument.
  typeInformationOf: new Api(classes("api.common.typeinfo", "TypeInformation"), ["of"], "static"),
  pojoType: new Api(classes("api.common.typeinfo", "Types"), ["POJO"]),
  extractType: new Api(classes("api.java.typeutils", "TypeExtractor"), [
    "getForClass",
    "createTypeInfo",
  ]),
  newTypeHint: new Api(classes("api.common.typeinfo", "TypeHint"), [CONSTRUCTOR]),
  newOutputTag: new Api(classes("util", "OutputTag"), [CONSTRUCTOR]),
  newStateDescriptor: new Api(
    classes(
      "api.common.state",
      `StateDescriptor ValueStateDescriptor ListStateDescriptor MapStateDescriptor
      ReducingStateDescriptor AggregatingStateDescriptor`,
    ),
    [CONSTRUCTOR],
  ),
  newDeserializationSchema: new Api(
    [
      ...classes("api.common.serialization", "AbstractDeserializationSchema"),
      ...classes("formats.json", "JsonDeserializationSchema"),
    ],
    [CONSTRUCTOR],
  ),
  newJsonTreeSchema: new Api(
    [
      ...classes("streaming.util.serialization", "JSONKeyValueDeserializationSchema"),
      ...classes("formats.json", "JsonNodeDeserializationSchema"),
    ],
    [CONSTRUCTOR],
  ),
  kafkaValueOnly: new Api(
    classes("connector.kafka.source.reader.deserializer", "KafkaRecordDeserializationSchema"),
    ["valueOnly"],
    "static",
  ),
  csvFormatForPojo: new Api(classes("formats.csv", "CsvReaderFormat"), ["forPojo"], "static"),

  getState: new Api(
    [
      ...classes("api.common", "functions.RuntimeContext state.KeyedStateStore"),
      ...classes("api.common", "state.OperatorStateStore"),
      ...classes("streaming.api.functions.co", "BaseBroadcastProcessFunction$Context"),
      ...classes("streaming.api.functions.co", "BaseBroadcastProcessFunction$ReadOnlyContext"),
      ...classes("streaming.api", "windowing.triggers.Trigger$TriggerContext"),
      ...classes("streaming.api", "operators.AbstractStreamOperator"),
    ],
    words(`getState getListState getUnionListState getMapState getReducingState
      getAggregatingState getBroadcastState getPartitionedState`),
  ),

  /** The calls that work only in an operator with a key. */
  accessByKey: new Api(
    [
      ...classes("api.common", "functions.RuntimeContext state.KeyedStateStore"),
      ...classes("streaming.api", "TimerService"),
    ],
    words(`getState getListState getMapState getReducingState getAggregatingState
      registerEventTimeTimer registerProcessingTimeTimer deleteEventTimeTimer
      deleteProcessingTimeTimer`),
  ),

  /** The calls that set up serialization. Flink 2 has configuration keys in their place. */
  configureSerialization: new Api(
    [
      ...ENVIRONMENT,
      ...EXECUTION_CONFIG,
      ...classes("api.common.serialization", "SerializerConfig"),
    ],
    words(`registerKryoType registerPojoType registerType registerTypeWithKryoSerializer
      addDefaultKryoSerializer enableGenericTypes disableGenericTypes setGenericTypes
      enableForceKryo disableForceKryo setForceKryo enableForceAvro disableForceAvro setForceAvro
      setForceKryoAvro`),
  ),
  /** The getters that Flink 2 has only on `SerializerConfig`. */
  movedToSerializerConfig: new Api(
    EXECUTION_CONFIG,
    words(`getRegisteredKryoTypes getRegisteredPojoTypes getDefaultKryoSerializerClasses
      getRegisteredTypesWithKryoSerializerClasses hasGenericTypesDisabled isForceKryoEnabled
      isForceAvroEnabled`),
  ),
  /** The calls that Flink 2 has dropped without a successor. */
  droppedFromExecutionConfig: new Api(
    EXECUTION_CONFIG,
    words(`disableAutoTypeRegistration isAutoTypeRegistrationDisabled getDefaultKryoSerializers
      getRegisteredTypesWithKryoSerializers`),
  ),

  /** The methods that stand for a configuration key, other than those of serialization. */
  configureJob: new Api(
    [
      ...ENVIRONMENT,
      ...SCALA_ENVIRONMENT,
      ...EXECUTION_CONFIG,
      ...classes("streaming.api.environment", "CheckpointConfig"),
    ],
    words(`enableObjectReuse disableObjectReuse enableCheckpointing setCheckpointInterval
      disableCheckpointing setRuntimeMode setStateBackend`),
  ),
  registerClass: new Api(
    [
      ...ENVIRONMENT,
      ...SCALA_ENVIRONMENT,
      ...EXECUTION_CONFIG,
      ...classes("api.common.serialization", "SerializerConfig"),
    ],
    words(`registerKryoType registerPojoType registerType registerTypeWithKryoSerializer
      addDefaultKryoSerializer`),
  ),
  configurationFromMap: new Api(classes("configuration", "Configuration"), ["fromMap"], "static"),
} satisfies ApiTable;

const users = usersOf(FLINK);

/** Returns the Java and Scala files, apart from tests, that can deal with Flink. */
export const flinkFiles = users.files;

export const isFlinkFile = users.includes;

/** Returns the files that depend on Flink. Unlike `flinkFiles`, it is no shortcut. */
export const flinkDependents = users.dependents;

export const dependsOnFlink = users.isDependent;

export const namesFlink = users.isDirect;
