// Whether an operator without a successor is gone from its job, or only from sight.
import type { Location } from "../../../base/text";
import { type JobState, type OperatorState, uidOf } from "./description";
import type { StateLoss } from "./losses";
import type { Matches } from "./matching";

export const OUT_OF_SIGHT = "it may have moved out of sight";

/** Tells whether code out of sight, which the earlier job did not call, may now add operators. */
export function hasNewHandover(job: JobState, successor: JobState): boolean {
  const count = ({ handovers }: JobState, name: string): number =>
    handovers.filter((each) => each === name).length;
  return successor.handovers.some((name) => count(successor, name) > count(job, name));
}

/** Returns the reason why the savepoint may restore all the same. */
export function reasonToMiss(
  old: OperatorState,
  job: JobState,
  successor: JobState,
  matches: Matches,
): string | undefined {
  if (!old.isStateful) return old.mayHaveMore;
  // Another operator may get the generated id that it had.
  if (uidOf(old)?.kind !== "known") return "it has no known uid, and no operator is like it";
  const matched = new Set(matches.values());
  const mayBeIt = (each: OperatorState): boolean =>
    !matched.has(each) && (each.id.kind === "unknown" || uidOf(each)?.kind === "computed");
  if (successor.operators.some(mayBeIt)) return "a new operator has a uid that is not known";
  return hasNewHandover(job, successor) ? OUT_OF_SIGHT : undefined;
}

/** Returns the place of the nearest operator that remains, an earlier one by preference. */
export function placeOfGone(
  old: OperatorState,
  { operators }: JobState,
  matches: Matches,
): Location | undefined {
  const index = operators.indexOf(old);
  const neighbours = [...operators.slice(0, index).reverse(), ...operators.slice(index + 1)];
  return neighbours.map((each) => matches.get(each)?.at).find(Boolean);
}

export function removalOf(label: string, at: Location): StateLoss {
  return {
    effect: "fails",
    cause: "operator",
    at,
    subject: `the state of ${label}`,
    subjectAt: at,
    change:
      "no operator has that uid any more. Restore with --allowNonRestoredState to give the state up",
  };
}
