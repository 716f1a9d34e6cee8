// Where a value for a Spark key has to go, so that a job starts with it.
import { posix } from "node:path";
import { type Location, locate } from "../base/text";
import { addSetting, changeValue } from "../fixes/settings";
import { precedenceOf } from "../jobs/job";
import { survivors } from "../jobs/setting-for";
import { startsSpark } from "../jobs/spark";
import { groupsOf } from "../options/groups";
import { type Group, textOf } from "../options/setting";
import type { Edit } from "../fixes/fix";
import { setForJob, sourcesOf } from "../fixes/spark/job-settings";
import { allJobs, isGroupShared } from "../jobs/spark-sharing";
import { isExcluded } from "../project/settings";
import type { SourceFile, Workspace } from "../project/workspace";
import { jobsOfRun, type RunClues } from "./job-of-run";

const DEFAULTS = "spark-defaults.conf";

export interface SparkSettingPlace {
  readonly kind: "change" | "add" | "create";
  readonly at: Location;
  /**
   * The edits are absent if the value is computed or templated, or the file cannot take the change.
   */
  readonly edits?: readonly Edit[];
  /** The file that the job starts from, if the project has a job. */
  readonly job?: string | undefined;
  /** The run is known to be of this job, and of no other. */
  readonly isOfRun?: boolean;
}

/**
 * In a project of several jobs, one place for each job that `run` may have come from, or for every
 * job if it fits none.
 */
export function placesToSet(
  workspace: Workspace,
  key: string,
  value: string,
  folder: string | undefined,
  run: RunClues = { sites: [] },
): SparkSettingPlace[] {
  const jobs = allJobs(workspace).filter((main) => !isExcluded(main));
  const fitting = jobsOfRun(jobs, run);
  const isOfRun = fitting.length === 1;
  if (jobs.length > 1) {
    const offered = fitting.length > 0 ? fitting : jobs;
    return offered.map((main) => ({ ...placeForJob(main, key, value), job: main.path, isOfRun }));
  }
  return placesInProject(workspace, jobs, { key, value }, folder).map((place) => ({
    ...place,
    job: jobs[0]?.path,
    isOfRun,
  }));
}

/**
 * The places that set the key, those that win first. Without any, the files of defaults that can
 * take it. Without those, a new file in `folder`.
 */
function placesInProject(
  workspace: Workspace,
  jobs: readonly SourceFile[],
  { key, value }: { key: string; value: string },
  folder: string | undefined,
): SparkSettingPlace[] {
  const isShared = (group: Group): boolean => jobs.length > 0 && isGroupShared(jobs, group);
  const groups = groupsOf(workspace, "spark").filter(
    (group) => startsSpark(group) && !isExcluded(group.file),
  );
  const settings = groups
    .toSorted((a, b) => precedenceOf(b) - precedenceOf(a))
    .flatMap((group) => survivors(group, key));
  if (settings.length > 0) {
    return settings.map((setting) => ({
      kind: "change",
      at: locate(setting.group.file.path, setting.valueSpan),
      edits:
        textOf(setting) === undefined || isShared(setting.group)
          ? undefined
          : changeValue(setting, value),
    }));
  }
  const files = groups.filter(({ medium }) => medium === "spark-properties");
  const takers = files.some(isDefaults) ? files.filter(isDefaults) : files;
  if (takers.length > 0) {
    return takers.map((group) => {
      const edits = isShared(group) ? undefined : addSetting(group, key, value);
      return {
        kind: "add",
        at: locate(group.file.path, edits?.[0] ?? { start: 0, end: 0 }),
        edits,
      };
    });
  }
  if (folder === undefined) return [];
  const at = { file: posix.join(folder, "conf", DEFAULTS), start: 0, end: 0 };
  if (workspace.file(at.file)) return [{ kind: "add", at }];
  return [{ kind: "create", at, edits: [{ ...at, text: `${key} ${value}\n`, create: true }] }];
}

/** A run is one job's, so what the jobs share stays as it is. */
function placeForJob(main: SourceFile, key: string, value: string): SparkSettingPlace {
  const { settings } = sourcesOf(main, key);
  const computed = settings.find((setting) => textOf(setting) === undefined);
  const outcome = computed ? undefined : setForJob(main, [{ kind: "value", key, value }]);
  const edit = outcome?.edits.at(-1);
  if (outcome && edit)
    return {
      kind: outcome.added.length > 0 ? "add" : "change",
      at: locate(edit.file, edit),
      edits: outcome.edits,
    };
  const setting = computed ?? settings[0];
  return setting
    ? { kind: "change", at: locate(setting.group.file.path, setting.valueSpan) }
    : { kind: "add", at: locate(main.path, { start: 0, end: 0 }) };
}

function isDefaults({ file }: Group): boolean {
  return posix.basename(file.path) === DEFAULTS;
}
