import { expect, test } from "vitest";
import { restoreAll, ROUTES, runsOn } from "./harness";
import { PAIRS } from "./pairs";
import { disagreements } from "./verdict";

test("kryolens foretells what Flink makes of each savepoint", async () => {
  const restores = await restoreAll(PAIRS, (pair) => pair.rocksDb === true);
  const wrong = [];
  for (const pair of PAIRS) {
    const own = restores.filter((restore) => restore.pair === pair);
    wrong.push(...(await disagreements(pair, own)));
  }
  expect(wrong).toEqual([]);

  for (const route of ROUTES) {
    const taken = restores.filter(({ from, to }) => from === route.from && to === route.to);
    const onHeap = taken.filter(({ backend }) => backend === "hashmap");
    const counts = ["whole", "loses", "fails"].map(
      (each) => onHeap.filter(({ outcome }) => outcome === each).length,
    );
    expect(onHeap.map(({ pair }) => pair)).toEqual(PAIRS.filter((pair) => runsOn(pair, route)));
    expect(counts).not.toContain(0);
    console.log(
      `${route.from} to ${route.to}: whole, loses, fails ${counts.join(", ")}; ${taken.length - onHeap.length} on RocksDB too`,
    );
  }
});
