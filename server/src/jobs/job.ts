// A job, as far as its settings go: the groups that it may start with, in their order of
// precedence. `settingFor` answers from this value alone, so whoever builds it decides its scope.
import { memo, memoBy } from "../base/memo";
import { groupsAround } from "../options/groups";
import type { Group, SchemaId, Setting } from "../options/setting";
import type { SourceFile } from "../project/workspace";
import { filesNamingUnread } from "./unread-keys";

/** Groups of equal precedence. */
export interface Layer {
  /** All that may apply. */
  readonly groups: readonly Group[];
  /** Of each of these lists, the job is sure to get one group. */
  readonly choices: readonly (readonly Group[])[];
  /** The job may get more settings at this level than the groups show. */
  readonly open: boolean;
  /** Returns a group's settings of a key, where this job may not make them as they are written. */
  readonly asRun?: (group: Group, key: string) => readonly Setting[];
  /** Returns the groups that set a key. A layer that many jobs share saves a search with it. */
  readonly groupsWith?: (key: string) => readonly Group[];
}

export interface Job {
  readonly schema: SchemaId;
  /** The file whose versions decide the names and the defaults of keys. */
  readonly file: SourceFile;
  /** For each way in which the job may be started, its layers, with the one that wins first. */
  readonly launches: readonly (readonly Layer[])[];
  /** Tells whether a file that no reader follows may set a key for the job. */
  readonly mayBeSetUnread: (key: string) => boolean;
}

/** Returns a job that any script or template of the file's project may set more keys for. */
export function jobInProject(file: SourceFile, schema: SchemaId, launches: Job["launches"]): Job {
  return {
    schema,
    file,
    launches,
    mayBeSetUnread: (key) => filesNamingUnread(file, key).length > 0,
  };
}

/** Splits a job into one for each way in which it may be started. */
export function byLaunch(job: Job): Job[] {
  return job.launches.map((layers) => ({ ...job, launches: [layers] }));
}

/** Returns a layer of groups of which the job gets one. */
export function oneOf(groups: readonly Group[]): Layer {
  return { groups, choices: groups.length > 0 ? [groups] : [], open: false };
}

/** Returns a layer of groups of which the job may get any, or none. */
export function anyOf(groups: readonly Group[]): Layer {
  return { groups, choices: [], open: false };
}

/** Returns a job that gets exactly these groups, of which an earlier one wins. */
export function jobWithOnly(first: Group, ...rest: Group[]): Job {
  const layers = [first, ...rest].map((group) => oneOf([group]));
  return {
    schema: first.schema,
    file: first.file,
    launches: [layers],
    mayBeSetUnread: () => false,
  };
}

const groupsWith = memoBy((groups: readonly Group[], key): readonly Group[] =>
  groups.filter(({ settings }) => settings.some((setting) => setting.key === key)),
);

const sharedLayerOf = memo((groups: readonly Group[]): Layer => ({
  ...anyOf(groups),
  open: groups.some((group) => group.open && group.timing === "start"),
  groupsWith: (key) => groupsWith(groups, key),
}));

/** Returns a job that stands for every job of a file's project: any of its groups may apply. */
export function anyJobAround(file: SourceFile, schema: SchemaId): Job {
  return jobInProject(file, schema, [[sharedLayerOf(groupsAround(file, schema))]]);
}

/** Code wins over a command or a manifest, and those win over a file of defaults. */
export function precedenceOf({ medium }: Group): number {
  if (medium === "code" || medium === "sql") return 2;
  return medium === "command-line" || medium === "manifest" ? 1 : 0;
}
