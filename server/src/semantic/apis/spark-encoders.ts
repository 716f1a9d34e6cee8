// The calls through which a type reaches one of Spark's encoders, and those that read it back.
import { Api, type ApiTable } from "./api";

function inSql(...names: string[]): string[] {
  return names.map((name) => `org.apache.spark.sql.${name}`);
}

export const ENCODERS = {
  encoder: new Api(inSql("Encoder")),
  /** Makes an encoder from a class or a type argument. */
  factory: new Api(
    inSql("Encoders", "Encoders$"),
    ["bean", "product", "kryo", "javaSerialization", "tuple"],
    "static",
  ),
  /** Spark's internal ways to derive an encoder or a schema, which jobs call too. */
  reflection: new Api(
    inSql("catalyst.ScalaReflection$", "catalyst.encoders.ExpressionEncoder$"),
    ["schemaFor", "apply"],
    "static",
  ),
  create: new Api(inSql("SparkSession", "SQLContext"), [
    "createDataset",
    "createDataFrame",
    "emptyDataset",
  ]),
  /** The methods that a session's `implicits` give a collection or an RDD. */
  convert: new Api(inSql("DatasetHolder"), ["toDS", "toDF"]),
  /** Takes an encoder for its result. */
  transform: new Api(
    inSql("Dataset", "KeyValueGroupedDataset"),
    `as map flatMap mapPartitions groupByKey mapValues mapGroups flatMapGroups flatMapSortedGroups
    cogroup cogroupSorted mapGroupsWithState flatMapGroupsWithState transformWithState`.split(
      /\s+/,
    ),
  ),
  /** Makes the state of a processor for `transformWithState`. */
  state: new Api(inSql("streaming.StatefulProcessorHandle"), [
    "getValueState",
    "getListState",
    "getMapState",
  ]),
  processor: new Api(inSql("streaming.StatefulProcessor")),
  /** Turns the rows of its receiver into objects, if it is given a function or gives objects. */
  deserialize: new Api(
    inSql("Dataset"),
    `collect collectAsList first head take takeAsList tail toLocalIterator reduce foreach
    foreachPartition map flatMap mapPartitions filter groupByKey rdd javaRDD toJavaRDD`.split(
      /\s+/,
    ),
  ),
  udf: new Api(inSql("functions", "functions$"), ["udf", "udaf"]),
  registerUdf: new Api(inSql("UDFRegistration"), ["register"]),
  aggregator: new Api(inSql("expressions.Aggregator")),
  registerUdt: new Api(inSql("types.UDTRegistration", "types.UDTRegistration$"), ["register"]),
  addOuterScope: new Api(inSql("catalyst.encoders.OuterScopes$"), ["addOuterScope"]),
} satisfies ApiTable;
