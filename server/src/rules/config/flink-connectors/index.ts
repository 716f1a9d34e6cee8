import type { Rule } from "../../rule";
import { columnType } from "./column-type";
import { ignoredTableOption } from "./ignored-table-option";
import { metadataColumn } from "./metadata-column";
import { missingTableOption } from "./missing-table-option";
import { tableFactory } from "./table-factory";
import { tableOptionConflict } from "./table-option-conflict";
import { tablePrimaryKey } from "./table-primary-key";
import { unknownTableOption } from "./unknown-table-option";
import { watermarkColumn } from "./watermark-column";

export const FLINK_CONNECTOR_RULES: readonly Rule[] = [
  unknownTableOption,
  ignoredTableOption,
  missingTableOption,
  tableOptionConflict,
  tableFactory,
  tablePrimaryKey,
  columnType,
  watermarkColumn,
  metadataColumn,
];
