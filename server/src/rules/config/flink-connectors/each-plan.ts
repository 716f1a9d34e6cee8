import { memo } from "../../../base/memo";
import { locate, type Location, type Span } from "../../../base/text";
import { type PlannedTable, plansOf } from "../../../engines/flink/connectors/planned-table";
import { checkedConfigFiles, tablesIn } from "../../../options/groups";
import type { Table } from "../../../options/table";
import type { SourceFile } from "../../../project/workspace";
import { oncePerPlace, type Report, type Rule } from "../../rule";

/** Makes a rule's `check` from a check of one table. */
export function eachTable(check: (table: Table) => Iterable<Report>): Rule["check"] {
  const reportsIn = memo((file: SourceFile) =>
    oncePerPlace(tablesIn(file).flatMap((table) => [...check(table)])),
  );
  return (workspace) => checkedConfigFiles(workspace).flatMap(reportsIn);
}

/** Makes a rule's `check` from a check of one use of a table. */
export function eachPlan(check: (plan: PlannedTable) => Iterable<Report>): Rule["check"] {
  return eachTable((table) => plansOf(table).flatMap((plan) => [...check(plan)]));
}

/** Returns the place of a part of a table, or that of its name if the part is inherited. */
export function placeIn(table: Table, span: Span = table.nameSpan, isInherited = false): Location {
  return locate(table.file.path, isInherited ? table.nameSpan : span);
}
