// The RDDs that a run persisted, and the stages that may have read from them.
import type { RunRecord } from "./api";
import type { RunCache } from "./report";
import { type RanStage, ranStages } from "./stages";
import { formatBytes } from "./units";

/** For each RDD that several stages ran on, the stages after the first. */
export function rereaders(record: RunRecord): Map<number, RanStage[]> {
  const users = new Map<number, RanStage[]>();
  for (const stage of ranStages(record)) {
    for (const id of stage.attempts[0]?.rddIds ?? []) {
      const later = users.get(id);
      if (later) later.push(stage);
      else users.set(id, []);
    }
  }
  return new Map([...users].filter(([, later]) => later.length > 0));
}

/** Spark counts a read from a cache as input, so that stands in for a size that was not logged. */
export function cachesOf(record: RunRecord): RunCache[] {
  const readers = rereaders(record);
  return (record.stored ?? []).map(({ id, name, storageLevel, memoryUsed, diskUsed }) => {
    const cache = { rddId: id, name: /^[\w .-]{0,60}/.exec(name)?.[0].trim() ?? "", storageLevel };
    const stored = memoryUsed + diskUsed;
    if (stored > 0) return { ...cache, size: stored, measured: "stored" };
    const read = readers.get(id)?.[0]?.attempts.at(-1)?.inputBytes ?? 0;
    return read > 0 ? { ...cache, size: read, measured: "read" } : cache;
  });
}

export function cacheSizeText({ size, measured }: RunCache): string {
  if (size === undefined) return "not logged";
  return formatBytes(size) + (measured === "read" ? " read back" : "");
}

export function cacheNotes(runs: readonly RunRecord[]): string[] {
  const isUnlogged = (run: RunRecord): boolean =>
    rereaders(run).size > 0 && run.settings.get(BLOCK_UPDATES)?.trim().toLowerCase() !== "true";
  return runs.some(isUnlogged)
    ? [`The server knows the size of a cache only if the run sets ${BLOCK_UPDATES} to true.`]
    : [];
}

const BLOCK_UPDATES = "spark.eventLog.logBlockUpdates.enabled";
