// The one table of Spark's APIs. It also decides which files are checked as Spark code.
import { Api, type ApiTable, CONSTRUCTOR } from "./api";
import { usersOf } from "./users";

function inSpark(...names: string[]): string[] {
  return names.map((name) => `org.apache.spark.${name}`);
}

const RDDS = inSpark("rdd.RDD", "api.java.JavaRDDLike");
const STREAMS = inSpark("streaming.dstream.DStream", "streaming.api.java.JavaDStreamLike");
const DATASET = inSpark("sql.Dataset");
const DATASETS = [...DATASET, ...inSpark("sql.KeyValueGroupedDataset")];
const SESSIONS = inSpark("sql.SparkSession", "sql.SQLContext");
const CONTEXTS = inSpark("SparkContext", "api.java.JavaSparkContext");
const STREAMING_CONTEXTS = inSpark(
  "streaming.StreamingContext",
  "streaming.api.java.JavaStreamingContext",
);

/** `foreachRDD` and `transform` are left out, since they run their function on the driver. */
const TAKES_FUNCTION = `
  map mapToPair mapToDouble mapValues flatMap flatMapToPair flatMapToDouble flatMapValues
  mapPartitions mapPartitionsToPair mapPartitionsToDouble mapPartitionsWithIndex zipPartitions
  filter withFilter collect explode pipe keyBy groupBy groupByKey sortBy
  foreach foreachAsync foreachPartition foreachPartitionAsync
  reduce treeReduce fold aggregate treeAggregate reduceByWindow
  reduceByKey reduceByKeyLocally reduceByKeyAndWindow foldByKey aggregateByKey combineByKey
  updateStateByKey mapGroups flatMapGroups flatMapSortedGroups reduceGroups cogroup cogroupSorted
  mapGroupsWithState flatMapGroupsWithState transformWithState
  max min top takeOrdered sortByKey filterByRange repartitionAndSortWithinPartitions`;

export const SPARK = {
  rdd: new Api(RDDS),
  stream: new Api(STREAMS),
  dataset: new Api(DATASET),
  distributed: new Api([...RDDS, ...STREAMS, ...DATASETS]),
  context: new Api([...CONTEXTS, ...STREAMING_CONTEXTS]),
  session: new Api(SESSIONS),
  conf: new Api(inSpark("SparkConf")),
  registrator: new Api(inSpark("serializer.KryoRegistrator")),
  /** A file that names only these classes, or others of their packages, is Spark code too. */
  libraries: new Api(
    inSpark(
      "sql.functions",
      "sql.streaming.DataStreamWriter",
      "api.java.function.Function",
      "broadcast.Broadcast",
      "storage.StorageLevel",
      "graphx.Graph",
    ),
  ),

  newContext: new Api([...CONTEXTS, ...STREAMING_CONTEXTS], [CONSTRUCTOR]),
  getOrCreate: new Api(
    inSpark("SparkContext", "SparkContext$", "sql.SparkSession$Builder", "sql.SparkSessionBuilder"),
    ["getOrCreate"],
  ),

  getOrCreateContext: new Api(inSpark("SparkContext", "SparkContext$"), ["getOrCreate"]),
  newKryoSerializer: new Api(inSpark("serializer.KryoSerializer"), [CONSTRUCTOR]),
  registerKryoClasses: new Api(inSpark("SparkConf", "graphx.GraphXUtils", "graphx.GraphXUtils$"), [
    "registerKryoClasses",
  ]),
  /** The operations that send a function or a comparator to the executors. */
  sendFunction: new Api([...RDDS, ...STREAMS, ...DATASETS], TAKES_FUNCTION.trim().split(/\s+/)),
  makeUdf: new Api(inSpark("sql.functions"), ["udf", "udaf"], "static"),
  registerUdf: new Api(inSpark("sql.UDFRegistration"), ["register"]),
  foreachWriter: new Api(inSpark("sql.streaming.DataStreamWriter"), ["foreach"]),
  aggregatorColumn: new Api(inSpark("sql.expressions.Aggregator"), ["toColumn"]),
  createDataset: new Api(SESSIONS, ["createDataset", "createDataFrame"]),
  /** The operations after which SQL text can apply a registered function to a Dataset. */
  exposeToSql: new Api(DATASET, [
    "createTempView",
    "createOrReplaceTempView",
    "createGlobalTempView",
    "createOrReplaceGlobalTempView",
    "registerTempTable",
    "selectExpr",
  ]),
  /** The operations of streams whose function runs on the driver, and is part of a checkpoint. */
  onEachBatch: new Api(STREAMS, [
    "foreachRDD",
    "transform",
    "transformToPair",
    "transformWith",
    "transformWithToPair",
  ]),
  checkpointStreams: new Api(STREAMING_CONTEXTS, ["checkpoint"]),
  readFiles: new Api(inSpark("sql.DataFrameReader"), [
    "load",
    "csv",
    "json",
    "orc",
    "parquet",
    "text",
    "textFile",
    "xml",
  ]),
  newGraph: new Api(
    inSpark("graphx.Graph$", "graphx.GraphLoader$"),
    ["apply", "Graph", "fromEdges", "fromEdgeTuples", "edgeListFile"],
    "static",
  ),
  broadcast: new Api(CONTEXTS, ["broadcast"]),
  parallelize: new Api(CONTEXTS, ["parallelize", "parallelizePairs", "makeRDD"]),
  cacheRdd: new Api(RDDS, ["cache", "persist"]),
  /** The ways from a Dataset or a session to the RDD API. */
  toRdd: new Api([...DATASET, ...SESSIONS], ["rdd", "javaRDD", "toJavaRDD", "sparkContext"]),
  persistDataset: new Api(DATASET, ["persist"]),
  /** The encoders that write a whole object with Kryo or with Java serialization. */
  binaryEncoder: new Api(inSpark("sql.Encoders", "sql.Encoders$"), ["kryo", "javaSerialization"]),
  sql: new Api(SESSIONS, ["sql"]),
} satisfies ApiTable;

export const sparkUsers = usersOf(SPARK);

/** Returns the Java and Scala files, apart from tests, that can deal with Spark. */
export const sparkFiles = sparkUsers.files;

/** Returns the files that depend on Spark. Unlike `sparkFiles`, it is no shortcut. */
export const sparkDependents = sparkUsers.dependents;

export const dependsOnSpark = sparkUsers.isDependent;

export const namesSpark = sparkUsers.isDirect;
