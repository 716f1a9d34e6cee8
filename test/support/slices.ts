import { inSlices } from "../../server/src/base/slices";

/** Runs work on a clock that ticks once for each cell, so that it pauses after every few. */
export function inShortSlices<T>(work: () => T, between = () => {}): T {
  let ticks = 0;
  const slices = inSlices(work, { first: 7, later: 3 }, () => ticks++);
  for (let step = slices.next(); ; step = slices.next()) {
    if (step.done) return step.value;
    between();
  }
}
