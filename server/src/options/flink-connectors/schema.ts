import { memoBy } from "../../base/memo";
import type { SourceFile } from "../../project/workspace";
import type { Schema } from "../schema";
import { TableCatalog } from "./catalog";
import { parseTableVariant } from "./variant";

/** Returns the catalog for the part of a schema id that follows the schema's name. */
export const tableCatalogFor = memoBy(
  (file: SourceFile, variant: string) => new TableCatalog(file, parseTableVariant(variant)),
);

export const flinkTableSchema: Schema = {
  catalogFor: tableCatalogFor,
  noteTopics: ["options"],
  isWriteOnly: true,
};
