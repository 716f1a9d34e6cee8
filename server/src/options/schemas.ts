// The registry of schemas. A new schema takes a module that exports a `Schema`, and a line here.
import type { SourceFile } from "../project/workspace";
import type { Catalog } from "./catalog";
import { flinkCdcSchema } from "./flink-cdc/schema";
import { flinkTableSchema } from "./flink-connectors/schema";
import { flinkSchema } from "./flink/schema";
import { hadoopSchema } from "./hadoop/schema";
import type { Schema } from "./schema";
import type { SchemaId } from "./setting";
import { sparkSourceSchema } from "./spark-sources/schema";
import { sparkSchema } from "./spark/schema";

export const SCHEMAS = {
  flink: flinkSchema,
  "flink-table": flinkTableSchema,
  "flink-cdc": flinkCdcSchema,
  spark: sparkSchema,
  hadoop: hadoopSchema,
  "spark-source": sparkSourceSchema,
};

export type SchemaName = keyof typeof SCHEMAS;

/** Returns a schema's name without its variant. */
export function schemaName(id: SchemaId): SchemaName {
  return id.split(":", 1)[0] as SchemaName;
}

export function schemaById(id: SchemaId): Schema {
  return SCHEMAS[schemaName(id)];
}

/** Returns the catalog that a file's settings of a schema are checked against. */
export function catalogFor(file: SourceFile, id: SchemaId): Catalog {
  return schemaById(id).catalogFor(file, id.slice(schemaName(id).length + 1));
}
