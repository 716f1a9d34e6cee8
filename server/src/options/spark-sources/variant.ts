// What a group of data source options is for, and how a schema id spells that.
import type { SchemaId } from "../setting";

/** A `table` is declared in SQL, and may be read and written in every way. */
export type Use = "read" | "write" | "readStream" | "writeStream" | "table";

export interface SourceVariant {
  /**
   * One of `FORMATS`, or `foreach` for that sink, or `default` where none is named. It is `other`
   * for any other format, and for one that is not known.
   */
  readonly format: string;
  readonly use: Use;
  /**
   * - `options`: only the format gets them;
   * - `open`: something else may read them too, as with a table's properties;
   * - `keywords`: the arguments of a PySpark method such as `csv`, which has a fixed list of them;
   * - `modes`: the arguments of `mode` and `outputMode`.
   */
  readonly form: "options" | "open" | "keywords" | "modes";
}

export const FILE_FORMATS = ["csv", "json", "parquet", "orc", "text", "xml", "avro"];
const FORMATS = [...FILE_FORMATS, "jdbc", "kafka", "console", "memory", "delta"];
const NAME = "spark-source";

/** Spark takes a format's short name in any case, and also the name of its package. */
export function formatNamed(written: string | undefined): string {
  const name = written?.toLowerCase().replace(/^org\.apache\.spark\.sql\./, "") ?? "";
  if (name === "com.databricks.spark.csv") return "csv";
  return FORMATS.includes(name) ? name : "other";
}

export function sourceSchemaId({ format, use, form }: SourceVariant): SchemaId {
  return `${NAME}:${format}:${use}:${form}`;
}

/** Reads the part of an id that follows the schema's name. */
export function parseVariant(variant: string): SourceVariant {
  const [format = "other", use = "table", form = "open"] = variant.split(":");
  return { format, use: use as Use, form: form as SourceVariant["form"] };
}

export function sourceVariantOf(id: SchemaId): SourceVariant | undefined {
  return id.startsWith(`${NAME}:`) ? parseVariant(id.slice(NAME.length + 1)) : undefined;
}
