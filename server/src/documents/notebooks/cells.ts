// A notebook's cells, whichever form its file has.
import type { Fragment } from "../fragment";

export type CellLanguage = "python" | "scala" | "sql";

/** A code cell. Prose and outputs never become one. */
export interface CodeCell {
  /** Its place among all cells of the notebook, counted from 1. */
  readonly number: number;
  readonly source: Fragment;
  /** Its language if no magic names another. This is absent for one that kryolens does not read. */
  readonly language: CellLanguage | undefined;
}

/** Who runs the notebook, as far as that changes what a magic means. */
export type Dialect = "jupyter" | "databricks" | "synapse";

export interface CellList {
  readonly dialect: Dialect;
  readonly cells: readonly CodeCell[];
  /** The notebook uses Spark from a language that kryolens does not read, such as R. */
  readonly hasUnreadCode?: boolean;
}

const LANGUAGES: readonly (readonly [CellLanguage, RegExp])[] = [
  ["python", /^(?:i?python\d?|py|pyspark)$/i],
  ["scala", /^scala/i],
  ["sql", /^(?:(?:spark[-_]?)?sql|flink[-_.]?(?:execute_|[sb])?sql)$/i],
];

export function languageNamed(name: string): CellLanguage | undefined {
  return LANGUAGES.find(([, pattern]) => pattern.test(name))?.[0];
}
