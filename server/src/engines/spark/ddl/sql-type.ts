/** A type of Spark SQL, as far as it decides which values fit. */
export type SqlType =
  /** The name is the one that `simpleString` prints, without its arguments. */
  | { readonly kind: "atomic"; readonly name: string }
  | { readonly kind: "array"; readonly element: SqlType }
  | { readonly kind: "map"; readonly key: SqlType; readonly value: SqlType }
  | { readonly kind: "struct"; readonly fields: readonly SqlField[] }
  | { readonly kind: "unknown" };

export interface SqlField {
  readonly name: string | undefined;
  readonly type: SqlType;
}

export const UNKNOWN_SQL_TYPE: SqlType = { kind: "unknown" };

export function sqlTypeName(type: SqlType): string {
  return type.kind === "atomic" ? type.name : type.kind;
}
