// The arguments that PySpark takes for a type, and the types that they denote.
import { memo } from "../../../base/memo";
import type { Version } from "../../../base/version";
import { constantOf } from "../../../semantic/constants";
import { isClass } from "../../../semantic/symbols/types";
import { PYTHON_CLASSES } from "../../../semantic/typing/python/library";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf, originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { type DdlForm, parseDdl } from "../ddl/parse";
import { type SqlField, type SqlType, UNKNOWN_SQL_TYPE } from "../ddl/sql-type";
import { sqlClassOf, sqlFunctionOf } from "./code";
import { isColumn } from "./columns";
import { udfsIn } from "./udfs";

export interface TypeArgument {
  readonly expr: Expr;
  readonly operation: string;
  /**
   * Beside a `DataType`, it takes a string in this form. An `object` takes no string, and a `name`
   * takes the names of a type's JSON form.
   */
  readonly takes: DdlForm | "object" | "name";
}

type Parameter = readonly [position: number, name: string];

const OF_CLASSES = new Map<string, Parameter[]>([
  ["StructField", [[1, "dataType"]]],
  ["ArrayType", [[0, "elementType"]]],
  [
    "MapType",
    [
      [0, "keyType"],
      [1, "valueType"],
    ],
  ],
]);
const CASTS = ["cast", "astype", "try_cast"];
const PARSERS = ["from_json", "from_csv"];
/** These methods take a schema as their second argument, and only Spark has them. */
const WITH_SCHEMA = "createDataFrame mapInPandas mapInArrow applyInPandas applyInArrow".split(" ");
const READS = "load csv json xml".split(" ");

export const TYPE_TAKERS = new NameSet([
  ...[...OF_CLASSES.keys(), ...CASTS, ...PARSERS, ...WITH_SCHEMA],
  ..."schema csv json xml toDF StructType udf pandas_udf arrow_udf".split(" "),
]);

const MAX_NESTING = 20;

function isStruct(start: TypedFile, written: Expr | undefined): boolean {
  let link = written && originOf(start, written).expr;
  while (link?.kind === "call" && link.name === "add") link = link.target;
  return link?.kind === "call" && sqlClassOf(start, link) === "StructType";
}

function argumentsOf(typed: TypedFile, call: Call): TypeArgument[] {
  const { name, receiver, expr, method } = call;
  if (method || expr.kind !== "call") return [];
  const className = sqlClassOf(typed, expr) ?? "";
  const operation = name === "<init>" ? className : name;
  const at = (takes: TypeArgument["takes"], ...[position, keyword]: Parameter): TypeArgument[] => {
    const argument = argumentOf(call, position, keyword);
    return argument ? [{ expr: argument, operation, takes }] : [];
  };
  const ofClass = OF_CLASSES.get(className);
  if (ofClass) return ofClass.flatMap((parameter) => at("object", ...parameter));
  if (CASTS.includes(name)) return isColumn(typed, expr) ? at("type", 0, "dataType") : [];
  if (name === "add") return isStruct(typed, expr.target) ? at("name", 1, "data_type") : [];
  if (PARSERS.includes(sqlFunctionOf(typed, expr) ?? "") || WITH_SCHEMA.includes(name))
    return at("schema", 1, "schema");
  if (name === "toDF" && isClass(receiver, PYTHON_CLASSES.RDD)) return at("schema", 0, "schema");
  const readers = [PYTHON_CLASSES.DataFrameReader, PYTHON_CLASSES.DataStreamReader];
  if (!readers.some((reader) => isClass(receiver, reader))) return [];
  if (name === "schema") return at("schema", 0, "schema");
  const position = name === "load" || name === "xml" ? 2 : 1;
  return READS.includes(name) ? at("schema", position, "schema") : [];
}

export const typeArgumentsIn = memo((typed: TypedFile): TypeArgument[] => [
  ...udfsIn(typed).flatMap(({ maker, returnType }): TypeArgument[] =>
    returnType ? [{ expr: returnType, operation: maker, takes: "schema" }] : [],
  ),
  ...typed.callsAt(0).flatMap((call) => argumentsOf(typed, call)),
]);

/** The classes of the types that need no arguments, with their names in SQL. */
export const ATOMIC_CLASSES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    BooleanType: "boolean",
    ByteType: "tinyint",
    ShortType: "smallint",
    IntegerType: "int",
    LongType: "bigint",
    FloatType: "float",
    DoubleType: "double",
    DecimalType: "decimal",
    StringType: "string",
    BinaryType: "binary",
    DateType: "date",
    TimestampType: "timestamp",
    TimestampNTZType: "timestamp_ntz",
    NullType: "void",
  }),
);

export function sqlTypeOf(
  start: TypedFile,
  written: Expr | undefined,
  version: Version,
  depth = 0,
): SqlType {
  const text = constantOf(start, written);
  if (typeof text === "string") return parseDdl(text, "schema", version).type;
  if (!written || depth > MAX_NESTING) return UNKNOWN_SQL_TYPE;
  const { typed, expr } = originOf(start, written);
  const call = expr.kind === "call" ? typed.calls.get(expr) : undefined;
  if (!call) return UNKNOWN_SQL_TYPE;
  const typeAt = (owner: Call, ...parameter: Parameter): SqlType =>
    sqlTypeOf(typed, argumentOf(owner, ...parameter), version, depth + 1);
  const className = sqlClassOf(typed, expr) ?? "";
  const name = ATOMIC_CLASSES.get(className);
  if (name) return { kind: "atomic", name };
  if (className === "ArrayType") return { kind: "array", element: typeAt(call, 0, "elementType") };
  if (className === "MapType")
    return { kind: "map", key: typeAt(call, 0, "keyType"), value: typeAt(call, 1, "valueType") };
  const list = className === "StructType" ? argumentOf(call, 0, "fields") : undefined;
  // `add` changes a struct in place.
  const holder = start.references.get(written);
  const mayGrow = holder && start.callsOn(holder).some((each) => each.name === "add");
  if (list?.kind !== "array" || mayGrow) return UNKNOWN_SQL_TYPE;
  const fields = list.items.flatMap((item): SqlField[] => {
    const field = sqlClassOf(typed, item) === "StructField" ? typed.calls.get(item) : undefined;
    const label = field && constantOf(typed, argumentOf(field, 0, "name"));
    return field ? [{ name: label?.toString(), type: typeAt(field, 1, "dataType") }] : [];
  });
  return fields.length === list.items.length ? { kind: "struct", fields } : UNKNOWN_SQL_TYPE;
}
