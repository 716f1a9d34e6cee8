// The parts of the replies of Spark's REST API that the reports read. Times are in milliseconds
// unless marked.
import * as z from "zod";
import type { DriverProgram } from "./program";
import { LEVELS, type Run } from "./report";

const LAST_DATE = 8.64e15;
const id = z.int().nonnegative();
const epoch = z.int().min(-LAST_DATE).max(LAST_DATE);
/** Spark writes `2024-05-23T08:50:35.083GMT`. */
const date = z
  .string()
  .transform((text) => Date.parse(text.replace(/GMT$/, "Z")))
  .pipe(epoch);

const attempt = z.object({
  attemptId: z.string().nullish(),
  startTimeEpoch: epoch,
  lastUpdatedEpoch: epoch,
  /** The duration is zero until the attempt ends. */
  duration: z.number(),
  sparkUser: z.string(),
  completed: z.boolean(),
  appSparkVersion: z.string(),
});

export const applicationReply = z.object({
  id: z.string(),
  name: z.string(),
  attempts: z.array(attempt),
});

export const environmentReply = z.object({
  sparkProperties: z.array(z.tuple([z.string(), z.string()])),
  systemProperties: z.array(z.tuple([z.string(), z.string()])).nullish(),
});

export const stageReply = z.object({
  stageId: id,
  attemptId: id,
  status: z.enum(["ACTIVE", "COMPLETE", "FAILED", "PENDING", "SKIPPED"]),
  name: z.string(),
  /** The stack trace of the call that made the stage. */
  details: z.string().nullish(),
  description: z.string().nullish(),
  submissionTime: date.nullish(),
  completionTime: date.nullish(),
  failureReason: z.string().nullish(),
  rddIds: z.array(id).nullish(),
  peakExecutionMemory: z.number().nullish(),
  numTasks: z.number().nullish(),
  numActiveTasks: z.number(),
  numCompleteTasks: z.number(),
  numFailedTasks: z.number(),
  numKilledTasks: z.number(),
  executorRunTime: z.number(),
  /** The unit is nanoseconds. */
  executorCpuTime: z.number(),
  executorDeserializeTime: z.number(),
  resultSerializationTime: z.number(),
  jvmGcTime: z.number(),
  memoryBytesSpilled: z.number(),
  diskBytesSpilled: z.number(),
  inputBytes: z.number(),
  inputRecords: z.number(),
  shuffleReadBytes: z.number(),
  shuffleReadRecords: z.number(),
  shuffleWriteBytes: z.number(),
  shuffleWriteRecords: z.number(),
  /** The unit is nanoseconds. */
  shuffleWriteTime: z.number(),
});

export const taskReply = z.object({
  taskId: id,
  status: z.string(),
  taskLocality: z.enum(LEVELS),
  launchTime: date,
  resultFetchStart: date.nullish(),
  /** Spark leaves out a duration of 0. */
  duration: z
    .number()
    .nullish()
    .transform((duration) => duration ?? 0),
  taskMetrics: z
    .object({
      executorRunTime: z.number(),
      executorDeserializeTime: z.number(),
      resultSerializationTime: z.number(),
      shuffleReadMetrics: z.object({ fetchWaitTime: z.number() }),
    })
    .nullish(),
});

export const queryReply = z.object({ id, planDescription: z.string() });

export const storedRddReply = z.object({
  id,
  name: z.string(),
  storageLevel: z.string(),
  memoryUsed: z.number(),
  diskUsed: z.number(),
});

export type StoredRdd = z.infer<typeof storedRddReply>;
export type StageAttempt = z.infer<typeof stageReply>;
export type Task = z.infer<typeof taskReply>;

/** What the server holds of one run, short of its tasks. */
export interface RunRecord {
  run: Run;
  settings: ReadonlyMap<string, string>;
  attempts: readonly StageAttempt[];
  program?: DriverProgram | undefined;
  /** The SQL queries, each with a digest of its plan. Only a comparison reads them. */
  plans?: readonly { id: number; shape: string }[] | undefined;
  /** The persisted RDDs. Only a comparison reads them. */
  stored?: readonly StoredRdd[];
}

/** The attempts of an application, the last one first. */
export function runsOf({ id, name, attempts }: z.infer<typeof applicationReply>): Run[] {
  return attempts
    .toSorted((a, b) => b.startTimeEpoch - a.startTimeEpoch)
    .map((each) => ({
      id: each.attemptId ? `${id}/${each.attemptId}` : id,
      name,
      user: each.sparkUser,
      sparkVersion: each.appSparkVersion,
      started: new Date(each.startTimeEpoch).toISOString(),
      duration: each.completed
        ? each.duration
        : Math.max(0, each.lastUpdatedEpoch - each.startTimeEpoch),
      finished: each.completed,
    }));
}
