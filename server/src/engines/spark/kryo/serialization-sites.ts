// The places where a file hands data to Spark's serializer.
import { callersOf } from "../../../semantic/callers";
import { locate, wordSet } from "../../../base/text";
import type { Call, Place } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { argumentOf, classArgument, originOf } from "../../../semantic/values";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { namedType } from "../../../semantic/symbols/scope";
import {
  isClass,
  isKnown,
  partsOf,
  show,
  substitute,
  symbolOf,
  type Type,
  UNKNOWN,
} from "../../../semantic/symbols/types";

import { type Expr, writtenName } from "../../../syntax/facts";
import { parsed } from "../../../semantic/classpath/classes";
import type { SourceFile } from "../../../project/workspace";
import { Api } from "../../../semantic/apis/api";
import { callsNamedLike, callsTo } from "../../../semantic/apis/calls";
import { SPARK } from "../../../semantic/apis/spark";
import { sparkBuildOf } from "./builtins";
import type { RegistrationGap, SerializationSite } from "./required-registration";
import {
  contentsOf,
  type AccessPath,
  accessPathTo,
  UNKNOWN_PATH,
  recordType,
  targetOf,
  tupleParts,
} from "./access-path";
import {
  KEEPS_PARTITIONER,
  type Operation,
  OPERATIONS,
  type Part,
  PARTITIONS,
  SERIALIZING_OPERATIONS,
  STREAM_CACHES,
} from "./operations";
import { type RuntimeClasses, rangeClasses, ROW_TYPE, wrappedArray } from "./runtime-classes";
import { fileListingClasses, serializedGraphClasses } from "./own-classes";
import { trace } from "./trace";

/** A serialization site, with what it takes to find its classes. */
export interface TracedSite {
  readonly serialization: SerializationSite;
  readonly accessPath: AccessPath;
  /** Returns the classes in which Spark packs the values of a type. */
  readonly packing?: (type: Type) => RuntimeClasses;
}

/** One type that a call serializes. */
interface Payload
  extends
    Omit<TracedSite, "serialization">,
    Partial<Pick<SerializationSite, "serializer" | "value">> {
  readonly type: Type;
  readonly isAvoidable?: () => boolean | undefined;
}

/** A type that a call serializes, as it is written there. */
export interface WrittenSite extends Pick<
  SerializationSite,
  "file" | "at" | "type" | "serializer"
> {
  /** Follows the type and the data to the callers, which may take much of the project. */
  readonly trace: () => TracedSite[];
}

interface SerializingCall {
  readonly file: SourceFile;
  readonly typed: TypedFile;
  readonly call: Call;
}

const CACHED_BATCH: RuntimeClasses = {
  sure: ["execution.columnar.DefaultCachedBatch", "catalyst.expressions.GenericInternalRow"].map(
    (name) => `org.apache.spark.sql.${name}`,
  ),
  maybe: ["org.apache.spark.unsafe.types.UTF8String", "org.apache.spark.sql.types.Decimal"],
};
/** Only Spark has methods of these names, so a call on an unknown receiver leaves a gap. */
const UNMISTAKABLE = new Api(SERIALIZING_OPERATIONS.owners, [
  ...wordSet("reduceByKey aggregateByKey combineByKey foldByKey sortByKey subtractByKey"),
  ...wordSet("collectAsMap parallelize"),
]);
const MAX_HELPER_DEPTH = 4;

/** Each API that serializes, with the function that tells what one of its calls serializes. */
const PAYLOADS: readonly (readonly [Api, (site: SerializingCall) => Payload[]])[] = [
  [SERIALIZING_OPERATIONS, (site) => [...recordPayloads(site), ...zeroOf(site)]],
  [SPARK.broadcast, broadcastPayloads],
  [SPARK.parallelize, parallelizedPayloads],
  [SPARK.persistDataset, cachedBatchPayloads],
  [SPARK.binaryEncoder, encodedPayloads],
  [SPARK.readFiles, listingPayloads],
  [SPARK.newGraph, graphPayloads],
];

/** Returns the sites in the order of the source. */
export function findSitesIn(file: SourceFile): WrittenSite[] {
  return PAYLOADS.flatMap(([api, payloadsAt]) =>
    callsTo(file, api).flatMap((call) => sitesOfCall(file, call, payloadsAt)),
  ).sort((a, b) => a.at.start - b.at.start);
}

/** Returns the calls that serialize something, on a receiver that is not known. */
export function unknownSitesIn(file: SourceFile): RegistrationGap[] {
  return callsNamedLike(file, UNMISTAKABLE).flatMap(({ name, receiver, expr, method }) =>
    receiver.kind === "unknown" && expr.kind === "call" && !method?.owner.source
      ? {
          at: locate(file.path, expr.nameSpan),
          reason: `the type that ${name} serializes is not known`,
        }
      : [],
  );
}

