// Reports on Spark runs, from the History Server's REST API.
import {
  applicationReply,
  environmentReply,
  type RunRecord,
  runsOf,
  type StageAttempt,
  stageReply,
  taskReply,
} from "../runs/api";
import { compareReport } from "../runs/compare";
import { localityReport, type TaskTimes, timesOf } from "../runs/locality";
import {
  type CompareReport,
  DEFAULT_THRESHOLDS,
  type LocalityReport,
  type Run,
  type Thresholds,
} from "../runs/report";
import { ranStages } from "../runs/stages";
import { formatCount } from "../runs/units";
import { HistoryConnection, HistoryError, type HistoryOptions } from "./history-connection";

export { HistoryError, type HistoryOptions };

const DEFAULT_LIMIT = 100;
const TASKS_PER_PAGE = 1000;
const MAX_TASKS = 5_000_000;

const taskPage = taskReply.array();

/** Every attempt of the latest applications, newest first. */
export async function listRuns(
  options: HistoryOptions & { limit?: number | undefined },
): Promise<Run[]> {
  const path = `applications?limit=${options.limit ?? DEFAULT_LIMIT}`;
  const applications = await new HistoryConnection(options).get(
    path,
    applicationReply.array(),
    "list of applications",
  );
  return applications.flatMap(runsOf).sort((a, b) => Date.parse(b.started) - Date.parse(a.started));
}

/** `a` and `b` are ids of runs. Without an attempt, an id means the last one. */
export async function compareRuns(
  a: string,
  b: string,
  options: HistoryOptions,
): Promise<CompareReport> {
  const connection = new HistoryConnection(options);
  return compareReport(
    await readRun(connection, a, options),
    await readRun(connection, b, options),
  );
}

export async function localityOfRun(
  id: string,
  options: HistoryOptions & { thresholds?: Partial<Thresholds> },
): Promise<LocalityReport> {
  const connection = new HistoryConnection(options);
  const record = await readRun(connection, id, options);
  const stages = ranStages(record);
  const tasks = new Map<number, TaskTimes[]>();
  let read = 0;
  for (const [index, { stageId, attempts }] of stages.entries()) {
    const kept: TaskTimes[] = [];
    tasks.set(stageId, kept);
    for (const attempt of attempts) {
      for await (const page of taskPages(connection, record.run, attempt)) {
        read += page.length;
        if (read > MAX_TASKS)
          throw connection.error(
            `lists more than ${formatCount(MAX_TASKS)} tasks, which is too many to read.`,
          );
        for (const times of page) if (times) kept.push(times);
        options.onProgress?.(
          `Reading stage ${index + 1} of ${stages.length}, ${formatCount(read)} tasks so far`,
        );
      }
    }
  }
  return localityReport(record, tasks, { ...DEFAULT_THRESHOLDS, ...options.thresholds });
}

function pathOf(id: string): string {
  // A dot segment would climb out of the API, and a URL given by mistake may hold a password.
  if (!/^\w[\w.+-]*(\/\w[\w.-]*)?$/.test(id)) {
    throw new HistoryError(
      "A run is named by its application's id, as app-20240523-0001, and may add an attempt, as ID/2.",
    );
  }
  return `applications/${id}`;
}

async function readRun(
  connection: HistoryConnection,
  given: string,
  { onProgress }: HistoryOptions,
): Promise<RunRecord> {
  const [, id = "", attempt] = pathOf(given.trim()).split("/");
  onProgress?.(`Reading ${id}`);
  const runs = runsOf(await connection.get(pathOf(id), applicationReply, `application ${id}`));
  const run = runs.find((each) => attempt === undefined || each.id === `${id}/${attempt}`);
  if (!run)
    throw connection.error(
      `has no run ${given.trim()}. It has ${runs.map((each) => each.id).join(", ") || "none"}.`,
    );
  const { sparkProperties } = await connection.get(
    `${pathOf(run.id)}/environment`,
    environmentReply,
    `settings of ${run.id}`,
  );
  const attempts = await connection.get(
    `${pathOf(run.id)}/stages`,
    stageReply.array(),
    `stages of ${run.id}`,
  );
  return { run, settings: new Map(sparkProperties), attempts };
}

/**
 * Each task once, with its times if it succeeded. The server may hold fewer than the stage counts,
 * and a gateway may cut pages short.
 */
async function* taskPages(
  connection: HistoryConnection,
  run: Run,
  stage: StageAttempt,
): AsyncGenerator<(TaskTimes | undefined)[]> {
  const path = `${pathOf(run.id)}/stages/${stage.stageId}/${stage.attemptId}/taskList`;
  const counted =
    stage.numActiveTasks + stage.numCompleteTasks + stage.numFailedTasks + stage.numKilledTasks;
  const seen = new Set<number>();
  for (let offset = 0; ;) {
    const query = `offset=${offset}&length=${TASKS_PER_PAGE}&sortBy=ID`;
    const page = await connection.get(
      `${path}?${query}`,
      taskPage,
      `tasks of stage ${stage.stageId}`,
    );
    if (page.length === 0) return;
    const fresh = page.filter(({ taskId }) => !seen.has(taskId));
    if (fresh.length === 0)
      throw connection.error(
        "sends the same tasks for every page. A proxy may be dropping the query.",
      );
    for (const { taskId } of fresh) seen.add(taskId);
    yield fresh.map(timesOf);
    offset += page.length;
    if (page.length < TASKS_PER_PAGE && seen.size >= counted) return;
  }
}
