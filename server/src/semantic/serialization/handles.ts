// Handles to things outside the heap, loggers and Hadoop's Writables. Their classes are not final,
// and still no library makes a serializable one.
import { ancestryOf } from "../symbols/hierarchy";
import { type ClassSymbol, is } from "../symbols/symbols";
import { type ClassType, isClass } from "../symbols/types";
import { parsed, subclassesOf } from "../classpath/classes";
import { extendersOf } from "../../project/outline";
import type { Workspace } from "../../project/workspace";
import type { Value } from "../values";

const HANDLES = new RegExp(
  `^(?:${[
    "java.sql.(?:Connection|(?:Prepared|Callable)?Statement|ResultSet)",
    "java.io.\\w*(?:Stream|Reader|Writer)",
    "java.net.(?:Socket|http.HttpClient)",
    "java.lang.Thread",
    "java.security.MessageDigest",
    "java.nio.(?:file.Path|charset.Charset)",
    "java.util.(?:Timer|Scanner|concurrent.(?:Scheduled)?ExecutorService)",
    "org.apache.spark.(?:SparkContext|api.java.JavaSparkContext|streaming.StreamingContext|streaming.api.java.JavaStreamingContext)",
    "org.apache.log4j.(?:Logger|Category)",
    "java.util.logging.Logger",
    "org.apache.hadoop.(?:io.(?:Text|\\w+Writable)|mapred.JobConf|hbase.io.ImmutableBytesWritable)",
    "org.apache.hadoop.(?:conf.Configuration|fs.FileSystem)",
    "org.apache.flink.streaming.api.(?:environment.StreamExecutionEnvironment|datastream.\\w+)",
  ]
    .join("|")
    .replaceAll(".", "\\.")})$`,
);

/** By simple name, the library classes through which a project's class may extend a handle. */
const LIBRARY_SUBTYPES = new Map([
  [
    "Configuration",
    ["JobConf", "HdfsConfiguration", "YarnConfiguration", "HBaseConfiguration", "HiveConf"],
  ],
  [
    "FileSystem",
    ["FilterFileSystem", "LocalFileSystem", "RawLocalFileSystem", "DistributedFileSystem"],
  ],
  [
    "ExecutorService",
    [
      "AbstractExecutorService",
      "ScheduledExecutorService",
      "ThreadPoolExecutor",
      "ScheduledThreadPoolExecutor",
      "ForkJoinPool",
    ],
  ],
  ["ScheduledExecutorService", ["ScheduledThreadPoolExecutor"]],
  ["Statement", ["PreparedStatement", "CallableStatement"]],
  ["PreparedStatement", ["CallableStatement"]],
  [
    "InputStream",
    [
      "FilterInputStream",
      "BufferedInputStream",
      "ByteArrayInputStream",
      "DataInputStream",
      "FileInputStream",
    ],
  ],
  [
    "OutputStream",
    [
      "FilterOutputStream",
      "BufferedOutputStream",
      "ByteArrayOutputStream",
      "DataOutputStream",
      "FileOutputStream",
      "PrintStream",
    ],
  ],
  ["Reader", ["FilterReader", "BufferedReader", "InputStreamReader", "StringReader"]],
  [
    "Writer",
    ["FilterWriter", "BufferedWriter", "OutputStreamWriter", "StringWriter", "PrintWriter"],
  ],
]);

export function isHandle({ name }: ClassType): boolean {
  return HANDLES.test(name);
}

/**
 * Whether a library hands the value out itself, as `Executors.newCachedThreadPool()` and
 * `System.out` do.
 */
export function comesFromLibrary(type: ClassType, { typed, expr }: Value): boolean {
  const holder = typed.references.get(expr);
  const member = holder?.kind === "field" ? holder : typed.calls.get(expr)?.method;
  if (!member || member.owner.source || member.owner.jar || !is(member, "static")) return false;
  return isClass(member.kind === "field" ? member.type : member.result, type.name);
}

/** The project's classes that extend or implement a handle, at any depth. */
export function projectSubtypesOf(workspace: Workspace, { name }: ClassType): ClassSymbol[] {
  const simpleName = simpleNameOf(name);
  const between = LIBRARY_SUBTYPES.get(simpleName) ?? [];
  const extendsHandle = (symbol: ClassSymbol): boolean =>
    [...ancestryOf(symbol).types].some(
      ([parent, { symbol: known }]) =>
        parent === name || (!known && [simpleName, ...between].includes(simpleNameOf(parent))),
    );
  const files = new Set([simpleName, ...between].flatMap((each) => extendersOf(workspace, each)));
  return [...files]
    .flatMap((file) => parsed(file).classes.filter(extendsHandle))
    .flatMap((symbol) => [symbol, ...subclassesOf(workspace, symbol)]);
}

function simpleNameOf(className: string): string {
  return className.slice(className.lastIndexOf(".") + 1);
}
