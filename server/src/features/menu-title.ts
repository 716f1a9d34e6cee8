// A fix's title as a menu shows it: on one line, which the editor cuts off where it is too long.
import { type Fix, partsOfTitle, titleWithNotes } from "../fixes/fix";

/** The steps are worth only a short line. The risks are worth all that fits beside the code. */
const MAX_WITH_STEPS = 70;
const MAX_WITH_RISKS = 110;

export interface MenuTitle {
  readonly title: string;
  /** Some risks are only counted, so the user has yet to read them. */
  readonly omitsRisks: boolean;
}

/** A long title loses its steps, and then its later risks. The first risk always stays. */
export function menuTitle({ title: whole, steps }: Pick<Fix, "title" | "steps">): MenuTitle {
  const title =
    steps !== undefined && whole.length > MAX_WITH_STEPS ? whole.replace(`: ${steps}`, "") : whole;
  const { action, notes } = partsOfTitle(title);
  let shown = title;
  for (let kept = notes.length - 1; kept > 0 && shown.length > MAX_WITH_RISKS; kept--)
    shown = titleWithNotes(action, [...notes.slice(0, kept), `and ${notes.length - kept} more`]);
  return { title: shown, omitsRisks: shown !== title };
}
