// The classes that Spark itself sends through Kryo, and does not register.
import { atLeast } from "../../../base/version";
import { engineVersion } from "../../../project/engines";
import { stringLiteralsIn } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { constantText } from "../../../semantic/constants";
import type { Type } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { capitalized, type RuntimeClasses, SPARK } from "./runtime-classes";

/** The default of `spark.sql.sources.parallelPartitionDiscovery.threshold`. */
const MAX_PATHS_ON_DRIVER = 32;

const inHadoop = (name: string): string => `org.apache.hadoop.fs.${name}`;

const FILE_LISTING = [
  ...["Path", "FileStatus", "BlockLocation", "StorageType"]
    .map(inHadoop)
    .flatMap((name) => [name, `[L${name};`]),
  ...["LocatedFileStatus", "permission.FsAction", "permission.FsPermission"].map(inHadoop),
  "java.util.Collections$EmptySet",
];

/** The start of a partition's folder, such as `"day=` or `/day=`. */
const PARTITION_FOLDER = /(?:^\w?"|\/)\w+=(?:[$*%]|"$|[\w-]+(?:\/|"$))/;

/**
 * Returns what Spark sends to list the input of a read in tasks, which it does for many folders or
 * files. Only the data tells how many there are, so the classes count only where the code shows a
 * glob, a partitioned table or a long list of paths.
 */
export function fileListingClasses(
  file: SourceFile,
  typed: TypedFile,
  { expr: { args } }: Call,
): RuntimeClasses | undefined {
  if (!atLeast(engineVersion(file, "spark").version, "3.5") || args.length === 0) return undefined;
  const paths = args.map((arg) => constantText(typed, arg));
  const isSingleFile = (path: string | undefined): boolean => /^[^*?{]*\.\w+$/.test(path ?? "");
  if (paths.length <= MAX_PATHS_ON_DRIVER && paths.every(isSingleFile)) return undefined;
  const mayBeMany =
    paths.length > MAX_PATHS_ON_DRIVER ||
    paths.some((path) => path?.includes("*")) ||
    stringLiteralsIn(file).some((literal) => PARTITION_FOLDER.test(literal));
  return mayBeMany ? { maybe: FILE_LISTING, likely: true } : undefined;
}

function manifestOf(name: string): string {
  return `scala.reflect.ManifestFactory$${capitalized(name)}Manifest`;
}

/** Returns what GraphX writes to keep a graph serialized, given the types of its attributes. */
export function serializedGraphClasses(attributes: readonly Type[]): RuntimeClasses {
  const tags = attributes.map((type) =>
    type.kind === "primitive" ? manifestOf(type.name) : "scala.reflect.ClassTag$GenericClassTag",
  );
  return {
    sure: [
      `${SPARK}.graphx.impl.EdgePartition`,
      `${SPARK}.graphx.util.collection.GraphXPrimitiveKeyOpenHashMap$mcJI$sp`,
      `${SPARK}.util.collection.OpenHashSet$LongHasher`,
      manifestOf("long"),
      manifestOf("int"),
    ],
    maybe: [
      ...tags,
      `${SPARK}.util.collection.OpenHashSet`,
      `${SPARK}.graphx.impl.ShippableVertexPartition`,
      `${SPARK}.graphx.impl.RoutingTablePartition`,
      `${SPARK}.graphx.impl.VertexAttributeBlock`,
      `${SPARK}.graphx.Edge`,
    ],
  };
}
