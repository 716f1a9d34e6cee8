import { locate } from "../../../base/text";
import { type UserFunction, userFunctionsOf } from "../../../engines/flink/table/functions";
import type { Workspace } from "../../../project/workspace";
import { oncePerPlace, type Report } from "../../rule";

/**
 * Collects a rule's reports on all functions, and links each to the places that register its
 * function. Where none is seen, a report is only a warning.
 */
export function reportsOnFunctions(
  workspace: Workspace,
  check: (each: UserFunction) => Report[],
): Report[] {
  const reports = userFunctionsOf(workspace).flatMap((each) => {
    const isAssumed = each.registrations.every(({ kind }) => kind === "assumed");
    const related = each.registrations.flatMap((registration) => {
      if (registration.kind === "sql" || registration.kind === "assumed") return [];
      const { typed, expr } = registration.value;
      return { at: locate(typed.unit.path, expr), message: "The function is handed to Flink" };
    });
    return check(each).map((report): Report => ({
      ...report,
      related,
      ...(isAssumed && { severity: "warning" }),
    }));
  });
  return oncePerPlace(reports.toSorted((a, b) => Number(!!a.severity) - Number(!!b.severity)));
}

/** The source of a job that registers a scalar function with these members. */
export function exampleFunction(members: string): string {
  const hint = members.includes("@DataTypeHint")
    ? "import org.apache.flink.table.annotation.DataTypeHint;\n"
    : "";
  return `${hint}import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.ScalarFunction;

public class Price extends ScalarFunction {
    ${members}

    static void register(TableEnvironment tables) {
        tables.createTemporarySystemFunction("price", Price.class);
    }
}`;
}
