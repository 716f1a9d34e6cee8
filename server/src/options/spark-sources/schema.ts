import { entry } from "../../base/memo";
import { engineVersion } from "../../project/engines";
import { platformsOf } from "../../project/platforms";
import type { SourceFile } from "../../project/workspace";
import type { Schema } from "../schema";
import type { Group } from "../setting";
import { SourceCatalog } from "./catalog";
import { type SourceData, sourceData } from "./data";
import { parseVariant, type SourceVariant, sourceVariantOf } from "./variant";

const catalogs = new WeakMap<SourceData, Map<string, SourceCatalog>>();

function catalogOf(file: SourceFile, variant: SourceVariant): SourceCatalog {
  const data = sourceData(file.workspace.toolkit);
  const { version } = engineVersion(file, "spark");
  const isOnPlatform = platformsOf(file).length > 0;
  const make = (): SourceCatalog => new SourceCatalog(data, variant, version, isOnPlatform);
  const made = catalogs.get(data) ?? new Map<string, SourceCatalog>();
  catalogs.set(data, made);
  return entry(made, JSON.stringify([variant, version, isOnPlatform]), make);
}

/** Returns the catalog of a group, if that holds the options of a data source. */
export function sourceCatalogOf({ file, schema }: Group): SourceCatalog | undefined {
  const variant = sourceVariantOf(schema);
  return variant && catalogOf(file, variant);
}

export const sparkSourceSchema: Schema = {
  catalogFor: (file, variant) => catalogOf(file, parseVariant(variant)),
  noteTopics: ["options"],
  isWriteOnly: true,
};
