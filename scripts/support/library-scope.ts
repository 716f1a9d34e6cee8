// Which classes and members of the libraries are worth shipping. Patterns match binary names.
import { Access, type CompiledClass, type CompiledMember } from "../../server/src/syntax/classfile";

/**
 * In a pattern, `*` stays within a package and `**` does not. The rest is a regular expression,
 * with literal dots.
 */
function names(prefix: string, patterns: readonly string[]): RegExp {
  const source = `${prefix}(?:${patterns.join("|")})`
    .replaceAll(".", "\\.")
    .replace(/\*\*?/g, (stars) => (stars === "*" ? "[^.]*" : ".*"));
  return new RegExp(`^${source}(?:\\$.+)?$`);
}

const FLINK = "org.apache.flink.";
const JACKSON = "(?:org.apache.flink.shaded.jackson2.)?com.fasterxml.jackson.databind.";

/** Most of flink-runtime is out of a job's reach. */
export const FLINK_RUNTIME_CLASSES = names(FLINK, ["streaming.**", "runtime.state.*", "api.**"]);

export const FLINK_CLASSES = names(FLINK, ["(?!shaded.|api.java.tuple.builder.)**"]);

const SPARK = "org.apache.spark.";
const SPARK_API = [
  "(?:SparkConf|TaskContext|Partitioner|HashPartitioner|RangePartitioner)",
  "(?:streaming.)?api.java.(?:function.)?*",
  "streaming.(?:Duration|Durations|Seconds|Minutes|Milliseconds|Time)",
  "broadcast.Broadcast",
  "storage.StorageLevel",
  "serializer.(?:KryoRegistrator|KryoSerializer|JavaSerializer)",
  "util.(?:*Accumulator|AccumulatorV2|StatCounter)",
  "sql.(?:SparkSession|SQLContext|RuntimeConfig|Dataset|KeyValueGroupedDataset|RelationalGroupedDataset|Row|RowFactory|Encoder|Encoders)",
  "sql.(?:DataFrameReader|DataFrameWriter|UDFRegistration|streaming.DataStream(?:Reader|Writer)|api.java.UDF*)",
  "sql.(?:functions|Column|ColumnName|TypedColumn|ForeachWriter|DataFrameWriterV2|CreateTableWriter|MergeIntoWriter|When(?:Not)?Matched*|SaveMode)",
  "sql.expressions.(?:Aggregator|UserDefinedFunction|UserDefinedAggregateFunction|Window|WindowSpec)",
  "sql.streaming.(?:GroupState|GroupStateTimeout|OutputMode|TimeMode|Trigger|StreamingQuery)",
  "sql.streaming.(?:StatefulProcessor*|(?:Value|List|Map)State)",
  "sql.types.(?:DataTypes|StructType)",
  "(?:ml|mllib).(?:linalg.(?:Dense|Sparse)?(?:Vectors?|Matrix|Matrices)|(?:feature|regression).LabeledPoint|recommendation.Rating)",
];

export const SPARK_CLASSES = names(SPARK, [
  ...SPARK_API,
  "sql.catalyst.expressions.GenericRow*",
  "sql.types.(?:StructField|(?:Array|Map|Decimal)Type)",
]);

const CDC = "(?:com.ververica|org.apache.flink).cdc.";

/** The classes of common libraries whose methods make or take the values that jobs ship. */
const OTHER_API = [
  "com.alibaba.fastjson2?.(?:JSON|JSONObject|JSONArray)",
  "com.google.gson.(?:Gson|GsonBuilder|Json(?:Element|Object|Array|Primitive|Null|Parser))",
  `${JACKSON}(?:JsonNode|ObjectMapper|ObjectReader|ObjectWriter|json.JsonMapper)`,
  `${JACKSON}node.(?:ObjectNode|ArrayNode|TextNode|JsonNodeFactory)`,
  "org.json.(?:simple.)?JSON(?:Object|Array)",
  "cn.hutool.json.JSON(?:Object|Array|Util)",
  "org.bson.Document",
  "org.apache.commons.lang3.tuple.*(?:Pair|Triple)",
  "com.google.common.collect.(?:Immutable*|Lists|Maps|Sets|*Multimap|*Multiset|*BiMap|*Table|Range)",
  "com.google.common.(?:base.(?:Optional|Splitter|Joiner)|hash.BloomFilter)",
  "org.apache.avro.(?:Schema|generic.GenericRecordBuilder)",
  "org.apache.log4j.(?:Logger|LogManager)",
  "org.apache.logging.log4j.LogManager",
  "org.apache.commons.logging.LogFactory",
  "org.slf4j.LoggerFactory",
  "org.apache.kafka.clients.(?:consumer.ConsumerRecord|producer.ProducerRecord)",
  `${CDC}debezium.(?:*DeserializationSchema|DebeziumSourceFunction)`,
  `${FLINK}streaming.connectors.kinesis.**(?:Source|Sink|Builder|Schema|Consumer)`,
  `${FLINK}formats.(?:csv.CsvReaderFormat|parquet.avro.AvroParquetReaders)`,
];

