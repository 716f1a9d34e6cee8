// Copies facts to another place in their file, as when an edit above them has moved their text.
import { constant } from "./cst";

const OFFSETS = new Set(["start", "end", "afterModifiers"]);

export class Mover {
  private readonly copies = new Map<object, unknown>();

  constructor(private readonly distance: number) {}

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

  private copyOf(fact: object): object {
    if (fact instanceof Map) return new Map(this.move([...fact]));
    const copy: Record<string, unknown> = { ...fact };
    for (const key in copy) {
      const value = copy[key];
      // What is not written anywhere has the offset 0.
      if (typeof value !== "number") copy[key] = this.move(value);
      else if (OFFSETS.has(key) && value > 0) copy[key] = value + this.distance;
    }
    return copy;
  }
}
