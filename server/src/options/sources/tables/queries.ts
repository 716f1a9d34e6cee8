// What kind of queries a script has.
import type { SourceFile } from "../../../project/workspace";
import { sqlTokensIn } from "../../../syntax/sql/tokens";

const STATEFUL = new Set(
  "GROUP DISTINCT JOIN OVER UNION INTERSECT EXCEPT COUNT SUM MIN MAX AVG".split(" "),
);

/** Tells whether a script has queries, and none of them aggregates, joins or ranks its rows. */
export function hasOnlyPlainQueries(script: SourceFile): boolean {
  const tokens = sqlTokensIn(script.text);
  const mayKeepState = tokens.some(({ kind, code }) => kind === "hole" || STATEFUL.has(code));
  return !mayKeepState && tokens.some(({ code }) => code === "SELECT");
}
