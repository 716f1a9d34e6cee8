import { setTimeout as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, test, vi } from "vitest";
import { Cell, Input } from "./cells";
import { STEADY } from "./memo";

test("a cell runs again only when what it read has changed", () => {
  const [text, other] = [new Input("ab"), new Input(0)];
  const runs: string[] = [];
  const length = new Cell(() => (runs.push("length"), text.get().length));
  const double = new Cell(() => (runs.push("double"), length.get() * 2));
  expect(double.get()).toBe(4);
  other.set(1);
  expect(double.get()).toBe(4);
  text.set("cd");
  expect(double.get()).toBe(4);
  text.set("abc");
  expect(double.get()).toBe(6);
  expect(runs).toEqual(["double", "length", "length", "length", "double"]);
});

test("an error lasts only until its cause changes", () => {
  const text = new Input("{");
  const value = new Cell((): unknown => JSON.parse(text.get()));
  expect(() => value.get()).toThrow(SyntaxError);
  text.set("1");
  expect(value.get()).toBe(1);
});

test("a cycle gets its stand-in", () => {
  const cell: Cell<number> = new Cell(() => cell.get() + 1, { onCycle: () => 0 });
  expect(cell.get()).toBe(1);
});

test("after any changes, cells that choose what they read agree with a plain computation", () => {
  let seed = 7;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let round = 0; round < 200; round++) {
    const values = Array.from({ length: 5 }, () => below(3));
    const inputs = values.map((value) => new Input(value));
    const wiring = Array.from({ length: 15 }, (_, i) => [below(5), below(5 + i), below(5 + i)]);
    const formula = ([test, a, b]: number[], read: (i: number) => number) =>
      (read(test) + read(read(test) % 2 ? a : b)) % 3;
    const nodes: { get(): number }[] = [
      ...inputs,
      ...wiring.map(
        (wires) => new Cell(() => formula(wires, (i) => nodes[i].get()), below(2) ? STEADY : {}),
      ),
    ];
    const plain = (i: number): number => values[i] ?? formula(wiring[i - 5], plain);
    for (let step = 0; step < 150; step++) {
      const [input, asked] = [below(5), below(20)];
      inputs[input].set((values[input] = below(3)));
      if (below(3) > 0) expect(nodes[asked].get()).toBe(plain(asked));
    }
  }
});

test("an eager cell runs when its source changes, though nobody asks for it", () => {
  const text = new Input("ab");
  const trimmed = new Cell(() => text.get().trim());
  const measure = vi.fn(() => trimmed.get().length);
  new Cell(measure, STEADY).get();
  text.set("abc");
  trimmed.get();
  expect(measure.mock.results.map(({ value }) => value)).toEqual([2, 3]);
});

describe("a cell that nobody asks for any more", () => {
  /** Each look at a reader can keep it from the garbage collector. */
  function looksDuring(work: () => void) {
    const deref = vi.spyOn(WeakRef.prototype, "deref");
    work();
    const looks = deref.mock.calls.length;
    deref.mockRestore();
    return looks;
  }

  function change(input: Input<number>) {
    input.set(input.peek() + 1);
    new Cell(() => 0).get();
  }

  test("is looked at by the first change only", () => {
    const input = new Input(0);
    const middle = new Cell(() => input.get());
    new Cell(() => middle.get()).get();
    expect([1, 2].map(() => looksDuring(() => change(input)))).toEqual([2, 1]);
  });

  test("leaves the lists of its sources once it is collected, and is not looked at before", async () => {
    setFlagsFromString("--expose-gc");
    const input = new Input(0);
    const kept = new Cell(() => input.get());
    kept.get();
    const readOften = () => {
      for (let i = 0; i < 1000; i++) new Cell(() => input.get()).get();
    };
    expect(looksDuring(readOften)).toBe(0);
    for (let turn = 0; turn < 20; turn++) {
      await nextTurn();
      if (turn === 0) runInNewContext("gc")();
    }
    expect(looksDuring(() => change(input))).toBeLessThan(10);
    expect(kept.get()).toBe(1);
  });
});
