import { parseTime } from "../options/spark/quantities";
import type { RunRecord } from "./api";
import type { Recommendation } from "./report";
import { formatDuration } from "./units";

const KEY = "spark.locality.wait";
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
  const current = settings.get(KEY)?.trim() ?? DEFAULT;
  const seconds = Number(parseTime(current) ?? NaN) / 1000;
  const change = !(seconds >= least && seconds <= most);
  const value = change ? `${seconds > most ? most : least}s` : current;
  const advice = change ? `Set ${KEY} to ${value}, from ${current}.` : `Keep ${KEY} at ${current}.`;
  return { key: KEY, value, current, change, message: `${advice} ${why}` };
}

/** The waits of single levels, which win over the recommended key. */
export function overridingWaits({ settings }: RunRecord): string[] {
  return ["process", "node", "rack"]
    .map((level) => `${KEY}.${level}`)
    .filter((key) => settings.has(key));
}
