import { EVERYWHERE, type Span } from "./text";

interface IndexedItem<T> {
  readonly span: T;
  /** The furthest end of all spans up to this one. */
  readonly reach: number;
}

/**
 * Finds the spans around an offset or inside a span, in logarithmic time where few of them overlap.
 */
export class SpanIndex<T extends Span> {
  private readonly entries: readonly IndexedItem<T>[];
  /** The last answer of `at`, and the offsets that have the same. The next one is mostly near. */
  private last: Span & { readonly found: readonly T[] } = { start: 0, end: -1, found: [] };

  constructor(spans: readonly T[]) {
    let reach = 0;
    this.entries = spans
      .toSorted((a, b) => a.start - b.start)
      .map((span) => ({ span, reach: (reach = Math.max(reach, span.end)) }));
  }

  /** The ends count. */
  at(offset: number): readonly T[] {
    if (offset < this.last.start || offset > this.last.end) this.last = this.stretchAround(offset);
    return this.last.found;
  }

  /** Returns the items inside a span, ordered by their start. */
  within({ start, end }: Span): T[] {
    const first = this.firstWhere(({ span }) => span.start >= start);
    return this.startingUpTo(end, first).filter((span) => span.end <= end);
  }

  private stretchAround(offset: number): Span & { readonly found: readonly T[] } {
    const first = this.firstWhere(({ reach }) => reach >= offset);
    const started = this.startingUpTo(offset, first);
    let start = (this.entries[first - 1]?.reach ?? -1) + 1;
    let end = (this.entries[first + started.length]?.span.start ?? EVERYWHERE.end) - 1;
    for (const span of started) {
      start = Math.max(start, span.end < offset ? span.end + 1 : span.start);
      if (span.end >= offset) end = Math.min(end, span.end);
    }
    return { start, end, found: started.filter((span) => span.end >= offset) };
  }

  private firstWhere(holds: (entry: IndexedItem<T>) => boolean): number {
    let low = 0;
    for (let high = this.entries.length; low < high;) {
      const middle = (low + high) >> 1;
      const entry = this.entries[middle];
      if (entry && holds(entry)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private startingUpTo(offset: number, first: number): T[] {
    const found: T[] = [];
    for (
      let span = this.entries[first]?.span;
      span && span.start <= offset;
      span = this.entries[++first]?.span
    )
      found.push(span);
    return found;
  }
}
