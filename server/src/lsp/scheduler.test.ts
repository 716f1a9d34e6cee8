import { expect, test } from "vitest";
import { memoBy } from "../base/memo";
import { Scheduler } from "./scheduler";

test("short work does not wait for long work that runs alongside it", async () => {
  const scheduler = new Scheduler(() => Promise.resolve());
  const step = memoBy(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25));
  const ended: string[] = [];
  await Promise.all([
    scheduler
      .alongside(() => ["a", "b", "c"].map((name) => step(scheduler, name)))
      .then(() => ended.push("long")),
    scheduler.alongside(() => ended.push("short")),
  ]);
  expect(ended).toEqual(["short", "long"]);
});
