import { parseTime } from "../options/spark/quantities";
import type { RunRecord } from "./api";
import type { Recommendation, WaitChange } from "./report";
import { formatDuration } from "./units";

const KEY = "spark.locality.wait";
const LEVEL_KEYS = ["process", "node", "rack"].map((level) => `${KEY}.${level}`);
const DEFAULT = "3s";

/** How DStreams and Structured Streaming describe the jobs of a batch. */
const BATCH_DESCRIPTION = /^Streaming job from |\brunId = \S+\nbatch = /;

/** The wait to recommend, in seconds, for a median task time. */
function bandOf(taskTime: number): { least: number; most: number; reason: string } {
  if (taskTime < 5000)
    return { least: 0, most: 0, reason: "so waiting for a local slot costs more than it saves" };
  if (taskTime <= 30_000)
    return { least: 3, most: 5, reason: "so a wait of 3 to 5 s for a local slot pays" };
  return { least: 5, most: 15, reason: "so a wait of 5 to 15 s for a local slot pays" };
}

/**
 * `subject` names the task that took `taskTime`. A wait outside the range moves to its nearer end.
 */
export function recommendWait(
  { settings, attempts }: RunRecord,
  taskTime: number,
  subject: string,
): Recommendation {
  const streaming = attempts.some(({ description }) => BATCH_DESCRIPTION.test(description ?? ""));
  const { least, most, reason } = bandOf(streaming ? 0 : taskTime);
  const why = streaming
    ? "This is a streaming job, and a wait for a local slot holds up its batch."
    : `The median ${subject} takes ${formatDuration(taskTime)}, ${reason}.`;
  const advised = (key: string): WaitChange => {
    const current = settings.get(key)?.trim() ?? DEFAULT;
    const seconds = Number(parseTime(current) ?? NaN) / 1000;
    const isInRange = seconds >= least && seconds <= most;
    return { key, current, value: isInRange ? current : `${seconds > most ? most : least}s` };
  };
  const ownKeys = LEVEL_KEYS.filter((key) => settings.has(key));
  // The general key counts only for the levels that have no wait of their own.
  const waits = [...(ownKeys.length < LEVEL_KEYS.length ? [KEY] : []), ...ownKeys].map(advised);
  const changes = waits.filter(({ value, current }) => value !== current);
  const sentences = [
    ...changes.map(({ key, value, current }) => `Set ${key} to ${value}, from ${current}.`),
    ...waits
      .filter((wait) => !changes.includes(wait))
      .map(({ key, current }) => `Keep ${key} at ${current}.`),
  ];
  const first = changes[0] ?? waits[0] ?? advised(KEY);
  return { ...first, change: changes.length > 0, changes, message: [...sentences, why].join(" ") };
}

/** The waits of single levels, which win over the recommended key. */
export function overridingWaits({ settings }: RunRecord): string[] {
  return LEVEL_KEYS.filter((key) => settings.has(key));
}
