import type { RunRecord, StageAttempt } from "./api";
import type { CallSite, Stage } from "./report";
import { formatCount } from "./units";

/** A stage that ran, with its attempts in order. */
export interface RanStage {
  stageId: number;
  stage: Stage;
  attempts: StageAttempt[];
}

export function sum<T>(items: readonly T[], value: (item: T) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function counted(amount: number, noun: string): string {
  return `${formatCount(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/**
 * Spark names a stage `METHOD at FILE:LINE`, after the first frame outside itself. PySpark gives a
 * whole path.
 */
export function callSiteOf(name: string, details: string): CallSite | undefined {
  const [, path = "", digits] = /^\S+ at (.+):([1-9]\d{0,8})$/.exec(name) ?? [];
  const file = path.split(/[\\/]/).at(-1) ?? "";
  if (!/\.\w+$/.test(file)) return undefined;
  const line = Number(digits);
  const frame = details.split("\n").find((each) => each.trimEnd().endsWith(`(${file}:${line})`));
  // A frame may start with a class loader and a module, each ended by a slash.
  const className = frame
    ?.split("(")[0]
    ?.trim()
    .split("/")
    .at(-1)
    ?.split(".")
    .slice(0, -1)
    .join(".");
  return { file, line, ...(className && { className }) };
}

/**
 * A skipped stage reused an earlier one's shuffle, and a pending one has not begun. Neither has
 * tasks.
 */
export function ranStages({ attempts }: RunRecord): RanStage[] {
  const ran = attempts
    .filter(({ status }) => status !== "SKIPPED" && status !== "PENDING")
    .sort((a, b) => a.stageId - b.stageId || a.attemptId - b.attemptId);
  return [...groupBy(ran, ({ stageId }) => stageId)].map(([stageId, attempts]) => {
    const name = attempts[0]?.name ?? "";
    const callSite = callSiteOf(name, attempts[0]?.details ?? "");
    return { stageId, stage: { name, ...(callSite && { callSite }) }, attempts };
  });
}

/** Stage ids count up from 0, and the server keeps only `spark.ui.retainedStages` of them. */
export function droppedStages({ attempts }: RunRecord): number {
  const ids = new Set(attempts.map(({ stageId }) => stageId));
  return attempts.reduce((count, { stageId }) => Math.max(count, stageId + 1), 0) - ids.size;
}

/** What the figures leave out or count twice. `subject` names the run, to start a sentence. */
export function stageNotes(record: RunRecord, subject: string): string[] {
  const ran = ranStages(record);
  const ranIds = new Set(ran.map(({ stageId }) => stageId));
  const skipped = record.attempts.filter(
    ({ status, stageId }) => status === "SKIPPED" && !ranIds.has(stageId),
  ).length;
  const retried = ran.filter(({ attempts }) => attempts.length > 1).length;
  return [
    skipped > 0 &&
      `${subject} skipped ${counted(skipped, "stage")}. A skipped stage runs no task, and is left out.`,
    retried > 0 &&
      `${subject} retried ${counted(retried, "stage")}. The figures cover every attempt.`,
  ].filter((note) => note !== false);
}
