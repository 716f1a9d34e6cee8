// The methods of Spark's Java and Scala API that parse a string as a type or a schema.
import { Api, type ApiTable } from "./api";

function inSql(...names: string[]): string[] {
  return names.map((name) => `org.apache.spark.sql.${name}`);
}

export const SPARK_TYPE_STRINGS = {
  cast: new Api(inSql("Column", "ColumnName"), ["cast", "try_cast"]),
  schema: new Api(inSql("DataFrameReader", "streaming.DataStreamReader"), ["schema"]),
  fromDdl: new Api(
    inSql("types.StructType", "types.StructType$", "types.DataType", "types.DataType$"),
    ["fromDDL"],
    "static",
  ),
  addField: new Api(inSql("types.StructType"), ["add"], "static"),
} satisfies ApiTable;
