// Flink jobs as `settingFor` takes them.
import { memo, memoBy, sameItems } from "../base/memo";
import { groupsAround, groupsOf } from "../options/groups";
import type { Group } from "../options/setting";
import { isCode } from "../project/identifiers";
import { moduleFolderOf, projectFolderOf } from "../project/modules";
import type { SourceFile, Workspace } from "../project/workspace";
import { flinkDependents } from "../semantic/apis/flink";
import { hasMain } from "./entry-points";
import { jobsOf } from "./flink";
import { codeGroupsIn } from "./flink-code";
import { anyOf, type Job, jobInProject, type Layer, oneOf, precedenceOf } from "./job";
import { mayRunAnyClass, runsClassOf } from "./programs";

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

/** `main` is an entry point, or a file of which no entry point is known. */
const layersFrom = memo((main: SourceFile): Layer[] => {
  const code = codeGroupsOfProject(main.workspace, projectFolderOf(main));
  const own = code.filter(({ file }) => file === main);
  const helpers = code.filter(({ file }) => {
    if (file === main) return false;
    const jobs = jobsOf(file);
    const isUnplaced = jobs.length === 0 || !hasMain(main);
    return isUnplaced ? moduleFolderOf(file) === moduleFolderOf(main) : jobs.includes(main);
  });
  const outside = groupsAround(main, "flink").filter((group) => precedenceOf(group) < 2);
  const mayStart = (group: Group): boolean =>
    mayRunAnyClass(group) || !hasMain(main)
      ? !belongsToNeighbour(group, main)
      : runsClassOf(group, main);
  const starting = outside.filter(mayStart);
  return [
    { ...anyOf([...own, ...helpers]), choices: own.map((group) => [group]) },
    oneOf(starting.filter((group) => precedenceOf(group) === 1)),
    oneOf(starting.filter((group) => precedenceOf(group) === 0)),
  ];
});

/** Returns the job that runs a file. Where several may, it stands for all of them. */
export function flinkJobOf(file: SourceFile): Job {
  const mains = jobsOf(file);
  return jobInProject(file, "flink", (mains.length > 0 ? mains : [file]).map(layersFrom));
}

/** Returns a job that stands for every Flink job of a file's project. */
export const anyFlinkJobAround = memo((file: SourceFile): Job => {
  const groups = [
    ...codeGroupsOfProject(file.workspace, projectFolderOf(file)),
    ...groupsAround(file, "flink").filter((group) => !isCode(group.file)),
  ];
  return jobInProject(file, "flink", [[anyOf(groups)]]);
});
