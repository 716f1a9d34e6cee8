import { engineVersion } from "../project/engines";
import { hadoopVersion } from "../project/hadoop-version";
import { platformsOf } from "../project/platforms";
import type { SourceFile } from "../project/workspace";
import type { Catalog } from "./catalog";
import { flinkCatalog } from "./flink/catalog";
import { hadoopCatalog } from "./hadoop/catalog";
import type { SchemaId } from "./setting";
import { sparkCatalog } from "./spark/catalog";
import { onPlatform } from "./spark/platform-catalog";

/** The catalog that a file is judged by. */
export function catalogFor(file: SourceFile, schema: SchemaId): Catalog {
  const { toolkit } = file.workspace;
  if (schema === "hadoop") return hadoopCatalog(toolkit, hadoopVersion(file));
  const { version } = engineVersion(file, schema);
  if (schema === "flink") return flinkCatalog(toolkit, version);
  const apache: Catalog = sparkCatalog(toolkit, version);
  return [...new Set(platformsOf(file))].reduce(
    (catalog, platform) => onPlatform(catalog, platform),
    apache,
  );
}
