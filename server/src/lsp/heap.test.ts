import { expect, test } from "vitest";
import { heapGrowthFor } from "./heap";

test("a heap may double while it has room, and grows by a tenth once it has none", () => {
  const megabytes = [20, 60, 120, 240, 900];
  expect(megabytes.map((live) => heapGrowthFor(live * 2 ** 20))).toEqual([100, 100, 41, 10, 10]);
});
