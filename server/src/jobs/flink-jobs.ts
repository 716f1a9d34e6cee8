// Flink jobs as `settingFor` takes them.
import { memo, memoBy, sameItems } from "../base/memo";
import { groupsAround, groupsOf } from "../options/groups";
import type { Group } from "../options/setting";
import { isCode } from "../project/identifiers";
import { moduleFolderOf, projectFolderOf } from "../project/modules";
import type { SourceFile, Workspace } from "../project/workspace";
import { callsTo } from "../semantic/apis/calls";
import { FLINK, flinkDependents } from "../semantic/apis/flink";
import { hasMain } from "./entry-points";
import { isRunFromMain, type JobCode, jobsAt, mayRunUnseenCode, usersOf } from "./flink";
import { codeGroupsIn, groupsAsRun } from "./flink-code";
import type { FlinkProgram } from "./flink-programs";
import { anyOf, type Job, jobInProject, type Layer, oneOf, precedenceOf } from "./job";
import { mayRunAnyClass, runsClass } from "./programs";

const codeGroups = memo(
  (workspace: Workspace): Group[] => {
    const withObjects = groupsOf(workspace, "flink")
      .map(({ file }) => file)
      .filter(isCode);
    return [...new Set([...flinkDependents(workspace), ...withObjects])].flatMap(codeGroupsIn);
  },
  { same: sameItems },
);

const codeGroupsOfProject = memoBy(
  (workspace: Workspace, project) =>
    codeGroups(workspace).filter(
      ({ file }) => projectFolderOf(file) === project || moduleFolderOf(file) === "",
    ),
  { same: sameItems },
);

const hasEntryPoint = memoBy((workspace: Workspace, module) =>
  flinkDependents(workspace).some((file) => moduleFolderOf(file) === module && hasMain(file)),
);

/** Tells whether a group lies in another module, which has jobs of its own. */
function belongsToNeighbour({ file }: Group, main: SourceFile): boolean {
  const module = moduleFolderOf(file);
  return (
    module !== "" && !main.path.startsWith(`${module}/`) && hasEntryPoint(file.workspace, module)
  );
}

const groupsRunBy = memo(({ file, walk, paths }: FlinkProgram): Group[] => {
  const reached = codeGroups(file.workspace).filter((group) => paths.has(group.file.path));
  return groupsAsRun(reached, walk);
});

/** Returns the settings in a project's code that no `main` is seen to make. */
const unplacedGroups = memoBy((workspace: Workspace, project): Group[] =>
  codeGroupsOfProject(workspace, project).flatMap((group) => {
    const settings = group.settings.filter(
      ({ keySpan }) => !isRunFromMain(group.file, keySpan.start),
    );
    return settings.length > 0 ? { ...group, settings } : [];
  }),
);

/** Tells whether a job is taken to run the code in a file that no `main` is seen to run. */
function isTakenToRun({ main, file, link }: JobCode, other: SourceFile): boolean {
  if (other === file) return link !== "runs";
  if (main || moduleFolderOf(other) !== moduleFolderOf(file)) return false;
  const buildsOwnJob = callsTo(other, FLINK.addOperator).length > 0;
  return !buildsOwnJob || usersOf(file).includes(other) || usersOf(other).includes(file);
}

function layersOf(job: JobCode, reach: "seen" | "possible"): Layer[] {
  const { main } = job;
  const home = main?.file ?? job.file;
  const takesAll = reach === "possible" && mayRunUnseenCode(job);
  const walked = main ? groupsRunBy(main) : [];
  const others =
    reach === "possible" && !main
      ? codeGroupsOfProject(home.workspace, projectFolderOf(home))
      : unplacedGroups(home.workspace, projectFolderOf(home));
  const unwalked = others.filter(({ file }) => takesAll || isTakenToRun(job, file));
  const sure = [...walked, ...unwalked.filter(({ file }) => !main && file === home)];
  const starting = groupsAround(home, "flink").filter(
    (group) =>
      precedenceOf(group) < 2 &&
      (main && !mayRunAnyClass(group)
        ? runsClass(group, main.owner.name)
        : !belongsToNeighbour(group, home)),
  );
  return [
    { ...anyOf([...walked, ...unwalked]), choices: sure.map((group) => [group]) },
    oneOf(starting.filter((group) => precedenceOf(group) === 1)),
    oneOf(starting.filter((group) => precedenceOf(group) === 0)),
  ];
}

/** Returns a job with the settings that it is seen to have. An alarm may rest on these. */
export function flinkJobAsSeen(job: JobCode): Job {
  return jobInProject(job.main?.file ?? job.file, "flink", [layersOf(job, "seen")]);
}

/** Returns a job with every setting that it may have. These may keep a rule quiet. */
export function flinkJobAsPossible(job: JobCode): Job {
  return jobInProject(job.main?.file ?? job.file, "flink", [layersOf(job, "possible")]);
}

/** Returns the job that runs a file, with all that it may set. It may stand for several. */
export function flinkJobOf(file: SourceFile): Job {
  const launches = jobsAt(file).map((job) => layersOf(job, "possible"));
  return jobInProject(file, "flink", launches);
}

/** Returns a job that stands for every Flink job of a file's project. */
export const anyFlinkJobAround = memo((file: SourceFile): Job => {
  const groups = [
    ...codeGroupsOfProject(file.workspace, projectFolderOf(file)),
    ...groupsAround(file, "flink").filter((group) => !isCode(group.file)),
  ];
  return jobInProject(file, "flink", [[anyOf(groups)]]);
});
