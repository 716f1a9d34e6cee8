// Runs any computation on memos in slices of time, so that a server can answer in between. A slice
// ends before some cell, and the next one runs the unfinished cells again from their start.
import { type Pacer, withPauses } from "./cells";

/** How long the slices are, in milliseconds. */
export interface SliceLengths {
  readonly first: number;
  readonly later: number;
}

/** Yields after each slice. Inputs may change and other memos may be asked in between. */
export function* inSlices<T>(
  work: () => T,
  lengths: SliceLengths,
  now = (): number => performance.now(),
): Generator<void, T> {
  const pacer = new Timer(lengths, now);
  for (;;) {
    pacer.startSlice();
    const result = withPauses(pacer, work);
    if (result) return result.value;
    yield;
  }
}

/**
 * A cell that makes its own cells loses them all in a pause, and so needs longer slices. They grow
 * slowly, since most of its time goes into other cells, which are kept.
 */
const GROWTH = 1.25;

class Timer implements Pacer {
  /** These are not refused again, so each slice gets further than the last. */
  private readonly abandoned = new WeakSet<object>();
  /** The cell that ended the last slice, until it is reached again. */
  private refused: object | undefined;
  private length: number;
  private start = 0;
  private deadline = 0;

  constructor(
    private readonly lengths: SliceLengths,
    private readonly now: () => number,
  ) {
    this.length = lengths.first;
  }

  startSlice(): void {
    this.start = this.now();
    this.deadline = this.start + this.length;
  }

  refuses(cell: object): boolean {
    const now = this.now();
    if (cell === this.refused) {
      this.refused = undefined;
      // At most half of a slice goes into getting back to where the last one ended.
      this.deadline = Math.max(this.deadline, 2 * now - this.start);
    }
    if (now <= this.deadline || this.abandoned.has(cell)) return false;
    this.length = this.refused ? GROWTH * this.length : this.lengths.later;
    this.refused = cell;
    return true;
  }

  abandon(cell: object): void {
    this.abandoned.add(cell);
  }
}
