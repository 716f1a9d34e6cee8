// The types of Flink's Table API, as far as they are needed to judge and to show a signature.

export interface TableType {
  /** The keyword, such as `DECIMAL` or `ROW`. A structured type is a `ROW` too. */
  readonly root: string;
  /** What stands in parentheses after the keyword. */
  readonly sizes?: readonly number[];
  /** The element, the key and the value, or the fields. */
  readonly parts?: readonly TableTypePart[];
  readonly isNotNull?: boolean;
}

export interface TableTypePart {
  /** Present for a field. */
  readonly name?: string;
  readonly type: TableType;
}

export const UNKNOWN_TABLE_TYPE: TableType = { root: "?" };
export const RAW: TableType = { root: "RAW" };

export function collectionOf(root: string, ...types: TableType[]): TableType {
  return { root, parts: types.map((type) => ({ type })) };
}

/** Prints a type as SQL. With `isBrief`, sizes and nullability are left out. */
export function showTableType(type: TableType, isBrief = false): string {
  const parts = type.parts?.map(({ name, type: part }) =>
    [name, showTableType(part, isBrief)].filter(Boolean).join(" "),
  );
  const sizes = type.sizes?.length && !isBrief ? `(${type.sizes.join(", ")})` : "";
  const nullability = type.isNotNull && !isBrief ? " NOT NULL" : "";
  return type.root + sizes + (parts ? `<${parts.join(", ")}>` : "") + nullability;
}
