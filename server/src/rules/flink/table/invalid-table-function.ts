import { locate } from "../../../base/text";
import { invalidPartsOf } from "../../../engines/flink/table/validation";
import { classLocation } from "../../../engines/flink/types/fallbacks";
import type { Rule } from "../../rule";
import { exampleFunction, reportsOnFunctions } from "./each-function";

const example = (helper: string): string =>
  exampleFunction(`public String eval(Long cents) { return ${helper}(cents, "EUR"); }

    private String ${helper}(Long cents, String currency) { return cents + " " + currency; }`);

export const invalidTableFunction: Rule = {
  id: "flink/invalid-table-function",
  severity: "error",
  failures: [
    /Function class '([^']+)' (?:must have a public|is not public|is not a proper|does not implement)/,
    /Method '\w+' of function class '([^']+)' (?:is not public|must not be static)/,
    /Could not find an implementation method '\w+' in class '([^']+)'/,
    /Could not extract a valid type inference for function class '([^']+)'/,
    /Considering all hints, the method should comply with the signature/,
  ],
  docs: {
    summary:
      "The class of a Table API function, or its `eval` or `accumulate`, is not as Flink needs it.",
    why: `Flink finds a function's methods by reflection, so the compiler checks none of this:

- The class is public and not abstract. If it is registered as a class or in SQL, it has a public constructor without parameters.
- It has a method named \`eval\`, or \`accumulate\` in an aggregate function. Every method of that name is public, and so are \`retract\`, \`merge\` and \`emitValue\`.
- The \`eval\` of a \`TableFunction\` returns nothing and is not static, and the function is no Scala \`object\`.
- \`accumulate\` returns nothing, is not static, and takes the accumulator first.`,
    example: { file: "Price.java", flink: "1.20", bad: example("eval"), good: example("format") },
    limits:
      "It does not tell whether a query needs `retract` or `merge`. It is a warning where the project is not seen to register the function.",
  },
  check: (workspace) =>
    reportsOnFunctions(workspace, (each) =>
      invalidPartsOf(each).flatMap(({ method, reason }) => {
        const unit = method?.owner.source?.unit;
        const span = method?.declaration?.nameSpan;
        const at = unit && span ? locate(unit.path, span) : classLocation(each.symbol);
        const name = each.symbol.simpleName.replace(/\$$/, "");
        return at
          ? {
              at,
              message: `Flink refuses ${name ? `the function ${name}` : "this function"}: ${reason}`,
            }
          : [];
      }),
    ),
};
