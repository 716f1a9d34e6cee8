// Reports on Spark runs, from the History Server's REST API.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unescape } from "node:querystring";
import type { Period } from "../options/spark/data";
import { runInAddress } from "../runs/addresses";
import {
  applicationReply,
  environmentReply,
  queryReply,
  type RunRecord,
  runsOf,
  type StageAttempt,
  stageReply,
  type StoredRdd,
  storedRddReply,
  taskReply,
} from "../runs/api";
import { rereaders } from "../runs/caches";
import { compareReport } from "../runs/compare";
import type { SparkKeys } from "../runs/defaults";
import { localityReport, type TaskTimes, timesOf } from "../runs/locality";
import { planShape } from "../runs/plans";
import { programOf } from "../runs/program";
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
const QUERIES_PER_PAGE = 50;
const MAX_QUERIES = 10_000;
const MAX_CACHE_PROBES = 100;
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

/**
 * `a` and `b` are ids of runs. Without an attempt, an id means the last one. `root` is the
 * package's folder, whose data has Spark's defaults.
 */
export async function compareRuns(
  a: string,
  b: string,
  options: HistoryOptions & { root: string },
): Promise<CompareReport> {
  const connection = new HistoryConnection(options);
  const read = async (id: string): Promise<RunRecord> => {
    const record = await readRun(connection, id, options);
    const plans = await readPlans(connection, record.run);
    return { ...record, plans, stored: await readStored(connection, record) };
  };
  return compareReport(await read(a), await read(b), readSparkKeys(options.root));
}

function readSparkKeys(root: string): SparkKeys {
  const text = readFileSync(join(root, "data", "config", "spark.json"), "utf8");
  return new Map(Object.entries((JSON.parse(text) as { keys: Record<string, Period[]> }).keys));
}

/** Returns undefined if the server does not give them all, as that of Spark 3.0 does not. */
async function readPlans(connection: HistoryConnection, run: Run): Promise<RunRecord["plans"]> {
  const plans: { id: number; shape: string }[] = [];
  while (plans.length < MAX_QUERIES) {
    const query = `details=false&planDescription=true&offset=${plans.length}&length=${QUERIES_PER_PAGE}`;
    const page = await connection.find(
      `${pathOf(run.id)}/sql?${query}`,
      queryReply.array(),
      `SQL queries of ${run.id}`,
    );
    if (!page) return undefined;
    for (const { id, planDescription } of page)
      plans.push({
        id,
        shape: createHash("sha256").update(planShape(planDescription)).digest("hex"),
      });
    if (page.length < QUERIES_PER_PAGE) return plans;
  }
  return undefined;
}

/** The server lists only the RDDs whose blocks were logged, but answers for any persisted one. */
async function readStored(connection: HistoryConnection, record: RunRecord): Promise<StoredRdd[]> {
  const path = `${pathOf(record.run.id)}/storage/rdd`;
  const subject = `caches of ${record.run.id}`;
  const stored = (await connection.find(path, storedRddReply.array(), subject)) ?? [];
  if (stored.length === 0) {
    for (const id of [...rereaders(record).keys()].slice(0, MAX_CACHE_PROBES)) {
      const rdd = await connection.find(`${path}/${id}`, storedRddReply, subject);
      if (rdd) stored.push(rdd);
    }
  }
  return stored.sort((a, b) => a.id - b.id);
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
            `lists more than ${formatCount(MAX_TASKS)} tasks, which is too many to read. Lower its spark.ui.retainedTasks.`,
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
  return `applications/${id.split("/").map(encodeURIComponent).join("/")}`;
}

/** The application and any attempt, from an id or from the address of one of the run's pages. */
function partsOfId(given: string): string[] {
  const text = given.trim();
  const isAddress = /^https?:\/\//i.test(text) && URL.canParse(text);
  const parts = isAddress
    ? (runInAddress(new URL(text)) ?? "").split("/").map((part) => unescape(part))
    : text.split("/");
  // A dot segment would climb out of the API, and a URL given by mistake may hold a password.
  if (parts.length > 2 || parts.some((part) => /^\.{0,2}$|[/\p{Cc}\p{Cs}]/u.test(part))) {
    throw new HistoryError(
      "A run is named by its application's id, as app-20240523-0001, and may add an attempt, as ID/2.",
      "run",
    );
  }
  return parts;
}

async function readRun(
  connection: HistoryConnection,
  given: string,
  { onProgress }: HistoryOptions,
): Promise<RunRecord> {
  const [id = "", attempt] = partsOfId(given);
  onProgress?.(`Reading ${id}`);
  const runs = runsOf(await connection.get(pathOf(id), applicationReply, `application ${id}`));
  const run = runs.find((each) => attempt === undefined || each.id === `${id}/${attempt}`);
  if (!run)
    throw connection.error(
      `has no run ${id}/${attempt ?? ""}. It has ${runs.map((each) => each.id).join(", ") || "none"}.`,
      "run",
    );
  const { sparkProperties, systemProperties } = await connection.get(
    `${pathOf(run.id)}/environment`,
    environmentReply,
    `settings of ${run.id}`,
  );
  const attempts = await connection.get(
    `${pathOf(run.id)}/stages`,
    stageReply.array(),
    `stages of ${run.id}`,
  );
  const program = programOf(new Map(systemProperties).get("sun.java.command") ?? "");
  return { run, settings: new Map(sparkProperties), attempts, program };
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
        "sends the same tasks for every page. Check that no proxy or gateway drops the query.",
      );
    for (const { taskId } of fresh) seen.add(taskId);
    yield fresh.map(timesOf);
    offset += page.length;
    if (page.length < TASKS_PER_PAGE && seen.size >= counted) return;
  }
}
