// How much garbage the server lets pile up. Edits are several times slower while V8 marks the heap,
// so a project that leaves room gets few collections, and a large one gets many.
import { constants, type PerformanceEntry, PerformanceObserver } from "node:perf_hooks";
import { getHeapStatistics } from "node:v8";
import { limitYoungHeap, setHeapGrowth } from "../host/tuning";

/** With a heap of this size, the whole process takes about 400 MB. */
const HEAP_BUDGET = 240 * 2 ** 20;

const LEAST_HEAP_GROWTH = 10;
const MOST_HEAP_GROWTH = 100;

/**
 * Returns by how many percent a heap with this many live bytes may grow until it is collected. It
 * has to fit the budget after growing twice, since an edit during a collection can keep all garbage
 * alive until the next.
 */
export function heapGrowthFor(live: number): number {
  const room = Math.floor(100 * (Math.sqrt(HEAP_BUDGET / live) - 1));
  return Math.min(Math.max(room, LEAST_HEAP_GROWTH), MOST_HEAP_GROWTH);
}

function isFullCollection(entry: PerformanceEntry): boolean {
  const { detail } = entry as { detail?: { kind: number } };
  return detail?.kind === constants.NODE_PERFORMANCE_GC_MAJOR;
}

function adjustGrowth(): void {
  setHeapGrowth(heapGrowthFor(getHeapStatistics().used_heap_size));
}

const collections = new PerformanceObserver((list) => {
  // The young heap shrinks while the server rests, and may then grow back.
  limitYoungHeap();
  if (list.getEntries().some(isFullCollection)) adjustGrowth();
});

export function keepHeapInBudget(): void {
  adjustGrowth();
  collections.observe({ entryTypes: ["gc"] });
}
