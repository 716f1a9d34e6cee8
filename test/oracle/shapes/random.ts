import { createHash } from "node:crypto";

/** A repeatable stream of choices, drawn from hashes of a seed and a counter. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to, but not including, 1. */
  private next() {
    return (
      createHash("sha256").update(`${this.seed}/${this.draws++}`).digest().readUInt32BE() / 2 ** 32
    );
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number) {
    return Math.floor(this.next() * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** The usual value, or with the given probability one of the odd ones. */
  mostly<T>(usual: T, probability: number, odd: readonly T[]): T {
    return this.chance(probability) ? this.pick(odd) : usual;
  }

  /** Runs one of the choices, each as often as its weight says. */
  weighted<T>(choices: readonly [weight: number, make: () => T][]): T {
    return this.pick(choices.flatMap(([weight, make]) => Array<() => T>(weight).fill(make)))();
  }
}
