import type { Rule } from "../../rule";
import { invalidTableFunction } from "./invalid-table-function";
import { invalidTypeHint } from "./invalid-type-hint";
import { missingOutputType } from "./missing-output-type";
import { noSqlType } from "./no-sql-type";
import { rawColumn } from "./raw-column";
import { tableFunctionNotSerializable } from "./table-function-not-serializable";

export const TABLE_FUNCTION_RULES: readonly Rule[] = [
  noSqlType,
  invalidTypeHint,
  invalidTableFunction,
  tableFunctionNotSerializable,
  rawColumn,
  missingOutputType,
];
