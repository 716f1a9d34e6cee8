// Flink jobs as `settingFor` takes them.
import { memo, memoBy, sameItems } from "../base/memo";
import { words } from "../base/text";
import { groupsAround, groupsOf } from "../options/groups";
import type { Group } from "../options/setting";
import { isCode } from "../project/identifiers";
import { isTestSource, moduleFolderOf, projectFolderOf } from "../project/modules";
import { filesWithWords } from "../project/words";
import type { SourceFile, Workspace } from "../project/workspace";
import { callsTo } from "../semantic/apis/calls";
import { FLINK, flinkDependents } from "../semantic/apis/flink";
import { isRunFromMain, type JobCode, jobsAt, mayRunUnseenCode, usersOf } from "./flink";
import { codeGroupsIn, groupsAsRun, methodGroupsIn } from "./flink-code";
import type { FlinkProgram } from "./flink-programs";
import { anyOf, type Job, jobInProject, type Layer, oneOf, precedenceOf } from "./job";
import { neighbourTest } from "./neighbours";
import { mayRunAnyClass, runsClass } from "./programs";

const belongsToNeighbour = neighbourTest(flinkDependents);

/** Tells whether a job is taken to run the code in a file that no `main` is seen to run. */
function isTakenToRun({ main, file, link }: JobCode, other: SourceFile): boolean {
  if (other === file) return link !== "runs";
  if (main || moduleFolderOf(other) !== moduleFolderOf(file)) return false;
  const buildsOwnJob = callsTo(other, FLINK.addOperator).length > 0;
  return !buildsOwnJob || usersOf(file).includes(other) || usersOf(other).includes(file);
}

const unplacedPartOf = memo(
  (group: Group): Group | undefined => {
    const settings = group.settings.filter(
      ({ keySpan }) => !isRunFromMain(group.file, keySpan.start),
    );
    return settings.length > 0 ? { ...group, settings } : undefined;
  },
  { same: (old, fresh) => sameItems(old?.settings ?? [], fresh?.settings ?? []) },
);

/** Builds jobs from some of a workspace's settings. */
class FlinkJobs {
  private readonly codeGroups = memo((workspace: Workspace) => this.inCode(workspace), {
    same: sameItems,
  });

  private readonly codeGroupsOfProject = memoBy(
    (workspace: Workspace, project) =>
      this.codeGroups(workspace).filter(
        ({ file }) => projectFolderOf(file) === project || moduleFolderOf(file) === "",
      ),
    { same: sameItems },
  );

  private readonly groupsReachedBy = memo(
    ({ file, paths }: FlinkProgram): Group[] =>
      this.codeGroups(file.workspace).filter((group) => paths.has(group.file.path)),
    { same: sameItems },
  );

  private readonly groupsRunBy = memo((program: FlinkProgram): Group[] =>
    groupsAsRun(this.groupsReachedBy(program), program.walk),
  );

  /** Returns the commands and the files that the jobs of a file may start with. */
  private readonly startingGroups = memo(
    (file: SourceFile): Group[] => this.around(file).filter((group) => precedenceOf(group) < 2),
    { same: sameItems },
  );

  /** Returns the settings in a project's code that no `main` is seen to make. */
  private readonly unplacedGroups = memoBy(
    (workspace: Workspace, project): Group[] =>
      this.codeGroupsOfProject(workspace, project).flatMap((group) => unplacedPartOf(group) ?? []),
    { same: sameItems },
  );

  /** `inCode` gives the settings that jobs make as they run, and `around` those near a file. */
  constructor(
    private readonly inCode: (workspace: Workspace) => readonly Group[],
    private readonly around: (file: SourceFile) => readonly Group[],
  ) {}

  /** Returns a job with the settings that it is seen to have. An alarm may rest on these. */
  asSeen(job: JobCode): Job {
    return jobInProject(job.main?.file ?? job.file, "flink", [this.layersOf(job, "seen")]);
  }

  /** Returns a job with every setting that it may have. These may keep a rule quiet. */
  asPossible(job: JobCode): Job {
    return jobInProject(job.main?.file ?? job.file, "flink", [this.layersOf(job, "possible")]);
  }

  /** Returns the job that runs a file, with all that it may set. It may stand for several. */
  running(file: SourceFile): Job {
    const launches = jobsAt(file).map((job) => this.layersOf(job, "possible"));
    return jobInProject(file, "flink", launches);
  }

  /** Returns a job that stands for every Flink job of a file's project. */
  anyAround(file: SourceFile): Job {
    const groups = [
      ...this.codeGroupsOfProject(file.workspace, projectFolderOf(file)),
      ...this.around(file).filter((group) => !isCode(group.file)),
    ];
    return jobInProject(file, "flink", [[anyOf(groups)]]);
  }

  private layersOf(job: JobCode, reach: "seen" | "possible"): Layer[] {
    const { main } = job;
    const home = main?.file ?? job.file;
    const takesAll = reach === "possible" && mayRunUnseenCode(job);
    const walked = main ? this.groupsRunBy(main) : [];
    const others =
      reach === "possible" && !main
        ? this.codeGroupsOfProject(home.workspace, projectFolderOf(home))
        : this.unplacedGroups(home.workspace, projectFolderOf(home));
    const unwalked = others.filter(({ file }) => takesAll || isTakenToRun(job, file));
    const sure = [...walked, ...unwalked.filter(({ file }) => !main && file === home)];
    const starting = this.startingGroups(home).filter((group) =>
      main && !mayRunAnyClass(group)
        ? runsClass(group, main.owner.name)
        : !belongsToNeighbour(group, home),
    );
    return [
      { ...anyOf([...walked, ...unwalked]), choices: sure.map((group) => [group]) },
      oneOf(starting.filter((group) => precedenceOf(group) === 1)),
      oneOf(starting.filter((group) => precedenceOf(group) === 0)),
    ];
  }
}

export const flinkJobs = new FlinkJobs(
  (workspace) => {
    const withObjects = groupsOf(workspace, "flink")
      .map(({ file }) => file)
      .filter(isCode);
    return [...new Set([...flinkDependents(workspace), ...withObjects])].flatMap(codeGroupsIn);
  },
  (file) => groupsAround(file, "flink"),
);

const jobsByMethods = new FlinkJobs(
  (workspace) => flinkDependents(workspace).flatMap(methodGroupsIn),
  () => [],
);

/** The keys on serialization, of which code may join either end, and Flink's constants for them. */
const SERIALIZATION_WORDS = new RegExp(
  words(`generic-types object-reuse serialization-config kryo-serializers
    pipeline.generic pipeline.object pipeline.serialization pipeline.default
    GENERIC_TYPES OBJECT_REUSE SERIALIZATION_CONFIG KRYO_DEFAULT_SERIALIZERS`)
    .join("|")
    .replaceAll(".", "\\."),
);

const filesOnSerialization = filesWithWords(SERIALIZATION_WORDS, (file) => !isTestSource(file));

/**
 * A shortcut: returns jobs that are good only for the keys on serialization. Where no file spells
 * one, only methods can set them, and a type's verdict need not wait for all settings to be read.
 */
export function jobsForSerialization({ workspace }: SourceFile): FlinkJobs {
  const needsAll = workspace.toolkit.withoutShortcuts ?? filesOnSerialization(workspace).length > 0;
  return needsAll ? flinkJobs : jobsByMethods;
}
