// The kinds of functions in the Table API, and the methods that Flink finds in each by reflection.
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";

export const FUNCTIONS_PACKAGE = "org.apache.flink.table.functions";

export interface TableFunctionKind {
  /** The simple name of the class to extend. */
  readonly base: string;
  readonly shape: "scalar" | "table" | "aggregate" | "async";
  /** The method whose parameters are those of the SQL function. */
  readonly method: string;
  /** One method of each of these lists must exist too. */
  readonly required?: readonly (readonly string[])[];
  readonly optional?: readonly string[];
}

const AGGREGATE = {
  shape: "aggregate",
  method: "accumulate",
  optional: ["retract", "merge"],
} as const;

export const FUNCTION_KINDS: readonly TableFunctionKind[] = [
  { base: "ScalarFunction", shape: "scalar", method: "eval" },
  { base: "TableFunction", shape: "table", method: "eval" },
  { base: "AggregateFunction", ...AGGREGATE },
  {
    base: "TableAggregateFunction",
    ...AGGREGATE,
    required: [["emitValue", "emitUpdateWithRetract"]],
  },
  { base: "AsyncScalarFunction", shape: "async", method: "eval" },
  { base: "AsyncTableFunction", shape: "async", method: "eval" },
];

/** Returns the kind of a class whose superclasses up to Flink's base class are all the project's. */
export function functionKindOf(symbol: ClassSymbol): TableFunctionKind | undefined {
  const parent = ancestryOf(symbol).classes.find(({ source }) => !source);
  if (!symbol.source) return undefined;
  return FUNCTION_KINDS.find(({ base }) => parent?.name === `${FUNCTIONS_PACKAGE}.${base}`);
}
