import type { Substitution } from "../rewrite";
import type { Token } from "./scanner";

/** Returns what the grammar is shown in place of the code at a token. */
export type Bridge = (token: Token) => Substitution[];

export function replace({ start, end }: Token, text: string): Substitution {
  return { start, end, text };
}

export function insert(at: number, text: string): Substitution {
  return { start: at, end: at, text };
}
