import { extractsTypes, functionTypesOf } from "../../../engines/flink/table/signatures";
import { fixBy } from "../../../fixes/fix";
import type { Rule } from "../../rule";
import { exampleFunction, reportsOnFunctions } from "./each-function";

const example = (type: string): string =>
  exampleFunction(`@DataTypeHint("${type}")
    public Long eval(String text) {
        return Long.valueOf(text);
    }`);

export const invalidTypeHint: Rule = {
  id: "flink/invalid-type-hint",
  severity: "error",
  failures: [
    /Could not parse type at position \d+/,
    /User-defined types are not supported yet/,
    /Considering all hints, the method should comply with the signature/,
    /Data type hint does not specify a data type/,
    /Field names must be unique\. Found duplicates/,
    /(?:precision|scale|length) must be between \d+ and/,
    /Could not extract a valid type inference for function class '([^']+)'/,
    /Could not find an implementation method '\w+' in class '([^']+)'/,
    /Logical type '.{0,400}does not support a conversion/,
  ],
  docs: {
    summary: "A `@DataTypeHint` does not parse, or does not fit the class that it stands on.",
    why: `Flink reads a function's hints when a query first calls it, and fails on one that it cannot use. \`LONG\` and \`TEXT\` are no types, and a field named \`timestamp\` or \`day\` needs backticks.

The type must also fit the method: \`INT\` does not fit \`Long\`, nor \`TIMESTAMP(3)\` an \`Instant\`, nor \`ARRAY\` a \`Set\`. In a \`@FunctionHint\`, a type stands only for its default class, unless \`bridgedTo\` names another.`,
    example: { file: "Price.java", flink: "1.20", bad: example("LONG"), good: example("BIGINT") },
    fixes:
      "Puts backticks around a keyword, which is safe. Replaces a type of another language, such as `LONG`, which is unsafe.",
    limits:
      "Intervals, and raw and structured types, are not read. A hint on a field is not matched with the class of the field.",
  },
  check: (workspace) =>
    reportsOnFunctions(workspace, (each) => {
      const types = extractsTypes(each) ? functionTypesOf(workspace, each.symbol) : undefined;
      return (types?.hintErrors ?? []).map(({ at, reason, replacement }) => {
        const isQuoting = replacement?.startsWith("`") ?? false;
        const title = `Write ${replacement ?? ""}${isQuoting ? "" : " (unsafe: another type may be meant)"}`;
        const advice = replacement && !isQuoting ? `. Did you mean ${replacement}?` : "";
        return {
          at,
          message: `Flink refuses this hint: ${reason}${advice}`,
          fixes: () =>
            fixBy(title, isQuoting, replacement ? [{ ...at, text: replacement }] : undefined),
        };
      });
    }),
};
