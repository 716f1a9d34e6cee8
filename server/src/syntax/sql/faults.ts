// The slips in a statement of Flink SQL that are told apart. All others pass in silence, since
// there is no whole grammar here to be sure of them.
import type { Span } from "../../base/text";
import { isHole, type SqlList, type SqlToken } from "./tokens";

export type SqlFaultCause =
  | "trailing-comma"
  | "missing-comma"
  | "option-quotes"
  | "option-separator"
  | "double-quoted-name"
  | "foreign-clause"
  | "interval-precision"
  | "hint-name";

export interface SqlFault extends Span {
  readonly cause: SqlFaultCause;
  /** The word, key or unit at fault. */
  readonly subject: string;
  /** The one change that can be meant. */
  readonly repair?: Span & { readonly text: string };
}

/** Returns a fault at a token, which `replacement` repairs by taking its place. */
export function faultAt(cause: SqlFaultCause, token: SqlToken, replacement?: string): SqlFault {
  const { start, end, text: subject } = token;
  const repair = replacement === undefined ? undefined : { start, end, text: replacement };
  return { cause, subject, start, end, repair };
}

export function missingComma({ end }: SqlToken, next: SqlToken): SqlFault {
  return { ...faultAt("missing-comma", next), repair: { start: end, end, text: "," } };
}

export function trailingCommaIn({ items, isClosed }: SqlList): SqlFault[] {
  const [before, last] = [items.at(-2), items.at(-1)];
  const isTrailing = isClosed && last?.tokens.length === 0 && !before?.tokens.some(isHole);
  return isTrailing && before?.comma ? [faultAt("trailing-comma", before.comma, "")] : [];
}