function sitesOfCall(
  file: SourceFile,
  call: Call,
  payloadsAt: (site: SerializingCall) => Payload[],
): WrittenSite[] {
  if (call.expr.kind !== "call" || call.method?.owner.source) return [];
  const at = locate(file.path, call.expr.nameSpan);
  const payloads = payloadsAt({ file, typed: typedFileOf(parsed(file)), call });
  return payloads.map(
    ({ type: written, serializer = "configured", isAvoidable, value, ...rest }) => {
      const traced = (): TracedSite[] => {
        const avoidable = isAvoidable?.();
        return instancesOf(file, written, call.place).map((type) => ({
          ...rest,
          serialization: {
            file,
            at,
            operation: call.name,
            call,
            type,
            value,
            serializer,
            avoidable,
          },
        }));
      };
      return { file, at, type: written, serializer, trace: traced };
    },
  );
}

/** Returns a type as each caller of the generic method around it instantiates it. */
function instancesOf(file: SourceFile, type: Type, { member }: Place, depth = 0): Type[] {
  const isGeneric =
    member.kind === "method" && partsOf(type).some((part) => part.kind === "variable");
  if (!isGeneric || depth >= MAX_HELPER_DEPTH) return [type];
  const { calls, open } = callersOf(file.workspace, member);
  const told = calls.flatMap(({ call }) =>
    instancesOf(file, substitute(type, call.bindings), call.place, depth + 1),
  );
  return [
    ...new Map(
      [...told, ...(open ? [type] : [])].map((each) => [show(each, String), each]),
    ).values(),
  ];
}

/** A serialized Dataset is stored as batches of columns, whatever its element type is. */
function cachedBatchPayloads({ typed, call }: SerializingCall): Payload[] {
  if (!isSerialized(typed, call.expr.args[0])) return [];
  const type = namedType(typed.unit.classPath, "java.lang.String");
  return [{ type, accessPath: UNKNOWN_PATH, packing: () => CACHED_BATCH }];
}

/** Returns classes that Spark sends for its own ends, and not for the job's data. */
function ownPayload(classes: RuntimeClasses): Payload {
  const type: Type = { kind: "primitive", name: "long" };
  return { type, accessPath: UNKNOWN_PATH, packing: () => classes };
}

function listingPayloads({ file, typed, call }: SerializingCall): Payload[] {
  const classes = fileListingClasses(file, typed, call);
  return classes ? [ownPayload(classes)] : [];
}

/** A graph goes through the serializer with its attributes where a storage level says so. */
function graphPayloads({ typed, call: { expr, result } }: SerializingCall): Payload[] {
  const [edgeLevel] = expr.args.filter(
    (arg, i) =>
      isClass(typed.typeOf(arg), "org.apache.spark.storage.StorageLevel") &&
      expr.argNames?.[i] !== "vertexStorageLevel",
  );
  if (!isSerialized(typed, edgeLevel) || result.kind !== "class") return [];
  const attributes = result.args.map((type): Payload => ({
    type,
    accessPath: UNKNOWN_PATH,
    isAvoidable: () => true,
    packing: (of) => ({ array: { of, sure: false }, tag: { of, sure: false } }),
  }));
  return [ownPayload(serializedGraphClasses(result.args)), ...attributes];
}

function encodedPayloads({ typed, call }: SerializingCall): Payload[] {
  const { name, expr } = call;
  const type =
    classArgument(typed, expr.args[0]) ??
    asSuper(call.result, "org.apache.spark.sql.Encoder")?.args[0] ??
    UNKNOWN;
  return [{ type, accessPath: UNKNOWN_PATH, serializer: name === "kryo" ? "kryo" : "java" }];
}

/** The zero of a fold travels inside the task. A collection is left out, since it starts empty. */
function zeroOf({ typed, call }: SerializingCall): Payload[] {
  const [expr] = /^(?:fold|aggregate|treeAggregate)$/.test(call.name) ? call.expr.args : [];
  const type = typed.typeOf(expr);
  return expr && type.kind === "class" && !contentsOf(type)
    ? [{ type, accessPath: UNKNOWN_PATH, serializer: "java", value: { typed, expr } }]
    : [];
}

function broadcastPayloads({ typed, call }: SerializingCall): Payload[] {
  return call.expr.args.slice(0, 1).map((expr) => ({
    type: typed.typeOf(expr),
    accessPath: accessPathTo(typed, expr, []),
    value: { typed, expr },
  }));
}

function parallelizedPayloads({ file, typed, call }: SerializingCall): Payload[] {
  const [expr] = call.expr.args;
  if (!expr) return [];
  const given = typed.typeOf(expr);
  const inferred = recordType(call.result) ?? UNKNOWN;
  const type = isKnown(inferred) ? inferred : (contentsOf(given)?.[0]?.type ?? inferred);
  const accessPath = accessPathTo(typed, expr, ["item"]);
  if (!isSubtype(call.receiver, "org.apache.spark.SparkContext"))
    return [
      {
        type,
        accessPath,
        packing: () => ({ maybe: wrappedArray(UNKNOWN, sparkBuildOf(file)).sure }),
      },
    ];
  // Spark slices a range into ranges, and anything else into arrays.
  const range = rangeClasses(given);
  return [
    {
      type,
      accessPath,
      packing: (each) => (range ? { sure: range } : wrappedArray(each, sparkBuildOf(file))),
    },
  ];
}

