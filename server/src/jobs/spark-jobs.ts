// Spark jobs as `settingFor` takes them: from an entry point, or from a group of settings.
import { memo, memoBy } from "../base/memo";
import { groupsAround, groupsOf } from "../options/groups";
import type { Group } from "../options/setting";
import type { SourceFile } from "../project/workspace";
import { codeLayer } from "./conf-objects";
import { anyOf, type Job, jobInProject, type Layer, oneOf, precedenceOf } from "./job";
import { type Launch, launchesOf, startsAfresh, startsSpark } from "./spark";
import { settingsAsRun } from "./spark-bindings";
import { isDefaults, isPythonFile, outsideGroupsOf, scriptsRunning } from "./spark-sharing";

const layersOf = memo((launch: Launch): Layer[] => {
  const asRun = memoBy((group: Group, key) => settingsAsRun(launch.main, group, key));
  const code = { ...codeLayer(launch.code), asRun };
  const outside = [launch.command, launch.properties].filter((group) => group !== undefined);
  return [
    { ...code, open: code.open || !startsAfresh(launch) },
    ...outside.map((group) => ({ ...oneOf([group]), open: group.open })),
  ];
});

/** Returns a Java or Scala job that is started in one way. */
export function jobOfLaunch(launch: Launch): Job {
  return jobInProject(launch.main, "spark", [layersOf(launch)]);
}

/** Returns the groups in a script's own code and in the modules that it imports. */
export function pythonGroupsOf(script: SourceFile): Group[] {
  return groupsOf(script.workspace, "spark").filter(
    (group) =>
      startsSpark(group) && isPythonFile(group.file) && scriptsRunning(group.file).includes(script),
  );
}

/** Returns the job that runs a file. Where several may, it stands for all of them. */
export function sparkJobOf(file: SourceFile): Job {
  if (!isPythonFile(file)) return jobInProject(file, "spark", launchesOf(file).map(layersOf));
  const outside = outsideGroupsOf(file);
  const layers = [
    codeLayer(pythonGroupsOf(file)),
    oneOf(outside.filter(({ medium }) => medium !== "spark-properties")),
    oneOf(outside.filter(({ medium }) => medium === "spark-properties")),
  ];
  return jobInProject(file, "spark", [layers]);
}

function jobAmong(group: Group, around: readonly Group[]): Job {
  const own = precedenceOf(group);
  // Two commands start two jobs.
  const isOtherCommand = (other: Group): boolean => own === 1 && precedenceOf(other) === 1;
  const others = around.filter(
    (other) => other !== group && startsSpark(other) && !isOtherCommand(other),
  );
  const mayOverride = (other: Group): boolean =>
    precedenceOf(other) > own || other.medium === "code";
  const below = others.filter((other) => !mayOverride(other));
  const defaults = below.filter(({ file }) => isDefaults(file));
  const inheritsDefaults = own > 0 && defaults.length === 1;
  const layers = [
    {
      groups: [group, ...others.filter(mayOverride)],
      choices: [[group]],
      open: [group, ...others].some(({ open }) => open),
    },
    { ...anyOf(below), choices: inheritsDefaults ? [defaults] : [] },
  ];
  return jobInProject(group.file, "spark", [layers]);
}

/**
 * Returns a job that starts with a group, and perhaps with any other group of the project. The
 * group's own settings come first in an answer.
 */
export const jobStartedWith = memo((group: Group): Job =>
  jobAmong(group, groupsAround(group.file, "spark")),
);

const soleDefaultsIn = memo((groups: readonly Group[]): Group[] => {
  const defaults = groups.filter((group) => startsSpark(group) && isDefaults(group.file));
  return defaults.length === 1 ? defaults : [];
});

/**
 * Returns a job with only a group and the project's defaults. Each value that it may have is one
 * that `jobStartedWith` may have too, and its cost does not grow with the project.
 */
export const smallestJobWith = memo((group: Group): Job =>
  jobAmong(group, soleDefaultsIn(groupsAround(group.file, "spark"))),
);
