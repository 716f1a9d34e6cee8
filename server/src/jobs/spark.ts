// The Spark jobs of a project, the files that each may run, and the settings that each may start
// with.
import { posix } from "node:path";
import { entry, memo, memoBy, sameItems } from "../base/memo";
import { groupsAround, readingOf } from "../options/groups";
import type { Group } from "../options/setting";
import { confObjectOf } from "../options/sources/jvm";
import { startsSpark } from "../options/spark/effective";
import { isTestSource, moduleFolderOf, projectFolderOf } from "../project/modules";
import { isCode } from "../project/identifiers";
import { declaredNames, qualifiedNamesIn } from "../project/outline";
import type { SourceFile, Workspace } from "../project/workspace";
import { sparkDependents } from "../semantic/apis/spark";

/** One way in which a job is started. Code wins over the command, and the command over the file. */
export interface Launch {
  /** The file that the job starts from. */
  readonly main: SourceFile;
  readonly code: readonly Group[];
  readonly command?: Group;
  readonly properties?: Group;
}

const MAIN = /\b(?:void|def)\s+main\s*\(|\b(?:extends|with)\s+App\b|@main\b/;
const CONTEXT =
  /\bnew\s+(?:[\w.]+\.)?(?:Java)?(?:Spark|Streaming)Context\b(?!\.)|\bSparkContext\s*\.\s*getOrCreate\b/;
const BARE_CONTEXT =
  /SparkContext(?:\s*\.\s*getOrCreate)?\s*\(\s*[)"]|\bnew\s+[\w.]*SparkContext\b(?!\s*[(.])/;
const COMMENT = /\/\*[^]*?(?:\*\/|$)|(?<![:"])\/\/.*/g;

export const hasMain = memo((file: SourceFile) => MAIN.test(file.text));

/** The capitalized words outside a file's comments. */
export const namesIn = memo(
  (file: SourceFile) => [
    ...new Set(file.text.replace(COMMENT, "").match(/\b\p{Lu}[\p{L}\p{N}_]*/gu)),
  ],
  {
    same: sameItems,
  },
);

function codeGroups(file: SourceFile): Group[] {
  return readingOf(file).groups.filter(startsSpark);
}

/** Whether a file makes a context or a session. */
export const startsJob = memo(
  (file: SourceFile) =>
    CONTEXT.test(file.text) ||
    codeGroups(file).some((group) => confObjectOf(group)?.kind === "Builder"),
);

export const sparkFilesIn = memoBy(
  (workspace: Workspace, project) =>
    sparkDependents(workspace).filter((file) => projectFolderOf(file) === project),
  { same: sameItems },
);

/** Which of a project's Spark files name a class of which. */
const linksIn = memoBy((workspace: Workspace, project) => {
  const files = sparkFilesIn(workspace, project);
  const declarers = new Map<string, SourceFile[]>();
  for (const file of files)
    for (const name of declaredNames(file))
      entry(declarers, name.replace(/\$$/, ""), () => []).push(file);
  const uses = new Map<SourceFile, SourceFile[]>();
  const users = new Map<SourceFile, SourceFile[]>();
  for (const file of files) {
    // The members of a package object are used without its name.
    const named = [...namesIn(file), "package"].map((name) => declarers.get(name) ?? []);
    const used = [...new Set(named.filter((each) => !each.includes(file)).flat())];
    uses.set(file, used);
    for (const each of used) entry(users, each, () => []).push(file);
  }
  return { uses, users };
});

function reachable(
  from: SourceFile,
  next: (file: SourceFile) => readonly SourceFile[],
): SourceFile[] {
  const found = new Set([from]);
  for (const file of found) for (const each of next(file)) found.add(each);
  return [...found];
}

/**
 * It starts a job of its own, so a file that names one of its classes does not take its settings.
 */
function isProgram(file: SourceFile): boolean {
  return hasMain(file) && startsJob(file);
}

/** The Spark files whose code a job may run. */
export const filesOfJob = memo(
  (main: SourceFile): SourceFile[] => {
    const { uses } = linksIn(main.workspace, projectFolderOf(main));
    return reachable(main, (file) => uses.get(file) ?? []);
  },
  { same: sameItems },
);

const codeOf = memo(
  (main: SourceFile): Group[] => {
    const own = codeGroups(main);
    if (startsJob(main) && own.length > 0 && own.every(({ open }) => !open)) return own;
    const isBorrowed = (file: SourceFile): boolean =>
      !isProgram(file) || !isProgram(main) || codeGroups(file).some(({ open }) => open);
    return filesOfJob(main).flatMap((file) =>
      file === main || isBorrowed(file) ? codeGroups(file) : [],
    );
  },
  { same: sameItems },
);

function isStarted(main: SourceFile): boolean {
  return filesOfJob(main).some(startsJob);
}

/**
 * The files that the jobs start from which may run a file. One that no job is seen to use may
 * belong to any.
 */
function mainsOf(file: SourceFile): readonly SourceFile[] {
  if (isProgram(file)) return [file];
  const project = projectFolderOf(file);
  const { users } = linksIn(file.workspace, project);
  const above = reachable(file, (each) => (isProgram(each) ? [] : (users.get(each) ?? [])));
  const mains = above.filter(
    (each) => (hasMain(each) || !users.has(each) || startsJob(each)) && isStarted(each),
  );
  const tops = mains.filter((each) => hasMain(each) || !users.has(each));
  if (mains.length > 0) return tops.length > 0 ? tops : mains;
  return [file, ...(hasMain(file) ? [] : sparkFilesIn(file.workspace, project).filter(startsJob))];
}

export function textOfGroup({ file, span, medium }: Group): string {
  return medium === "command-line" ? file.text.slice(span.start, span.end) : file.text;
}

/** The classes that a command or a manifest names to be run, or undefined where it may run any. */
export function mainClassesOf(command: Group): string[] | undefined {
  const text = textOfGroup(command);
  const named = Array.from(
    text.matchAll(/(?:--class[\s=\\]+|\bmainClass:\s*)["']?([^\s"']+)/g),
    (match) => match[1] ?? "",
  );
  if (named.length === 0) return /\.py\b/.test(text) && !/\.jar\b/.test(text) ? [] : undefined;
  return named.every((name) => /^[\p{L}\p{N}_.]+$/u.test(name)) ? named : undefined;
}

function names(command: Group, properties: Group): boolean {
  return textOfGroup(command).includes(posix.basename(properties.file.path));
}

/** Whether a file of settings lies in another module that has jobs of its own. */
function isNeighbours({ file }: Group, main: SourceFile): boolean {
  const module = moduleFolderOf(file);
  if (module === "" || main.path.startsWith(`${module}/`)) return false;
  return sparkDependents(file.workspace).some(
    (each) => moduleFolderOf(each) === module && hasMain(each),
  );
}

export const launchesFrom = memo((main: SourceFile): Launch[] => {
  const code = codeOf(main);
  const outside = groupsAround(main, "spark").filter(
    (group) => startsSpark(group) && group.medium !== "code",
  );
  const allCommands = outside.filter(({ medium }) => medium !== "spark-properties");
  const own = new Set(qualifiedNamesIn(main).map((name) => name.replaceAll("$", "")));
  const commands = allCommands.filter(
    (command) =>
      mainClassesOf(command)?.some((name) => own.has(name)) ?? !isNeighbours(command, main),
  );
  const files = outside.filter(({ medium }) => medium === "spark-properties");
  const unclaimed = files.filter(
    (each) =>
      !isNeighbours(each, main) &&
      (each.file.path.endsWith("/spark-defaults.conf") ||
        !allCommands.some((command) => names(command, each))),
  );
  return (commands.length > 0 ? commands : [undefined]).flatMap((command) => {
    const named = files.filter((each) => command && names(command, each));
    const read = named.length > 0 ? named : unclaimed;
    return (read.length > 0 ? read : [undefined]).map((properties) => ({
      main,
      code,
      command,
      properties,
    }));
  });
});

/** Never empty. */
export function launchesOf(file: SourceFile): Launch[] {
  return [...new Set(mainsOf(file))].flatMap(launchesFrom);
}

/** Whether the job's settings start out in the project's code, and not in a library's. */
export function startsAfresh({ main, code }: Launch): boolean {
  const isFresh = code.some((group) => {
    const object = confObjectOf(group);
    // A bare builder is also how a library gets hold of a session that is running.
    const isBare = object?.calls.every(({ name }) => name === "builder" || name === "getOrCreate");
    const isInProgram = hasMain(main) && (!isBare || group.file === main);
    return object?.fresh && (isInProgram || group.settings.length > 0);
  });
  return (
    isStarted(main) &&
    (isFresh || filesOfJob(main).some(({ text }) => BARE_CONTEXT.test(text.replace(COMMENT, ""))))
  );
}

const namesUnread = memoBy(
  (file: SourceFile, key): boolean =>
    file.text.includes(key) &&
    file.text.replace(/^[ \t]*#.*/gm, "").includes(key) &&
    !readingOf(file).groups.some(({ settings }) => settings.some((setting) => setting.key === key)),
);

const filesNamingUnread = memoBy(
  (workspace: Workspace, key) =>
    workspace
      .files()
      .filter(
        (file) =>
          !isCode(file) &&
          !file.path.endsWith(".md") &&
          namesUnread(file, key) &&
          !isTestSource(file),
      ),
  { same: sameItems },
);

/**
 * Whether a script or a template near the job names a key in a way that cannot be read as a
 * setting.
 */
export function maySetUnseen({ main }: Launch, key: string): boolean {
  return filesNamingUnread(main.workspace, key).some(
    (file) => moduleFolderOf(file) === "" || projectFolderOf(file) === projectFolderOf(main),
  );
}

/** Whether the project shows where the job's context comes from. */
export function isSeenWhole({ main }: Launch): boolean {
  return isStarted(main);
}
