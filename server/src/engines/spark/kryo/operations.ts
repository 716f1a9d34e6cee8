// What each operation of an RDD or a DStream serializes.
import { wordSet } from "../../../base/text";
import { Api } from "../../../semantic/apis/api";
import { SPARK } from "../../../semantic/apis/spark";

/**
 * A part of an operation's data. `other…` are those of the RDDs among its arguments, and `new…`
 * those of the RDD that it gives.
 */
export type Part =
  | "record"
  | "key"
  | "value"
  | "otherRecord"
  | "otherKey"
  | "otherValue"
  | "newKey"
  | "newValue"
  | "result"
  | "sortKey";

export interface Operation {
  readonly parts: readonly Part[];
  /** Scala's API also sends an array of this part. */
  readonly array?: Part;
  /** It shuffles only an RDD that lacks the right partitioner. */
  readonly keyed?: true;
  /** Spark's own classes that it sends. */
  readonly helpers?: readonly string[];
}

const HYPER_LOG_LOG = ["HyperLogLogPlus", "HyperLogLogPlus$Format", "RegisterSet"].map(
  (name) => `com.clearspring.analytics.stream.cardinality.${name}`,
);

const TABLE: readonly (readonly [string, Operation])[] = [
  [
    "repartition coalesce checkpoint persist reduce treeReduce fold max min reduceByWindow",
    { parts: ["record"] },
  ],
  [
    "countByValue countByValueApprox countByValueAndWindow saveAsObjectFile saveAsObjectFiles",
    { parts: ["record"] },
  ],
  ["distinct", { parts: ["record"], keyed: true }],
  ["intersection subtract", { parts: ["record", "otherRecord"] }],
  [
    "collect collectAsync collectPartitions take takeAsync first isEmpty top takeOrdered takeSample toLocalIterator print",
    { parts: ["record"], array: "record" },
  ],
  ["collectAsMap", { parts: ["key", "value"] }],
  ["lookup", { parts: ["value"], array: "value", keyed: true }],
  ["aggregate treeAggregate", { parts: ["result"] }],
  ["groupBy", { parts: ["newKey", "record"] }],
  ["sortBy", { parts: ["sortKey", "record"], array: "sortKey" }],
  ["sortByKey", { parts: ["key", "value"], array: "key" }],
  [
    "groupByKey groupByKeyAndWindow partitionBy repartitionAndSortWithinPartitions",
    { parts: ["key", "value"], keyed: true },
  ],
  [
    "reduceByKey reduceByKeyAndWindow foldByKey aggregateByKey combineByKey",
    { parts: ["key", "newValue"], keyed: true },
  ],
  ["updateStateByKey", { parts: ["key", "value", "newValue"], keyed: true }],
  ["mapWithState", { parts: ["key", "value"], keyed: true }],
  [
    "join leftOuterJoin rightOuterJoin fullOuterJoin cogroup groupWith subtractByKey",
    { parts: ["key", "value", "otherKey", "otherValue"], keyed: true },
  ],
  ["countByKey countByKeyApprox", { parts: ["key"] }],
  ["reduceByKeyLocally", { parts: ["key", "value"], helpers: ["java.util.HashMap"] }],
  ["countApproxDistinct", { parts: [], helpers: HYPER_LOG_LOG }],
  ["countApproxDistinctByKey", { parts: ["key"], keyed: true, helpers: HYPER_LOG_LOG }],
  [
    "mean stats variance stdev sampleStdev sampleVariance popStdev popVariance",
    { parts: [], helpers: ["org.apache.spark.util.StatCounter"] },
  ],
];

export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  TABLE.flatMap(([names, operation]) =>
    [...wordSet(names)].map((name) => [name, operation] as const),
  ),
);

/** A DStream keeps these serialized in memory, which an RDD does not. */
export const STREAM_CACHES = wordSet("cache persist window");

/** The operations of RDDs and streams that may serialize their data. */
export const SERIALIZING_OPERATIONS = new Api(
  [...SPARK.rdd.owners, ...SPARK.stream.owners],
  [...OPERATIONS.keys(), ...STREAM_CACHES],
);

/** These operations give an RDD with a partitioner. */
export const PARTITIONS =
  /ByKey$|^(?:partitionBy|groupBy|cogroup|groupWith|repartitionAndSortWithinPartitions)$|[jJ]oin$/;

/** These operations keep the partitioner of their input. */
export const KEEPS_PARTITIONER = wordSet(
  "mapValues flatMapValues filter cache persist setName localCheckpoint sample union",
);
