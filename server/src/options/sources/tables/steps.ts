// What SQL and the Table API do to tables, in one form and with positions in the file. `replay.ts`
// makes tables and groups of it.
import type { Span } from "../../../base/text";
import type { GroupEdits, Medium, Setting } from "../../setting";
import type { Table, TableUse } from "../../table";

export type WrittenOption = Omit<Setting, "group">;

/** The options of one `WITH` clause, `ALTER TABLE`, hint or descriptor. */
export interface OptionClause {
  readonly span: Span;
  readonly medium: Medium;
  readonly options: readonly WrittenOption[];
  readonly isOpen: boolean;
  readonly edits: GroupEdits;
}

/** The parts of a table's name. A part that is computed holds a `HOLE`. */
export type TablePath = readonly string[];

export type TableShape = Pick<
  Table,
  "columns" | "hasAllColumns" | "primaryKey" | "watermark" | "partitionKeys"
>;

export interface CreateStep {
  readonly kind: "create";
  readonly path: TablePath;
  readonly nameSpan: Span;
  readonly clause: OptionClause;
  readonly shape: TableShape;
  readonly like?: { readonly path: TablePath; readonly excluded: ReadonlySet<string> };
  /** The statement or call that defines it also uses it. */
  readonly direction?: TableUse["direction"];
}

export interface AlterStep {
  readonly kind: "alter";
  readonly path: TablePath;
  readonly clause?: OptionClause;
  readonly resets?: readonly string[];
  readonly newPath?: TablePath;
}

export interface UseStep {
  readonly kind: "read" | "write" | "drop";
  readonly path: TablePath;
  readonly span: Span;
  readonly hint?: OptionClause;
  /** It may have a hint that cannot be seen. */
  readonly isOpen?: boolean;
}

export type TableStep = CreateStep | AlterStep | UseStep;

export const UNKNOWN_SHAPE: TableShape = {
  columns: [],
  hasAllColumns: false,
  primaryKey: undefined,
  watermark: undefined,
  partitionKeys: [],
};
