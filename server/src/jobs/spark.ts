// The Spark jobs of a project, the files that each may run, and the settings that each may start
// with.
import { memo, memoBy, sameItems, STEADY, STEADY_LIST } from "../base/memo";
import { groupsAround, readingOf } from "../options/groups";
import type { Group } from "../options/setting";
import { confObjectOf } from "../options/sources/code/groups";
import { projectFolderOf } from "../project/modules";
import { filesNaming, mayMention } from "../project/identifiers";
import { declaredNames } from "../project/outline";
import type { SourceFile, Workspace } from "../project/workspace";
import { callsTo } from "../semantic/apis/calls";
import { SPARK, sparkDependents } from "../semantic/apis/spark";
import { parsed } from "../semantic/classpath/classes";
import { bare } from "../semantic/symbols/scala-scope";
import { symbolOf } from "../semantic/symbols/types";
import type { Call } from "../semantic/typing/typed-body";
import { NameSet } from "../syntax/tokens";
import { hasMain } from "./entry-points";
import { neighbourTest } from "./neighbours";
import { mayRunAnyClass, namesFile, runsClassOf } from "./programs";
import { groupsRunFrom } from "./spark-code";
import { linksIn, sparkFilesIn } from "./spark-links";

/** One way in which a job is started. Code wins over the command, and the command over the file. */
export interface Launch {
  /** The file that the job starts from. */
  readonly main: SourceFile;
  readonly code: readonly Group[];
  readonly command?: Group;
  readonly properties?: Group;
}

const CONTEXT_NAMES = new NameSet([
  "SparkContext",
  "JavaSparkContext",
  "StreamingContext",
  "JavaStreamingContext",
]);

/** Tells whether Spark gets a group before it starts. */
export function startsSpark({ schema, timing }: Group): boolean {
  return schema === "spark" && timing === "start";
}

/** Returns a file's calls that make a context. */
function contextCalls(file: SourceFile): Call[] {
  if (!mayMention(file, CONTEXT_NAMES)) return [];
  return [...callsTo(file, SPARK.newContext), ...callsTo(file, SPARK.getOrCreateContext)];
}

/**
 * Tells whether a file makes a context without a `SparkConf`, as in `new SparkContext("local",
 * name)`.
 */
const makesBareContext = memo(
  (file: SourceFile): boolean =>
    contextCalls(file).some(({ receiver, expr: { args } }) => {
      const isStreaming = receiver.kind === "class" && receiver.name.endsWith("StreamingContext");
      return !isStreaming && (args[0] === undefined || args[0].kind === "literal");
    }),
  STEADY,
);

const codeGroups = memo(
  (file: SourceFile) => readingOf(file).groups.filter(startsSpark),
  STEADY_LIST,
);

/** Tells whether a file makes a context or a session. */
export const startsJob = memo(
  (file: SourceFile) =>
    contextCalls(file).length > 0 ||
    codeGroups(file).some((group) => confObjectOf(group)?.kind === "Builder"),
  STEADY,
);

/**
 * Tells whether a file starts a job of its own. A file that names one of its classes then does not
 * take its settings.
 */
const isProgram = memo((file: SourceFile) => hasMain(file) && startsJob(file), STEADY);

/** Returns the Spark files whose code a job may run. */
export const filesOfJob = memo(
  (main: SourceFile): SourceFile[] =>
    linksIn(main.workspace, projectFolderOf(main)).uses.reachableFrom(main),
  { same: sameItems },
);

const codeOf = memo(
  (main: SourceFile): readonly Group[] => {
    const own = codeGroups(main);
    if (startsJob(main) && own.length > 0 && own.every(({ open }) => !open)) return own;
    const isBorrowed = (file: SourceFile): boolean =>
      !isProgram(file) || !isProgram(main) || codeGroups(file).some(({ open }) => open);
    const named = filesOfJob(main).flatMap((file) =>
      file === main || isBorrowed(file) ? codeGroups(file) : [],
    );
    return groupsRunFrom(main, named);
  },
  { same: sameItems },
);

const isStarted = memo((main: SourceFile) => filesOfJob(main).some(startsJob));

/** Sorts out a project's files once, since the search from each of them meets most others. */
const startsIn = memoBy((workspace: Workspace, project) => {
  const files = sparkFilesIn(workspace, project);
  const { users } = linksIn(workspace, project);
  return {
    programs: new Set(files.filter(isProgram)),
    tops: new Set(files.filter((file) => hasMain(file) || !users.hasEdgeFrom(file))),
  };
});

/**
 * Returns the entry points of the jobs that may run a file. A file that no job is seen to use may
 * belong to any.
 */
