// The options that the datagen connector takes for a table's columns.
import { atLeast } from "../../../base/version";
import type { FlinkSqlType } from "../../../syntax/sql/data-types";
import type { PlannedTable } from "./planned-table";

/** A column, or a part of one, for which datagen makes values. */
export interface GeneratedField {
  /** What its options start with, such as `fields.address.city.`. */
  readonly prefix: string;
  readonly path: string;
  readonly type: FlinkSqlType | undefined;
  readonly isSequence: boolean;
  /** The endings of the options that it takes. Absent where its type or its kind is not known. */
  readonly endings: readonly string[] | undefined;
}

export const WHOLE_NUMBERS = ["TINYINT", "SMALLINT", "INT", "BIGINT"];
export const NUMBERS = [...WHOLE_NUMBERS, "FLOAT", "DOUBLE", "DECIMAL"];
export const TEXTS = ["CHAR", "VARCHAR", "STRING"];
export const BYTES = ["BINARY", "VARBINARY", "BYTES"];
const COLLECTIONS = ["ARRAY", "MAP", "MULTISET"];

function randomEndings({ name }: FlinkSqlType, flink: string): string[] | undefined {
  if (NUMBERS.includes(name)) return ["min", "max"];
  if ([...TEXTS, ...BYTES].includes(name)) return ["length", "var-len"];
  if (name === "TIMESTAMP" || name === "TIMESTAMP_LTZ") return ["max-past"];
  // Patch releases differ here: 1.20.1 refuses the length of a collection, and 1.20.3 takes it.
  if (COLLECTIONS.includes(name)) return atLeast(flink, "1.19") ? ["length"] : [];
  return ["BOOLEAN", "DATE", "TIME", "ROW"].includes(name) ? [] : undefined;
}

function randomFields(
  path: string,
  type: FlinkSqlType | undefined,
  flink: string,
): GeneratedField[] {
  const own = type && randomEndings(type, flink);
  const endings = own && [...own, "null-rate"];
  return [
    { prefix: `fields.${path}.`, path, type, isSequence: false, endings },
    ...(type?.children ?? []).flatMap((child) =>
      randomFields(`${path}.${child.name}`, child.type, flink),
    ),
  ];
}

export function generatedFields(plan: PlannedTable): GeneratedField[] {
  return plan.physicalColumns.flatMap(({ name: path, type }): GeneratedField[] => {
    const prefix = `fields.${path}.`;
    const kind = plan.lacks(`${prefix}kind`) ? "random" : plan.text(`${prefix}kind`);
    if (kind === "sequence") {
      const endings = type?.name === "BOOLEAN" ? ["kind"] : ["kind", "start", "end"];
      return [{ prefix, path, type, isSequence: true, endings }];
    }
    return randomFields(path, kind === "random" ? type : undefined, plan.catalog.flink).map(
      (field) => ({
        ...field,
        endings: field.path === path ? field.endings?.concat("kind") : field.endings,
      }),
    );
  });
}
