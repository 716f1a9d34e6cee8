import { locate, type Location } from "../../../base/text";
import type { UnmappedType, TypeSite } from "../../../engines/flink/table/extractor";
import type { UserFunction } from "../../../engines/flink/table/functions";
import { dataTypeHintOn } from "../../../engines/flink/table/hints";
import { extractsTypes, functionTypesOf } from "../../../engines/flink/table/signatures";
import { classLocation, fieldLocation } from "../../../engines/flink/types/fallbacks";
import { addTypeHint } from "../../../fixes/flink/add-type-hint";
import { show } from "../../../semantic/symbols/types";
import type { Rule } from "../../rule";
import { exampleFunction, reportsOnFunctions } from "./each-function";

const EVAL = `public java.math.BigDecimal eval(Long cents) {
        return java.math.BigDecimal.valueOf(cents, 2);
    }`;

export const noSqlType: Rule = {
  id: "flink/no-sql-type",
  severity: "error",
  failures: [
    /Could not extract a valid type inference for function class '([^']+)'/,
    /Cannot extract a data type from |need fixed precision and scale|needs generic parameters for/,
    /ValidationException: (?:Field '\w+' of class|Class|Cyclic reference detected for class) '/,
    /Unresolved type variable '\w+'\. A data type cannot be extracted/,
    /Could not infer an output type for the given arguments/,
    /Mismatch of (?:function's argument|expected output) data type/,
    /TableException: (?:Type is not supported|Unsupported data type): /,
  ],
  docs: {
    summary:
      "A result, a parameter or an accumulator of a Table API function has a class that Flink finds no SQL type for.",
    why: `Flink derives a function's SQL types from its class when a query first calls it, and throws a \`ValidationException\` if it cannot. One such overload fails every call.

This is not the verdict of the DataStream API, and nothing falls back to Kryo. \`BigDecimal\`, enums, \`Set\`, \`Object\` and \`Row\` fail without a hint, while \`List\` and \`Map\` pass.`,
    example: {
      file: "Price.java",
      flink: "1.20",
      bad: exampleFunction(EVAL),
      good: exampleFunction(`@DataTypeHint("DECIMAL(12, 2)")\n    ${EVAL}`),
    },
    fixes: `Adds a \`@DataTypeHint\`: \`DECIMAL(38, 18)\` for a \`BigDecimal\`, \`TIME(0)\` for a \`LocalTime\`, and any type for an \`Object\` parameter. These are unsafe, since they guess. The editor also offers \`RAW\` for a field.`,
    limits: `Silent for a function with its own \`getTypeInference\`, for one that only \`registerFunction\` is given, and for the classes of most libraries. It is a warning where the project is not seen to register the function.`,
  },
  check: (workspace) =>
    reportsOnFunctions(workspace, (each) => {
      const types = extractsTypes(each) ? functionTypesOf(workspace, each.symbol) : undefined;
      return (types?.refused ?? []).flatMap((refused) => {
        const at = locationOf(refused.site);
        if (!at) return [];
        const report = {
          at,
          message: describe(refused, each),
          fixes: () => addTypeHint(refused, each.symbol),
        };
        // The planner sees only the overload that is called.
        const mayBeAvoided = refused.failsInPlanner && types?.signatures.length !== 1;
        return mayBeAvoided ? { ...report, severity: "warning" } : report;
      });
    }),
};

function locationOf(site: TypeSite): Location | undefined {
  if (site.kind === "field") return fieldLocation(site.field);
  if (site.kind !== "result" && site.kind !== "parameter") return classLocation(site.owner);
  const { owner, declaration } = site.method;
  const named = site.kind === "result" ? declaration : declaration?.params[site.index];
  return owner.source && named && locate(owner.source.unit.path, named.nameSpan);
}

function subjectOf(site: TypeSite, name: string): string {
  switch (site.kind) {
    case "field":
      return `${site.field.owner.simpleName}.${site.field.name}, which ${name} uses`;
    case "parameter":
      return `the parameter ${site.method.stub?.params[site.index]?.name ?? ""} of ${name}.${site.method.name}`;
    case "result":
      return `the result of ${name}.${site.method.name}`;
    case "output":
      return `the result of ${name}`;
    case "accumulator":
      return `the accumulator of ${name}`;
  }
}

function describe({ site, type, reason }: UnmappedType, { symbol }: UserFunction): string {
  const isHintMisplaced =
    site.kind === "result" && dataTypeHintOn(symbol, symbol.source?.declaration.annotations);
  const note = isHintMisplaced
    ? ". A @DataTypeHint on the class does nothing for a ScalarFunction"
    : "";
  return `Flink has no SQL type for ${subjectOf(site, symbol.simpleName.replace(/\$$/, "") || "the function")}: ${show(type)} ${reason}${note}`;
}
