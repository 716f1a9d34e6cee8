// A table as Flink sees it when it plans one statement: its merged options, and a direction.
import { memo } from "../../../base/memo";
import { atLeast, type Version } from "../../../base/version";
import type { TableCatalog, TableFormat } from "../../../options/flink-connectors/catalog";
import { tableCatalogFor } from "../../../options/flink-connectors/schema";
import { tableSchemaId, tableVariantOf } from "../../../options/flink-connectors/variant";
import { splitEscaped } from "../../../options/flink/structures";
import { type Setting, textOf } from "../../../options/setting";
import type { MergedOptions, Table, TableColumn, TableUse } from "../../../options/table";

export class PlannedTable {
  readonly catalog: TableCatalog;
  /** The name of the connector, if the catalogs list it. */
  readonly connector: string | undefined;
  readonly options: ReadonlyMap<string, Setting>;
  /** No option can come from elsewhere. */
  readonly hasAllOptions: boolean;
  readonly isRead: boolean;
  readonly isWritten: boolean;

  constructor(
    readonly table: Table,
    /** Absent where no statement is known to use the table. */
    readonly use: TableUse | undefined,
  ) {
    const { options, hasAllOptions }: MergedOptions = use ?? table;
    this.options = options;
    this.hasAllOptions = hasAllOptions && (use !== undefined || !table.isPattern);
    const known = [...options.keys()].map((key) => ({ key, value: this.text(key) }));
    const variant = tableVariantOf(tableSchemaId(known, !this.hasAllOptions));
    this.catalog = tableCatalogFor(table.file, JSON.stringify(variant));
    this.connector = this.catalog.connector?.name;
    this.isRead = use?.direction === "read";
    this.isWritten = use?.direction === "write";
  }

  /** Returns the setting of a key, unless it stands in a branch. */
  setting(key: string): Setting | undefined {
    const setting = this.options.get(key);
    return setting?.conditional ? undefined : setting;
  }

  text(key: string): string | undefined {
    return textOf(this.setting(key));
  }

  /** Tells whether a key is sure not to be set. */
  lacks(key: string): boolean {
    return this.hasAllOptions && !this.options.has(key);
  }

  /** Returns the value in force in lower case: the one that is set, or else the default. */
  choice(key: string): string | undefined {
    const text = this.lacks(key) ? this.catalog.optionFor(key)?.default : this.text(key);
    return text?.toLowerCase();
  }

  number(key: string): number | undefined {
    const text = this.choice(key);
    return text !== undefined && /^[-+]?\d+$/.test(text) ? Number(text) : undefined;
  }

  /** Returns the items of a list, unless they may be written in YAML. */
  list(key: string): string[] | undefined {
    const text = this.text(key);
    return text === undefined || text.startsWith("[") ? undefined : splitEscaped(text, ";");
  }

  /** Tells whether every release of the connector that may be in use is at least this one. */
  isAtLeast(release: Version): boolean {
    return this.catalog.connector?.versions.every((each) => atLeast(each, release)) ?? false;
  }

  /** Tells whether every release of the connector that may be in use is older than this one. */
  isBefore(release: Version): boolean {
    return this.catalog.connector?.versions.every((each) => !atLeast(each, release)) ?? false;
  }

  get valueFormat(): TableFormat | undefined {
    return this.catalog.formats.findLast(({ key, factory }) => key !== "key.format" && factory);
  }

  get physicalColumns(): TableColumn[] {
    return this.table.columns.filter(({ kind }) => kind === "physical");
  }
}

/** Returns the table once for each of its uses, or once with no direction if it has none. */
export const plansOf = memo((table: Table): readonly PlannedTable[] =>
  (table.uses.length > 0 ? table.uses : [undefined]).map((use) => new PlannedTable(table, use)),
);
