// The classes that a part of Spark sends together and does not register. A run stops at the first,
// so a log never shows the rest.
import { words } from "../../../base/text";

const FILE_SYSTEM = "org.apache.hadoop.fs.";

/** What a parallel listing of files sends. */
const LISTING = [
  "java.util.Collections$EmptySet",
  ...words(`BlockLocation BlockLocation[] FileStatus FileStatus[] LocatedFileStatus Path Path[]
    StorageType StorageType[] permission.FsAction permission.FsPermission`).map(
    (name) => FILE_SYSTEM + name,
  ),
];

/** What a serialized graph holds beyond the classes of `GraphXUtils.registerKryoClasses`. */
const GRAPH = [
  "scala.reflect.ManifestFactory$IntManifest",
  "scala.reflect.ManifestFactory$LongManifest",
  "org.apache.spark.graphx.util.collection.GraphXPrimitiveKeyOpenHashMap$mcJI$sp",
  "org.apache.spark.util.collection.OpenHashSet$LongHasher",
];

/** The names are as Kryo prints them. */
export function companionsOf(printed: string, usesGraphX: boolean): readonly string[] {
  if (printed.startsWith(FILE_SYSTEM) && LISTING.includes(printed)) return LISTING;
  return usesGraphX && GRAPH.includes(printed) ? GRAPH : [];
}
