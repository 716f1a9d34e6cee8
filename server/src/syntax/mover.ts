// Copies facts to another place in their file, as when an edit above them has moved their text.
import type { Span } from "../base/text";
import { constant } from "./cst";
import { movedName } from "./hidden-names";

const OFFSETS = new Set(["start", "end", "afterModifiers"]);

export class Mover {
  private readonly copies = new Map<object, unknown>();

  constructor(private readonly distance: number) {}

  /**
   * Returns a mover whose copies of the parts of `old` are the parts of `fresh`, if the two differ
   * only in their place.
   */
  static between(old: Span, fresh: Span): Mover | undefined {
    const mover = new Mover(fresh.start - old.start);
    return mover.pairs(old, fresh) ? mover : undefined;
  }

  /** Returns the same copy each time, also for a part of what was moved before. */
  move<T>(fact: T): T {
    // The only functions in facts give a method's code.
    if (typeof fact === "function") return constant(this.move((fact as () => unknown)())) as T;
    if (typeof fact !== "object" || fact === null) return fact;
    if (Array.isArray(fact))
      return (fact.length > 0 ? fact.map((item: unknown) => this.move(item)) : fact) as T;
    let copy = this.copies.get(fact);
    if (!copy) this.copies.set(fact, (copy = this.copyOf(fact)));
    return copy as T;
  }

  name(old: string): string {
    return movedName(old, this.distance);
  }

  private copyOf(fact: object): object {
    if (fact instanceof Map) return new Map(this.move([...fact]));
    const copy: Record<string, unknown> = { ...fact };
    for (const key in copy) {
      const value = copy[key];
      copy[key] = isPlain(value) ? this.plainAt(key, value) : this.move(value);
    }
    return copy;
  }

  private plainAt(key: string, value: number | string): number | string {
    if (typeof value === "string") return key === "name" ? this.name(value) : value;
    // What is not written anywhere has the offset 0.
    return OFFSETS.has(key) && value > 0 ? value + this.distance : value;
  }

  /** Tells whether `fresh` is what `move` would make of `old`, and takes it for that copy. */
  private pairs(old: unknown, fresh: unknown): boolean {
    if (typeof old === "function" && typeof fresh === "function")
      return this.pairs((old as () => unknown)(), (fresh as () => unknown)());
    if (typeof old !== "object" || typeof fresh !== "object" || !old || !fresh)
      return old === fresh;
    if (old instanceof Map) return fresh instanceof Map && this.pairs([...old], [...fresh]);
    if (this.copies.has(old)) return this.copies.get(old) === fresh;
    if (!Array.isArray(old)) this.copies.set(old, fresh);
    const parts = Object.entries(old);
    const others = fresh as Record<string, unknown>;
    return (
      parts.length === Object.keys(others).length &&
      parts.every(([key, value]) =>
        isPlain(value)
          ? this.plainAt(key, value) === others[key]
          : key in others && this.pairs(value, others[key]),
      )
    );
  }
}

function isPlain(value: unknown): value is number | string {
  return typeof value === "number" || typeof value === "string";
}
