import { engineVersion } from "../../project/engines";
import { platformsOf } from "../../project/platforms";
import type { SourceFile } from "../../project/workspace";
import type { Catalog } from "../catalog";
import type { Schema } from "../schema";
import { type SparkCatalog, sparkCatalog } from "./catalog";
import { onPlatform } from "./platform-catalog";
import { hasReference } from "./values";

/** Returns the keys of Apache Spark in a file's version, without those of a platform. */
export function sparkCatalogFor(file: SourceFile): SparkCatalog {
  return sparkCatalog(file.workspace.toolkit, engineVersion(file, "spark").version);
}

export const sparkSchema: Schema = {
  engine: "spark",
  catalogFor: (file) =>
    [...new Set(platformsOf(file))].reduce<Catalog>(
      (catalog, platform) => onPlatform(catalog, platform),
      sparkCatalogFor(file),
    ),
  forwards: { prefix: "spark.hadoop.", to: "hadoop" },
  noteTopics: [
    "adaptive",
    "dynamic-allocation",
    "kubernetes",
    "memory",
    "scheduling",
    "serialization",
    "shuffle",
    "sql",
    "streaming",
  ],
  hasReference,
};
