// Shares the server's one thread between long pieces of work and the messages that arrive meanwhile.
import { setImmediate as nextTurn } from "node:timers/promises";
import { inSlices, type SliceLengths } from "../base/slices";

/** Most answers then need no pause. */
const FOR_ANSWERS = { first: 50, later: 20 };

/** The next key stroke may be on its way. */
const FOR_BACKGROUND = { first: 10, later: 20 };

/** The connection takes a few turns of the event loop to read a message, and to write one. */
const TURNS_BETWEEN_SLICES = 12;

export class Scheduler {
  private urgentWork: Promise<unknown> = Promise.resolve();

  /** `settled` resolves when the changes that were sent so far are made. */
  constructor(private readonly settled: () => Promise<void>) {}

  /** Runs work in slices, before all that runs in the background. */
  soon<T>(work: () => T): Promise<T> {
    const result = this.urgentWork.then(() => this.run(work, FOR_ANSWERS));
    // The result goes out before the next slice starts.
    this.urgentWork = result.then(giveWay, giveWay);
    return result;
  }

  /** Runs work in slices that take turns with all other work, so that nothing waits for its end. */
  alongside<T>(work: () => T): Promise<T> {
    return this.run(work, FOR_ANSWERS);
  }

  inBackground<T>(work: () => T): Promise<T> {
    return this.run(work, FOR_BACKGROUND, () => this.urgentWork);
  }

  private async run<T>(
    work: () => T,
    lengths: SliceLengths,
    precedence?: () => Promise<unknown>,
  ): Promise<T> {
    const slices = inSlices(work, lengths);
    for (;;) {
      await precedence?.();
      await this.settled();
      const step = slices.next();
      if (step.done) return step.value;
      await giveWay();
    }
  }
}

export async function giveWay(): Promise<void> {
  for (let turn = 0; turn < TURNS_BETWEEN_SLICES; turn++) await nextTurn();
}
