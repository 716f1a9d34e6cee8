// This switches tracking off for good, so it needs a process of its own.
import { expect, test, vi } from "vitest";
import { expectNoEdits, Input } from "../server/src/base/cells";
import { memo, memoBy } from "../server/src/base/memo";

test("a run without edits keeps values, errors and the stand-ins of cycles, and refuses an edit", () => {
  const input = new Input(1);
  expectNoEdits();
  const key = {};
  const compute = vi.fn(() => void input.get());
  const nothing = memo(compute);
  expect([nothing(key), nothing(key), compute.mock.calls.length]).toEqual([
    undefined,
    undefined,
    1,
  ]);
  const cyclic = memoBy((_, name) => cyclic(key, name) + 1, { onCycle: () => 0 });
  expect(cyclic(key, "a")).toBe(1);
  const failing = memo(() => JSON.parse("{"));
  expect(() => failing(key)).toThrow(SyntaxError);
  expect(() => failing(key)).toThrow(SyntaxError);
  expect(() => input.set(2)).toThrow("without edits");
});
