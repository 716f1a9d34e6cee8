import type { RunRecord, Task } from "./api";
import { brokenStages, failureOf } from "./failure";
import { overridingWaits, recommendWait } from "./recommendation";
import {
  type Flag,
  type Level,
  LEVELS,
  type LocalityReport,
  type LocalityStage,
  type Thresholds,
} from "./report";
import { counted, droppedStages, type RanStage, ranStages, stageNotes, sum } from "./stages";
import { formatDuration, formatShare } from "./units";

/** The little that is kept of a successful task. */
export interface TaskTimes {
  level: Level;
  duration: number;
  runTime: number;
  fetchWait: number;
  schedulerDelay: number;
}

/**
 * Returns undefined unless the task succeeded. Scheduler delay is as on Spark's stage page: the
 * time that nothing else accounts for.
 */
export function timesOf({
  status,
  taskLocality,
  launchTime,
  resultFetchStart,
  duration,
  taskMetrics,
}: Task): TaskTimes | undefined {
  if (status !== "SUCCESS" || !taskMetrics) return undefined;
  const {
    executorRunTime: runTime,
    executorDeserializeTime,
    resultSerializationTime,
    shuffleReadMetrics,
  } = taskMetrics;
  const gettingResult =
    resultFetchStart && resultFetchStart > 0 ? launchTime + duration - resultFetchStart : 0;
  const schedulerDelay = Math.max(
    0,
    duration - runTime - executorDeserializeTime - resultSerializationTime - gettingResult,
  );
  return {
    level: taskLocality,
    duration,
    runTime,
    fetchWait: shuffleReadMetrics.fetchWaitTime,
    schedulerDelay,
  };
}

/** With an even number of values this takes the upper one, as Spark's stage page does. */
function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

