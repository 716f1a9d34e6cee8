// The variables and fields of a walk, and how the arms of a branch are merged.
import { type AbstractValue, either } from "./abstract-values";

/** A variable or a field. It has no value until something is assigned to it. */
export interface Slot {
  value: AbstractValue | undefined;
  readonly store: Store;
}

export type Writes = ReadonlyMap<Slot, AbstractValue | undefined>;

export class Store {
  /** What this walk has written to the slots of another, which must stay as they are. */
  private readonly foreign = new Map<Slot, AbstractValue | undefined>();
  /** The values that the slots had before the current arm wrote to them. */
  private overwritten: Map<Slot, AbstractValue | undefined> | undefined;

  slot(value?: AbstractValue): Slot {
    return { value, store: this };
  }

  read(slot: Slot): AbstractValue | undefined {
    return this.foreign.has(slot) ? this.foreign.get(slot) : slot.value;
  }

  write(slot: Slot, value: AbstractValue): void {
    if (this.overwritten?.has(slot) === false) this.overwritten.set(slot, this.read(slot));
    this.put(slot, value);
  }

  /** Runs one arm of a branch, takes its writes back, and returns them. */
  tentatively<T>(run: () => T): { result: T; writes: Writes } {
    const outer = this.overwritten;
    const own = (this.overwritten = new Map<Slot, AbstractValue | undefined>());
    const result = run();
    this.overwritten = outer;
    // The map goes on to hold the new values in place of the old ones.
    for (const [slot, old] of own) {
      own.set(slot, this.read(slot));
      this.put(slot, old);
    }
    return { result, writes: own };
  }

  /** Runs code whose writes hold whichever arm is taken, such as a static initializer. */
  permanently<T>(run: () => T): T {
    const outer = this.overwritten;
    this.overwritten = undefined;
    const result = run();
    this.overwritten = outer;
    return result;
  }

  /** Gives each slot the values that it has at the end of any of the arms. */
  merge(arms: readonly Writes[]): void {
    const slots = new Set<Slot>();
    for (const writes of arms) for (const slot of writes.keys()) slots.add(slot);
    for (const slot of slots) {
      const values = arms
        .map((writes) => writes.get(slot) ?? this.read(slot))
        .filter((value) => value !== undefined);
      if (values.length > 0) this.write(slot, either(values));
    }
  }

  private put(slot: Slot, value: AbstractValue | undefined): void {
    if (slot.store === this) slot.value = value;
    else this.foreign.set(slot, value);
  }
}