export const OTHER_CLASSES = names("", [
  ...OTHER_API,
  "org.apache.avro.(?:specific|generic|util).*",
  "com.google.protobuf.(?:(?:Abstract|Generated)?Message(?:Lite|V3)?(?:OrBuilder)?|ByteString|ProtocolMessageEnum)",
  "com.google.protobuf.(?:Timestamp|Duration|Any|Struct|DynamicMessage|Descriptors)",
  "org.apache.hadoop.io.*",
  "org.apache.hadoop.(?:conf.Configuration|fs.FileSystem|fs.Path)",
  "com.esotericsoftware.kryo.(?:Kryo|Serializer|KryoSerializable|io.Input|io.Output)",
  "(?:org.slf4j.Logger|org.apache.logging.log4j.Logger|org.apache.commons.logging.Log)",
  "com.google.common.cache.(?:Cache|LoadingCache)",
  "com.google.gson.internal.LinkedTreeMap",
  "org.joda.time.*",
  "org.apache.kafka.connect.(?:source.SourceRecord|data.Struct)",
  "org.apache.kafka.common.(?:TopicPartition|header.Headers?|serialization.*Deserializer)",
]);

/**
 * The classes whose methods job code calls, so that the types of its expressions depend on them.
 */
const API_CLASSES = [
  names("java.", [
    "(?:lang|util|util.function|util.stream|time|math).*",
    "(?:security.MessageDigest|sql.(?:DriverManager|Connection)|nio.file.(?:Paths|Files)|nio.charset.Charset)",
    "util.concurrent.(?:CompletableFuture|CompletionStage|Future|Callable|Executor|ExecutorService|Executors|TimeUnit)",
    "util.concurrent.(?:ConcurrentMap|ConcurrentHashMap|BlockingQueue|ThreadLocalRandom)",
    // Their factories give what closures most often capture and cannot serialize.
    "(?:time.format.DateTimeFormatter|security.MessageDigest|sql.DriverManager|sql.Connection|nio.charset.Charset)",
  ]),
  names(SPARK, SPARK_API),
  names("", OTHER_API),
  names(FLINK, [
    "streaming.api.(?!graph.|operators.|transformations.|runners.)**",
    "streaming.api.operators.(?:(?:One|Two)InputStreamOperator|(?:Abstract(?:Udf)?)?StreamOperator|Output|*OperatorFactory)",
    "streaming.runtime.streamrecord.StreamRecord",
    "api.common.(?:functions|state|state.v2|typeinfo|typeutils|typeutils.base|serialization|eventtime).*",
    "api.common.ExecutionConfig",
    "api.java.(?:tuple|typeutils|functions).*",
    "api.connector.(?:source|source.lib|sink2).*",
    "runtime.state.(?:Function|Managed|State)(?:Initialization|Snapshot)Context",
    "util.(?:Collector|OutputTag|CloseableIterator)",
    "configuration.(?:Configuration|ReadableConfig|WritableConfig)",
    "types.(?:Row|Either)",
    "cep.(?:pattern.|pattern.conditions.|functions.)?*",
    "(?:connector|streaming.connectors|formats).**(?:Source|Sink|Builder|Schema|Format|Consumer|Producer|GeneratorFunction)",
    "table.api.(?:TableEnvironment|TableConfig|bridge.java.StreamTableEnvironment)",
  ]),
];

const WIDE_TUPLE = /^org\.apache\.flink\.api\.java\.tuple\.Tuple(?:[3-9]|\d\d)$/;
const VISIBLE = Access.public | Access.protected;

export function isNameable(type: CompiledClass): boolean {
  return (
    (type.access & VISIBLE) !== 0 &&
    (type.access & Access.synthetic) === 0 &&
    !/\$\d/.test(type.name)
  );
}

export function isApi(type: CompiledClass): boolean {
  return API_CLASSES.some((pattern) => pattern.test(type.name));
}

export function keptFields(type: CompiledClass): CompiledMember[] {
  return type.fields.filter(({ access }) => !(access & Access.static) || access & Access.public);
}

export function keptMethods(type: CompiledClass, api: boolean): CompiledMember[] {
  const callable = (method: CompiledMember): boolean =>
    api &&
    (method.access & VISIBLE) !== 0 &&
    (!WIDE_TUPLE.test(type.name) || /^(?:<init>|of|[gs]etFields?)$/.test(method.name));
  return type.methods.filter(
    (method) =>
      !(method.access & Access.synthetic) &&
      (callable(method) || bearsOnSerialization(method, type)),
  );
}

/**
 * Whether a method bears on how its class is serialized, and so counts only in the releases that
 * have it.
 */
export function bearsOnSerialization(method: CompiledMember, owner: CompiledClass): boolean {
  return decidesSerialization(method) || isAccessor(method, owner);
}

function decidesSerialization({ name, signature }: CompiledMember): boolean {
  return (
    ["readObject", "writeObject", "hashCode"].includes(name) ||
    (name === "<init>" && signature.startsWith("()"))
  );
}

/** Wider than the rule of any one Flink release, which the analysis applies later. */
function isAccessor(method: CompiledMember, owner: CompiledClass): boolean {
  const plain = (name: string): string => name.toLowerCase().replaceAll("_", "");
  const fits = (field: CompiledMember): boolean => {
    const stems = [plain(field.name), plain(field.name).replace(/^is/, "")];
    return stems.some((stem) =>
      [stem, `get${stem}`, `is${stem}`, `set${stem}`, `${stem}$eq`].includes(plain(method.name)),
    );
  };
  return (
    (method.access & Access.public) !== 0 &&
    owner.fields.some((field) => !(field.access & Access.static) && fits(field))
  );
}
