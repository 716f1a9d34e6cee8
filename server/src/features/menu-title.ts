// A fix's title as a menu shows it: on one line, which the editor cuts off where it is too long.
import type { Fix } from "../fixes/fix";

const MAX_LENGTH = 100;

/** The notes in the parentheses that end a title. They may hold a call, such as `open()`. */
const NOTES = / \(((?:[^()]|\([^()]*\))*)\)$/;

export interface MenuTitle {
  readonly title: string;
  /** Some risks are only counted, so the user has yet to read them. */
  readonly omitsRisks: boolean;
}

/** A long title loses its steps, and then its later risks. The first risk always stays. */
export function menuTitle({ title: whole, steps }: Pick<Fix, "title" | "steps">): MenuTitle {
  const title =
    steps !== undefined && whole.length > MAX_LENGTH ? whole.replace(`: ${steps}`, "") : whole;
  const found = NOTES.exec(title);
  const notes = found?.[1]?.split("; ") ?? [];
  let shown = title;
  for (let kept = notes.length - 1; kept > 0 && shown.length > MAX_LENGTH; kept--) {
    const rest = `and ${notes.length - kept} more`;
    shown = `${title.slice(0, found?.index)} (${[...notes.slice(0, kept), rest].join("; ")})`;
  }
  return { title: shown, omitsRisks: shown !== title };
}