function share(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

function byLevel(value: (level: Level) => number): Record<Level, number> {
  return Object.fromEntries(LEVELS.map((level) => [level, value(level)])) as Record<Level, number>;
}

/**
 * Spark reports a task with no preference as PROCESS_LOCAL. So any other level but NO_PREF shows
 * data that lives somewhere, even from a source that counts no input.
 */
function readsOf({ attempts }: RanStage, levels: Record<Level, number>): LocalityStage["reads"] {
  if (attempts.some((each) => each.shuffleReadBytes > 0 || each.shuffleReadRecords > 0))
    return "shuffle";
  const placed = levels.NODE_LOCAL + levels.RACK_LOCAL + levels.ANY > 0;
  return placed || attempts.some((each) => each.inputBytes > 0 || each.inputRecords > 0)
    ? "input"
    : "nothing";
}

function* flagsOf(stage: Omit<LocalityStage, "flags">, limits: Thresholds): Generator<Flag> {
  const { levels, fetchWaitShare, schedulerDelay } = stage;
  const judged = stage.tasks - levels.NO_PREF;
  if (stage.reads === "input" && judged > 0) {
    const [local, any] = [(levels.PROCESS_LOCAL + levels.NODE_LOCAL) / judged, levels.ANY / judged];
    if (local < limits.minLocal) {
      const message = `${formatShare(local)} of tasks ran node-local or better, which is under ${formatShare(limits.minLocal)}.`;
      yield { kind: "low-locality", message };
    }
    if (any > limits.maxAny) {
      yield {
        kind: "any-locality",
        message: `${formatShare(any)} of tasks ran at ANY, which is over ${formatShare(limits.maxAny)}.`,
      };
    }
  }
  if (fetchWaitShare > limits.maxFetchWait) {
    const message = `Fetch wait took ${formatShare(fetchWaitShare)} of run time, which is over ${formatShare(limits.maxFetchWait)}.`;
    yield { kind: "fetch-wait", message };
  }
  if (schedulerDelay > limits.maxSchedulerDelay) {
    const message = `The median scheduler delay is ${formatDuration(schedulerDelay)}, which is over ${formatDuration(limits.maxSchedulerDelay)}.`;
    yield { kind: "scheduler-delay", message };
  }
}

function localityStage(
  ran: RanStage,
  tasks: readonly TaskTimes[],
  thresholds: Thresholds,
): LocalityStage {
  const levels = byLevel((level) => tasks.filter((task) => task.level === level).length);
  const [runTime, fetchWait] = [
    sum(tasks, (task) => task.runTime),
    sum(tasks, (task) => task.fetchWait),
  ];
  const stage = {
    stageId: ran.stageId,
    ...ran.stage,
    attempts: ran.attempts.length,
    reads: readsOf(ran, levels),
    tasks: tasks.length,
    levels,
    shares: byLevel((level) => share(levels[level], tasks.length)),
    runTime,
    fetchWait,
    fetchWaitShare: share(fetchWait, runTime),
    schedulerDelay: median(tasks.map((task) => task.schedulerDelay)),
    medianTaskTime: median(tasks.map((task) => task.duration)),
  };
  return { ...stage, flags: [...flagsOf(stage, thresholds)] };
}

function summaryOf(stages: readonly LocalityStage[], dropped: number): string[] {
  if (stages.every(({ tasks }) => tasks === 0))
    return ["No task has finished, so there is nothing to judge."];
  const flagged = stages.filter(({ flags }) => flags.length > 0).length;
  const all = counted(stages.length, "stage");
  return [
    flagged > 0
      ? `${flagged} of ${all} ${flagged === 1 ? "is" : "are"} flagged.`
      : `Nothing is flagged in ${all}.`,
    ...(dropped > 0
      ? [
          `The server has dropped ${counted(dropped, "more stage")}: raise its spark.ui.retainedStages.`,
        ]
      : []),
    ...(stages.some(({ reads }) => reads === "input")
      ? []
      : ["No stage reads only input, so locality is not judged."]),
  ];
}

function notesOf(record: RunRecord, stages: readonly LocalityStage[]): string[] {
  const unlisted =
    sum(record.attempts, (each) => each.numCompleteTasks) - sum(stages, ({ tasks }) => tasks);
  const { cancelled } = brokenStages(record);
  return [
    cancelled.length > 0 && `The run has ${counted(cancelled.length, "cancelled stage")}.`,
    !record.run.finished && "The run has not finished, so the figures are those so far.",
    unlisted > 0 &&
      `The figures lack ${counted(unlisted, "task")} that the server does not list: see its spark.ui.retainedTasks.`,
    ...stageNotes(record, "The run"),
    ...overridingWaits(record).map(
      (key) => `The run sets ${key}, which wins over spark.locality.wait at that level.`,
    ),
    "Spark reports a task with no preference as PROCESS_LOCAL. The locality of a stage that reads a shuffle is not judged.",
  ].filter((note) => note !== false);
}

/** `tasks` holds the successful tasks of each stage, by its id. */
export function localityReport(
  record: RunRecord,
  tasks: ReadonlyMap<number, readonly TaskTimes[]>,
  thresholds: Thresholds,
): LocalityReport {
  const stages = ranStages(record).map((ran) =>
    localityStage(ran, tasks.get(ran.stageId) ?? [], thresholds),
  );
  const input = stages.filter((stage) => stage.reads === "input" && stage.tasks > 0);
  const times = (input.length > 0 ? input : stages)
    .flatMap(({ stageId }) => tasks.get(stageId) ?? [])
    .map((task) => task.duration);
  const failure = failureOf(record, "The run");
  return {
    kind: "locality",
    run: record.run,
    program: record.program?.entry,
    failure,
    thresholds,
    summary: [...(failure ? [failure] : []), ...summaryOf(stages, droppedStages(record))],
    stages,
    ...(times.length > 0 && {
      recommendation: recommendWait(
        record,
        median(times),
        input.length > 0 ? "input task" : "task",
      ),
    }),
    notes: notesOf(record, stages),
  };
}
