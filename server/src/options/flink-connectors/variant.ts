// What a group of a Flink table's options is for, and how a schema id spells that.
import type { SchemaId } from "../setting";

/** The options that name a connector or a format, and so decide which other options exist. */
export const DECIDING_KEYS = ["connector", "format", "key.format", "value.format"] as const;

export type DecidingKey = (typeof DECIDING_KEYS)[number];

/** Stands for a name that is computed or templated, or that a part we cannot see may set. */
export const UNKNOWN_NAME = "?";

/** The values of the deciding keys, as written. A key that is not set is absent. */
export type TableVariant = Readonly<Partial<Record<DecidingKey, string>>>;

const NAME = "flink-table";

/**
 * Returns the schema of a table's options. `options` are all that are in force, in order, those
 * from LIKE, ALTER and the table under a hint included. A value is undefined where it is not known.
 * `isOpen` tells that there may be more of them.
 */
export function tableSchemaId(
  options: readonly { readonly key: string; readonly value: unknown }[],
  isOpen: boolean,
): SchemaId {
  const names = DECIDING_KEYS.flatMap((key): [string, string][] => {
    const option = options.findLast((each) => each.key === key);
    if (!option) return isOpen ? [[key, UNKNOWN_NAME]] : [];
    return [[key, typeof option.value === "string" ? option.value : UNKNOWN_NAME]];
  });
  return schemaIdOf(Object.fromEntries(names));
}

export function schemaIdOf(variant: TableVariant): SchemaId {
  return `${NAME}:${JSON.stringify(variant)}`;
}

/** Reads the part of an id that follows the schema's name. */
export function parseTableVariant(variant: string): TableVariant {
  return variant === "" ? {} : (JSON.parse(variant) as TableVariant);
}

export function tableVariantOf(id: SchemaId): TableVariant | undefined {
  return id.startsWith(`${NAME}:`) ? parseTableVariant(id.slice(NAME.length + 1)) : undefined;
}
