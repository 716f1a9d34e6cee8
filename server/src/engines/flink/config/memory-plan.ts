// What comes of the memory settings in a list of settings.
import type { Group } from "../../../options/setting";
import type { Lookup } from "./lookup";
import {
  type Breakdown,
  divideMemory,
  type MemorySettings,
  MemoryMisfit,
  type Process,
} from "../../../options/flink/memory";
import { parseSize } from "../../../options/flink/units";

export const PROCESS_NAMES: Record<Process, string> = {
  taskmanager: "TaskManager",
  jobmanager: "JobManager",
};

/** Flink 1 folds these into the sums, in ways that depend on the deployment. */
const LEGACY: Record<Process, readonly string[]> = {
  taskmanager: [
    "taskmanager.heap.size",
    "taskmanager.heap.mb",
    "taskmanager.network.numberOfBuffers",
  ],
  jobmanager: ["jobmanager.heap.size", "jobmanager.heap.mb"],
};

class Unknown extends Error {}

function known<T>(value: T | undefined): T {
  if (value === undefined) throw new Unknown();
  return value;
}

function memorySettings(process: Process, lookup: Lookup): MemorySettings {
  const keyOf = (name: string): string => `${process}.memory.${name}`;
  return {
    isSet: (name) => lookup.setting(keyOf(name)) !== undefined,
    size: (name) => known(parseSize(known(lookup.value(keyOf(name))))),
    fraction(name) {
      const fraction = Math.fround(known(lookup.amount(keyOf(name))));
      return known(fraction >= 0 && fraction < 1 ? fraction : undefined);
    },
  };
}

/** Undefined where a value that is needed is missing, unknown, or refused on its own. */
export function planMemory(process: Process, lookup: Lookup): Breakdown | MemoryMisfit | undefined {
  if (LEGACY[process].some((key) => lookup.setting(key))) return undefined;
  try {
    return divideMemory(process, memorySettings(process, lookup));
  } catch (error) {
    if (error instanceof MemoryMisfit) return error;
    if (error instanceof Unknown) return undefined;
    throw error;
  }
}

/**
 * Tells whether a group's memory settings are the ones that the process starts with. Code and SQL
 * come too late, or start a local cluster, which has sums of its own. The operator puts a
 * manifest's `resource.memory` in place of the process size.
 */
export function sizesProcess(
  { medium, open, settings, program }: Group,
  process: Process,
): boolean {
  if (open || medium === "code" || medium === "sql") return false;
  if (!program?.requestsMemory) return true;
  return settings.findLast(({ key }) => key === `${process}.memory.process.size`)?.implied === true;
}