/**
 * Tells whether a storage level keeps or copies the records as bytes from the start. Returns
 * undefined for an unknown level.
 */
function isSerialized(typed: TypedFile, level: Expr | undefined): boolean | undefined {
  if (!level) return false;
  const { typed: home, expr } = originOf(typed, level);
  const name = writtenName(expr) ?? "";
  const text =
    name === "fromString" && expr.kind === "call" ? constantText(home, expr.args[0]) : name;
  if (!text || !/^(?:NONE|OFF_HEAP|DISK_ONLY|MEMORY_(?:ONLY|AND_DISK))/.test(text))
    return undefined;
  return /_SER|DISK_ONLY|OFF_HEAP|_\d$/.test(text);
}

/** Tells whether an operation serializes with these arguments, or undefined if it may. */
function serializes({ typed, call }: SerializingCall): boolean | undefined {
  const { name, expr, receiver } = call;
  const isStream = SPARK.stream.owns(receiver);
  if (isStream && STREAM_CACHES.has(name) && (name !== "persist" || expr.args.length === 0))
    return true;

  if (name === "persist") return isSerialized(typed, expr.args[0]);
  if (name === "collect") return expr.args.length === 0;
  if (name !== "coalesce") return OPERATIONS.has(name);
  const shuffle = argumentOf(call, 1, "shuffle");
  const text = shuffle ? constantText(typed, shuffle) : "false";
  return text === undefined ? undefined : text === "true";
}

function recordPayloads(site: SerializingCall): Payload[] {
  const { call } = site;
  const certainty = serializes(site);
  if (certainty === false) return [];
  const operation: Operation = OPERATIONS.get(call.name) ?? { parts: ["record"] };
  const serializer = call.name.startsWith("saveAsObject") ? "java" : "configured";
  const hasClassTags = !symbolOf(call.receiver)?.name.includes(".api.java.");
  const payloads = operation.parts.flatMap((part) =>
    partsAt(site, part).map(({ type, accessPath, rdd }): Payload => {
      // A Java RDD of rows may be a DataFrame's, with its class tag.
      const inArray = operation.array === part && (hasClassTags || isClass(type, ROW_TYPE));
      return {
        type,
        accessPath,
        serializer,
        isAvoidable: () => !certainty || (operation.keyed && mayBePartitioned(site, rdd)),
        packing: (of) => (inArray ? { array: { of, sure: hasClassTags } } : {}),
      };
    }),
  );
  return operation.helpers ? [...payloads, ownPayload({ sure: operation.helpers })] : payloads;
}

function partsAt(
  { typed, call }: SerializingCall,
  part: Part,
): { type: Type; accessPath: AccessPath; rdd: Expr | undefined }[] {
  const target = targetOf(call);
  if (part === "result")
    return [{ type: call.result, accessPath: accessPathTo(typed, call.expr, []), rdd: target }];
  if (part === "sortKey") {
    const [keyFunction] = call.expr.args;
    return [
      {
        type: (keyFunction && typed.functions.get(keyFunction)?.result) ?? UNKNOWN,
        accessPath: UNKNOWN_PATH,
        rdd: target,
      },
    ];
  }
  const others = call.expr.args.filter(
    (arg, i) => recordType(typed.typeOf(arg)) ?? (i === 0 && typed.typeOf(arg).kind === "unknown"),
  );
  const holders = part.startsWith("other") ? others : [part.startsWith("new") ? call.expr : target];
  const position = /key$/i.test(part) ? 0 : /value$/i.test(part) ? 1 : undefined;
  return holders.map((holder) => {
    const record = recordType(holder === target ? call.receiver : typed.typeOf(holder)) ?? UNKNOWN;
    return {
      type: position === undefined ? record : (tupleParts(record)?.[position] ?? UNKNOWN),
      accessPath: accessPathTo(
        typed,
        holder,
        position === undefined ? ["item"] : ["item", position],
      ),
      rdd: holder === call.expr ? target : holder,
    };
  });
}

function mayBePartitioned({ file, typed }: SerializingCall, rdd: Expr | undefined): boolean {
  const accessPaths = [accessPathTo(typed, rdd, [])];
  const seen = new Set<Expr>();
  for (const accessPath of accessPaths) {
    for (const origin of trace(file.workspace, accessPath).origins) {
      const call = origin.typed.calls.get(origin.expr);
      if (!call || seen.has(origin.expr)) continue;
      seen.add(origin.expr);
      const preserves = call.name.startsWith("mapPartitions") && call.expr.args.length > 1;
      if (PARTITIONS.test(call.name) && recordType(call.receiver)) return true;
      if (preserves || KEEPS_PARTITIONER.has(call.name))
        accessPaths.push(accessPathTo(origin.typed, targetOf(call), []));
    }
  }
  return false;
}