function mainsOf(file: SourceFile): readonly SourceFile[] {
  if (isProgram(file)) return [file];
  const project = projectFolderOf(file);
  const { users } = linksIn(file.workspace, project);
  const { programs, tops } = startsIn(file.workspace, project);
  const above = users.reachableFrom(file, (each) => programs.has(each));
  const isTop = (each: SourceFile): boolean =>
    tops.has(each) || (each === file && !users.hasEdgeFrom(file));
  const started = above.filter((each) => isTop(each) && isStarted(each));
  const mains = started.length > 0 ? started : above.filter(startsJob);
  if (mains.length > 0) return mains;
  return [file, ...(hasMain(file) ? [] : sparkFilesIn(file.workspace, project).filter(startsJob))];
}

const belongsToNeighbour = neighbourTest(sparkDependents);

/**
 * Returns the commands and files of settings around a file. An edit to the settings in one job's
 * code stops here, and leaves the other jobs as they are.
 */
export const groupsOutsideCode = memo(
  (file: SourceFile) =>
    groupsAround(file, "spark").filter((group) => startsSpark(group) && group.medium !== "code"),
  { same: sameItems },
);

export const launchesFrom = memo((main: SourceFile): Launch[] => {
  const code = codeOf(main);
  const outside = groupsOutsideCode(main);
  const allCommands = outside.filter(({ medium }) => medium !== "spark-properties");
  const commands = allCommands.filter((command) =>
    mayRunAnyClass(command) ? !belongsToNeighbour(command, main) : runsClassOf(command, main),
  );
  const files = outside.filter(({ medium }) => medium === "spark-properties");
  const unclaimed = files.filter(
    (each) =>
      !belongsToNeighbour(each, main) &&
      (each.file.path.endsWith("/spark-defaults.conf") ||
        !allCommands.some((command) => namesFile(command, each.file))),
  );
  return (commands.length > 0 ? commands : [undefined]).flatMap((command) => {
    const named = files.filter((each) => command && namesFile(command, each.file));
    const read = named.length > 0 ? named : unclaimed;
    return (read.length > 0 ? read : [undefined]).map((properties) => ({
      main,
      code,
      command,
      properties,
    }));
  });
});

/** Its key lists the paths of the entry points. */
const launchesFromAll = memoBy(
  (workspace: Workspace, key): Launch[] =>
    key
      .split("\0")
      .flatMap((path) => workspace.file(path) ?? [])
      .flatMap(launchesFrom),
  { same: sameItems },
);

/**
 * Returns every way in which a job that runs a file may be started. There is always one. Files of
 * the same jobs share one list, so it can be the key of a memo.
 */
export function launchesOf(file: SourceFile): Launch[] {
  return launchesFromAll(file.workspace, mainPathsOf(file));
}

const mainPathsOf = memo((file: SourceFile) =>
  [...new Set(mainsOf(file))].map(({ path }) => path).join("\0"),
);

/**
 * The files that use a class with settings from what looks like another project. Builds can tie
 * modules together in ways that their text does not show.
 */
const borrowersIn = memo(
  (workspace: Workspace): SourceFile[] => {
    const files = sparkDependents(workspace);
    if (new Set(files.map(projectFolderOf)).size < 2) return [];
    const lenders = files.filter((file) => !isProgram(file) && codeGroups(file).length > 0);
    const borrows = (file: SourceFile, name: string): boolean => {
      if (declaredNames(file).includes(name)) return false;
      const named = parsed(file).classes[0]?.source?.scope.find(name);
      const homePath = symbolOf(named)?.source?.unit.path;
      const home = lenders.find(({ path }) => path === homePath);
      return home !== undefined && projectFolderOf(home) !== projectFolderOf(file);
    };
    return [...new Set(lenders.flatMap(declaredNames))].flatMap((name) =>
      filesNaming(workspace, bare(name)).filter((file) => borrows(file, name)),
    );
  },
  { same: sameItems },
);

const borrowsSettings = memo((main: SourceFile) =>
  borrowersIn(main.workspace).some((file) => filesOfJob(main).includes(file)),
);

const hasBareContext = memo((main: SourceFile) => filesOfJob(main).some(makesBareContext));

/** Tells whether the job's settings start out in the project's code, and not in a library's. */
export const startsAfresh = memo(({ main, code }: Launch): boolean => {
  const isFresh = code.some((group) => {
    const object = confObjectOf(group);
    // A bare builder is also how a library gets hold of a session that is running.
    const isBare = object?.calls.every(({ name }) => name === "builder" || name === "getOrCreate");
    const isInProgram = hasMain(main) && (!isBare || group.file === main);
    return object?.fresh && (isInProgram || group.settings.length > 0);
  });
  return !borrowsSettings(main) && isStarted(main) && (isFresh || hasBareContext(main));
});

/** Tells whether the project shows where the job's context comes from. */
export function isSeenWhole({ main }: Launch): boolean {
  return isStarted(main);
}
