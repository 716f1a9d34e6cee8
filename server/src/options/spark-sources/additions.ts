// What is true of the options beyond what the classes that parse them tell.
import type { SourceOption } from "./data";

const TEXT: SourceOption = { type: "string" };
const FLAG: SourceOption = { type: "boolean" };
const PARSE_MODE: SourceOption = {
  type: "choice",
  values: ["PERMISSIVE", "DROPMALFORMED", "FAILFAST"],
  anyCase: true,
};
const PARSED = { mode: { ...PARSE_MODE, default: "PERMISSIVE" } };

/** The keys of Delta Lake's `DeltaOptions`, and `withEventTimeOrder` from its Databricks manual. */
const DELTA_KEYS = `mergeSchema overwriteSchema replaceWhere replaceOn replaceUsing targetAlias
  userMetadata partitionOverwriteMode optimizeWrite dataChange txnAppId txnVersion compression
  maxRecordsPerFile writePartitionColumns versionAsOf timestampAsOf startingVersion
  startingTimestamp endingVersion endingTimestamp readChangeFeed readChangeData maxFilesPerTrigger
  maxBytesPerTrigger excludeRegex ignoreFileDeletion ignoreChanges ignoreDeletes skipChangeCommits
  failOnDataLoss schemaTrackingLocation schemaLocation streamingSourceTrackingId
  allowSourceColumnDrop allowSourceColumnRename allowSourceColumnTypeChange
  withEventTimeOrder`.split(/\s+/);

/** Options that Spark looks up only where it uses them, in every version. */
export const UNPARSED: Readonly<Record<string, Readonly<Record<string, SourceOption>>>> = {
  any: { path: TEXT },
  file: { timeZone: TEXT, paths: TEXT },
  fileSink: { retention: TEXT },
  query: { checkpointLocation: TEXT, queryName: TEXT },
  // Delta is no part of Spark. Only a slip in one of these is reported.
  delta: Object.fromEntries(DELTA_KEYS.map((key) => [key, TEXT])),
};

/** The types and bounds that building the classes with sample values does not show. */
export const LATE_TYPES: Readonly<Record<string, Readonly<Record<string, SourceOption>>>> = {
  csv: PARSED,
  json: PARSED,
  xml: PARSED,
  avro: { recursiveFieldMaxDepth: { max: 15 } },
  fileRead: { recursiveFileLookup: { ...FLAG, default: "false" } },
  fileStream: { latestFirst: FLAG, fileNameOnly: FLAG },
  fileWrite: {
    maxRecordsPerFile: { type: "long" },
    partitionOverwriteMode: { type: "choice", values: ["static", "dynamic"], anyCase: true },
  },
  kafka: {
    startingOffsets: { type: "choice", values: ["earliest", "latest"], anyCase: true },
    endingOffsets: { type: "choice", values: ["latest"], anyCase: true },
    failOnDataLoss: { ...FLAG, default: "true" },
    includeHeaders: { ...FLAG, default: "false" },
    minPartitions: { type: "int", min: 1 },
    maxOffsetsPerTrigger: { type: "long" },
    minOffsetsPerTrigger: { type: "long" },
  },
};

export const SAVE_MODES = ["overwrite", "append", "ignore", "error", "errorifexists", "default"];
export const OUTPUT_MODES = ["append", "complete", "update"];

/** Spark sets these keys of Kafka's client itself, and throws on a value from the user. */
export const RESERVED_KAFKA_KEYS = {
  reader: new Map([
    ["kafka.auto.offset.reset", "set startingOffsets instead"],
    ["kafka.key.deserializer", "keys are always read as bytes"],
    ["kafka.value.deserializer", "values are always read as bytes"],
    ["kafka.enable.auto.commit", "Spark keeps the offsets in its checkpoint"],
    ["kafka.interceptor.classes", "an interceptor could break the query"],
  ]),
  writer: new Map([
    ["kafka.key.serializer", "keys are always written as bytes"],
    ["kafka.value.serializer", "values are always written as bytes"],
  ]),
};

/**
 * Options that Databricks adds to Spark's formats, by its "Spark API options reference", in lower
 * case. Code for it often does not show where it runs. The last lines hold the write options of its
 * default format, Delta, and one of the CSV library that Spark took over.
 */
export const PLATFORM_KEYS = new Set(
  `badRecordsPath rescuedDataColumn readerCaseSensitive parserCaseSensitive skipRows mergeSchema
  failOnUnknownFields failOnWidenedFields upgradeExceptionAsBadRecord maxNestingDepth maxNumLen
  maxStringLen avroSchemaEvolutionMode ignoredPathSegmentRegex bytesEstimateWindowLength
  startingOffsetsByTimestampStrategy alternateVariantEncoding
  overwriteSchema replaceWhere replaceOn replaceUsing targetAlias optimizeWrite userMetadata
  dataChange txnAppId txnVersion schemaLocation parserLib`
    .toLowerCase()
    .split(/\s+/),
);

/** What other tools call an option, without case and separators. */
export const OTHER_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    encoding: "charset",
    sep: "delimiter separator seperator delim fielddelimiter",
    header: "hasheader useheader withheader",
    quote: "quotechar",
    escape: "escapechar",
    lineSep: "lineterminator lineseparator linedelimiter",
    nullValue: "navalues",
    checkpointLocation: "checkpoint checkpointdir checkpointdirectory checkpointpath",
    dbtable: "table tablename",
    subscribe: "topics",
    "kafka.bootstrap.servers": "brokers",
    startingOffsets: "autooffsetreset",
  }).flatMap(([key, names]) => names.split(" ").map((name) => [name, key] as const)),
);
