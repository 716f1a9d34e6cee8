// The classes of PySpark and PyFlink, and which of them their members give. To follow a chain of
// calls through another class, add it here.
import { type ClassType, type Type, UNKNOWN } from "../../symbols/types";

/** Each class has one name, whichever of the modules that export it a file imports it from. */
export const PYTHON_CLASSES = {
  SparkConf: "pyspark.SparkConf",
  SparkContext: "pyspark.SparkContext",
  StorageLevel: "pyspark.StorageLevel",
  RDD: "pyspark.RDD",
  Broadcast: "pyspark.Broadcast",
  StreamingContext: "pyspark.streaming.StreamingContext",
  SparkSession: "pyspark.sql.SparkSession",
  Builder: "pyspark.sql.SparkSession.Builder",
  RuntimeConfig: "pyspark.sql.conf.RuntimeConfig",
  SQLContext: "pyspark.sql.SQLContext",
  DataFrame: "pyspark.sql.DataFrame",
  GroupedData: "pyspark.sql.GroupedData",
  DataFrameNaFunctions: "pyspark.sql.DataFrameNaFunctions",
  DataFrameReader: "pyspark.sql.DataFrameReader",
  DataFrameWriter: "pyspark.sql.DataFrameWriter",
  DataStreamReader: "pyspark.sql.streaming.DataStreamReader",
  DataStreamWriter: "pyspark.sql.streaming.DataStreamWriter",
  UDFRegistration: "pyspark.sql.UDFRegistration",
  // Python reaches these two objects of the JVM through Py4J.
  JavaSparkContext: "org.apache.spark.api.java.JavaSparkContext",
  HadoopConfiguration: "org.apache.hadoop.conf.Configuration",
  Configuration: "pyflink.common.Configuration",
  StreamExecutionEnvironment: "pyflink.datastream.StreamExecutionEnvironment",
  DataStream: "pyflink.datastream.DataStream",
  KeyedStream: "pyflink.datastream.KeyedStream",
  TableEnvironment: "pyflink.table.TableEnvironment",
  StreamTableEnvironment: "pyflink.table.StreamTableEnvironment",
  TableConfig: "pyflink.table.TableConfig",
  Table: "pyflink.table.Table",
} as const;

type ClassId = keyof typeof PYTHON_CLASSES;

/** For each class that members give, their names. A property has a dot before its name. */
type Members = Partial<Record<ClassId, string>>;

const TABLE_ENVIRONMENT: Members = {
  TableConfig: "get_config",
  Table: "from_path from_elements from_pandas from_descriptor from_data_stream sql_query",
};
const STREAM: Members = {
  DataStream: `map flat_map filter process reduce union rebalance shuffle name uid set_parallelism
    assign_timestamps_and_watermarks get_side_output`,
  KeyedStream: "key_by",
};

