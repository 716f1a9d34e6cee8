// The values that pickle refuses, as far as one expression shows it.
import { constantOf } from "../../../semantic/constants";
import type { Type } from "../../../semantic/symbols/types";
import { dottedNameOf } from "../../../semantic/typing/python/dotted-names";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf, originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { callsColumnFunction } from "./code";

export interface Unpicklable {
  /** A `driver` object is Spark's own, and a `resource` can be made anew in a worker. */
  readonly kind: "driver" | "data" | "logger" | "resource";
  /** With its article. */
  readonly noun: string;
}

const JVM_OBJECT: Unpicklable = { kind: "driver", noun: "an object of the driver's JVM" };

const CLASSES = new Map<string, Unpicklable>([
  [PYTHON_CLASSES.SparkSession, { kind: "driver", noun: "the SparkSession" }],
  [PYTHON_CLASSES.SparkContext, { kind: "driver", noun: "the SparkContext" }],
  [PYTHON_CLASSES.SQLContext, { kind: "driver", noun: "the SQLContext" }],
  [PYTHON_CLASSES.StreamingContext, { kind: "driver", noun: "the StreamingContext" }],
  [PYTHON_CLASSES.RuntimeConfig, { kind: "driver", noun: "the session's configuration" }],
  [PYTHON_CLASSES.DataFrameReader, { kind: "driver", noun: "a DataFrameReader" }],
  [PYTHON_CLASSES.JavaSparkContext, JVM_OBJECT],
  [PYTHON_CLASSES.HadoopConfiguration, JVM_OBJECT],
  [PYTHON_CLASSES.DataFrame, { kind: "data", noun: "a DataFrame" }],
  [PYTHON_CLASSES.GroupedData, { kind: "data", noun: "a grouped DataFrame" }],
  [PYTHON_CLASSES.RDD, { kind: "data", noun: "an RDD" }],
]);

const MAKERS = new Map(
  Object.entries({
    "a lock": `threading.Lock threading.RLock threading.Condition threading.Event
      threading.Semaphore threading.BoundedSemaphore multiprocessing.Lock`,
    "a thread-local object": "threading.local",
    "a queue": "queue.Queue queue.LifoQueue queue.PriorityQueue queue.SimpleQueue",
    "a thread pool": "concurrent.futures.ThreadPoolExecutor",
    "a socket": "socket.socket socket.create_connection",
    "an SSL context": "ssl.create_default_context",
    "a database connection": `sqlite3.connect psycopg2.connect pymysql.connect pyodbc.connect
      sqlalchemy.create_engine`,
    "a client with connections": `boto3.client boto3.resource redis.Redis redis.StrictRedis
      pymongo.MongoClient`,
  }).flatMap(([noun, names]) => names.split(/\s+/).map((name) => [name, noun] as const)),
);

/** A chain through variables is followed no further than this. */
const MAX_LINKS = 20;

export function unpicklableType(type: Type): Unpicklable | undefined {
  return type.kind === "class" ? CLASSES.get(type.name) : undefined;
}

/** Tells whether a chain of attributes starts at the gateway to the JVM. */
function isInJvm(typed: TypedFile, expr: Expr | undefined, links = 0): boolean {
  const origin = expr && links < MAX_LINKS ? originOf(typed, expr) : undefined;
  if (origin?.expr.kind !== "select") return false;
  return origin.expr.name === "_jvm" || isInJvm(origin.typed, origin.expr.target, links + 1);
}

/** cloudpickle sends the content of a text file that can be read, and refuses any other file. */
function isRefusedFile(typed: TypedFile, expr: Expr): boolean {
  const call = typed.calls.get(expr);
  const mode = constantOf(typed, call && argumentOf(call, 1, "mode"));
  return typeof mode === "string" && /b|^[wax]t?$/.test(mode);
}

function resourceMadeBy(typed: TypedFile, expr: Expr<"call">): string | undefined {
  const name = dottedNameOf(typed, expr) ?? "";
  if (name === "builtins.open") return isRefusedFile(typed, expr) ? "an open file" : undefined;
  const owner = expr.name === "cursor" && expr.target ? originOf(typed, expr.target) : undefined;
  if (owner?.expr.kind !== "call") return MAKERS.get(name);
  return MAKERS.has(dottedNameOf(owner.typed, owner.expr) ?? "") ? "a database cursor" : undefined;
}

/** Returns what a call or an attribute gives, if that is known not to pickle. */
export function unpicklableResult(typed: TypedFile, expr: Expr): Unpicklable | undefined {
  // A name in capitals is a constant, which Py4J may turn into a plain value.
  if (expr.kind === "select")
    return /[a-z]/.test(expr.name) && isInJvm(typed, expr) ? JVM_OBJECT : undefined;
  if (expr.kind !== "call") return undefined;
  if (/^get(?:Root)?Logger$/.test(expr.name) && isInJvm(typed, expr.target))
    return { kind: "logger", noun: "a logger of the driver's JVM" };
  if (callsColumnFunction(typed, expr)) return { kind: "driver", noun: "a Column" };
  const noun = resourceMadeBy(typed, expr);
  return noun === undefined ? undefined : { kind: "resource", noun };
}