const MEMBERS: Partial<Record<ClassId, Members>> = {
  SparkConf: {
    SparkConf: "set setIfMissing setAll setMaster setAppName setSparkHome setExecutorEnv",
  },
  SparkContext: {
    SparkContext: "getOrCreate",
    SparkConf: "getConf ._conf",
    JavaSparkContext: "._jsc",
    Broadcast: "broadcast",
    RDD: "parallelize range emptyRDD textFile wholeTextFiles binaryFiles pickleFile sequenceFile union",
  },
  JavaSparkContext: { HadoopConfiguration: "hadoopConfiguration" },
  StreamingContext: { SparkContext: ".sparkContext" },
  RDD: {
    RDD: `map flatMap mapPartitions mapPartitionsWithIndex mapValues flatMapValues filter distinct
      sample union intersection subtract cartesian zip zipWithIndex glom keyBy keys values groupBy
      groupByKey reduceByKey foldByKey aggregateByKey combineByKey sortBy sortByKey join cogroup
      leftOuterJoin rightOuterJoin fullOuterJoin partitionBy repartition coalesce cache persist`,
    DataFrame: "toDF",
    SparkContext: ".context",
  },
  SparkSession: {
    SparkSession: "getActiveSession active newSession",
    Builder: ".builder",
    SparkContext: ".sparkContext ._sc",
    JavaSparkContext: "._jsc",
    RuntimeConfig: ".conf",
    DataFrame: "sql table range createDataFrame",
    DataFrameReader: ".read",
    DataStreamReader: ".readStream",
    UDFRegistration: ".udf",
  },
  Builder: {
    Builder: "config appName master remote enableHiveSupport",
    SparkSession: "getOrCreate create",
  },
  SQLContext: {
    SparkSession: ".sparkSession",
    DataFrame: "sql table range createDataFrame",
    DataFrameReader: ".read",
  },
  DataFrame: {
    DataFrame: `select selectExpr filter where withColumn withColumns withColumnRenamed drop dropna
      fillna dropDuplicates distinct join crossJoin union unionAll unionByName agg alias limit sort
      orderBy sample repartition coalesce cache persist checkpoint toDF hint withWatermark
      mapInPandas mapInArrow withColumnsRenamed drop_duplicates replace subtract exceptAll
      intersect localCheckpoint unpivot transform`,
    DataFrameNaFunctions: ".na",
    GroupedData: "groupBy groupby rollup cube",
    RDD: ".rdd toJSON",
    DataFrameWriter: ".write",
    DataStreamWriter: ".writeStream",
    SparkSession: ".sparkSession",
  },
  DataFrameNaFunctions: { DataFrame: "fill drop replace" },
  GroupedData: { GroupedData: "pivot", DataFrame: "agg count sum avg mean min max applyInPandas" },
  DataFrameReader: {
    DataFrameReader: "format option options schema",
    DataFrame: "load csv json parquet orc text xml jdbc table",
  },
  DataStreamReader: {
    DataStreamReader: "format option options schema",
    DataFrame: "load csv json parquet orc text xml table",
  },
  DataFrameWriter: { DataFrameWriter: "format option options mode partitionBy bucketBy sortBy" },
  DataStreamWriter: {
    DataStreamWriter: `format option options outputMode partitionBy queryName trigger foreach
      foreachBatch`,
  },
  Configuration: { Configuration: "set_string set_integer set_boolean set_float add_all" },
  StreamExecutionEnvironment: {
    StreamExecutionEnvironment: "get_execution_environment set_parallelism enable_checkpointing",
    DataStream: "from_collection from_source add_source read_text_file",
  },
  DataStream: STREAM,
  KeyedStream: STREAM,
  TableEnvironment: { ...TABLE_ENVIRONMENT, TableEnvironment: "create" },
  StreamTableEnvironment: {
    ...TABLE_ENVIRONMENT,
    StreamTableEnvironment: "create",
    DataStream: "to_data_stream to_changelog_stream",
  },
  TableConfig: { TableConfig: "set", Configuration: "get_configuration" },
  Table: { Table: "select where filter alias join map flat_map distinct order_by add_columns" },
};

/** What the engines' shells and documentation call their entry points. */
const CONVENTIONAL_NAMES = new Map<string, ClassId>([
  ["spark", "SparkSession"],
  ["spark_session", "SparkSession"],
  ["sc", "SparkContext"],
  ["spark_context", "SparkContext"],
  ["sqlContext", "SQLContext"],
  ["t_env", "TableEnvironment"],
  ["table_env", "TableEnvironment"],
]);

/** Python's types have names only, since no file declares the members of a library's class. */
export function typeNamed(name: string): ClassType {
  return { kind: "class", name, symbol: undefined, args: [] };
}

const RESULTS = new Map(
  Object.entries(MEMBERS).flatMap(([owner, members]) =>
    Object.entries(members).flatMap(([result, names]) =>
      names
        .split(/\s+/)
        .map((name): [string, Type] => [
          `${PYTHON_CLASSES[owner as ClassId]} ${name}`,
          typeNamed(PYTHON_CLASSES[result as ClassId]),
        ]),
    ),
  ),
);

export function resultOfMethod(receiver: Type, name: string): Type {
  return (receiver.kind === "class" && RESULTS.get(`${receiver.name} ${name}`)) || UNKNOWN;
}

export function typeOfProperty(receiver: Type, name: string): Type {
  return resultOfMethod(receiver, `.${name}`);
}

/** Returns the one name of a library's class, or nothing for any other dotted name. */
export function libraryClassName(dotted: string): string | undefined {
  const [, root = "", last = ""] = /^(pyspark|pyflink)\.(?:\w+\.)*(\w+)$/.exec(dotted) ?? [];
  // The pandas API has classes of the same names.
  if (!Object.hasOwn(PYTHON_CLASSES, last) || dotted.startsWith("pyspark.pandas")) return undefined;
  const name = PYTHON_CLASSES[last as ClassId];
  return name.startsWith(root) ? name : undefined;
}

/** Returns the type that a name such as `spark` suggests, if the file imports its library. */
export function conventionalType(name: string, libraries: ReadonlySet<string>): Type {
  const id = CONVENTIONAL_NAMES.get(name.replace(/^_+/, ""));
  const className = id && PYTHON_CLASSES[id];
  return className && libraries.has(className.split(".")[0] ?? "") ? typeNamed(className) : UNKNOWN;
}
