// What every command does first: load the project around the paths that it was given.
import { readdirSync, statSync } from "node:fs";
import { expectFewEdits } from "../base/cells";
import { isJudgedBy } from "../options/judged";
import { LocalCaches } from "../host/caches";
import { isReadable } from "../host/selection";
import { readText, reasonOf } from "../host/text";
import { type Skipped, workspacePath } from "../host/files";
import { writtenPath } from "../documents/notebooks/notebook";
import { loadProject } from "../host/project";
import { loadToolkit } from "../host/toolkit";
import { limitYoungHeap, tuneForProjectOf } from "../host/tuning";
import { RULES } from "../rules";
import { settingsProblems } from "../rules/project/invalid-settings";
import { describeVersion, type EngineVersion, engineVersion } from "../project/engines";
import { linesOf } from "../project/lines";
import { isWithin } from "../project/paths";
import { isExcluded, settingsFileOf } from "../project/settings";
import type { Engine } from "../project/supported";
import { type Overrides, type SourceFile, Workspace } from "../project/workspace";
import { note, shownPath } from "./terminal";

export interface Project {
  readonly workspace: Workspace;
  /** Whether the user asked about a file. The others only resolve names. */
  covers(path: string): boolean;
  /** Goes on covering a file that a fix has moved. */
  readonly follow: (from: string, to: string) => void;
  /** The files that it covers and that are not excluded. */
  files(): SourceFile[];
  /** The same files as the user has them, with each notebook in place of its programs. */
  writtenFiles(): SourceFile[];
  /** The files and jars that could not be read so far. */
  readonly unread: readonly Skipped[];
}

function checkedPath(given: string): string {
  try {
    if (statSync(given).isDirectory()) readdirSync(given);
    else if (isReadable(workspacePath(given))) readText(given);
    else throw new Error("it is not a source, build or configuration file that kryolens reads");
    return workspacePath(given);
  } catch (error) {
    throw new Error(`cannot read ${given || '""'}: ${reasonOf(error)}`, { cause: error });
  }
}

function requireValidSettings(files: readonly SourceFile[]): void {
  for (const file of new Set(files.flatMap((each) => settingsFileOf(each) ?? []))) {
    const [problem] = settingsProblems(file, RULES);
    if (!problem) continue;
    const { line, column } = linesOf(file).position(problem.start);
    throw new Error(`${shownPath(file.path)}:${line + 1}:${column + 1}: ${problem.message}`);
  }
}

export async function openProject(
  root: string,
  given: readonly string[],
  { flink, spark, allTypes }: Overrides,
): Promise<Project> {
  expectFewEdits();
  const paths = new Set(given.map(checkedPath));
  const folders = [...paths].filter((path) => statSync(path).isDirectory());
  const unread: Skipped[] = [];
  const skip = ({ path, reason }: Skipped): void => {
    unread.push({ path, reason });
    note(`skipped ${shownPath(path)}: ${reason}`);
  };
  const caches = new LocalCaches(skip);
  const workspace = new Workspace(await loadToolkit(root, caches));
  limitYoungHeap();
  workspace.overrides.set({ flink, spark, allTypes });
  for (const { path, reason } of loadProject(workspace, [...paths])) {
    if (path.endsWith("/kryolens.json"))
      throw new Error(`cannot read ${shownPath(path)}: ${reason}`);
    skip({ path, reason });
  }
  tuneForProjectOf(workspace.files().length, "cli");
  const covers = (path: string): boolean => {
    const written = writtenPath(path);
    return paths.has(written) || folders.some((folder) => isWithin(folder, written));
  };
  const covered = (): SourceFile[] => workspace.files().filter(({ path }) => covers(path));
  requireValidSettings(covered());
  const follow = (from: string, to: string): void => {
    if (covers(from)) paths.add(to);
  };
  return {
    workspace,
    covers,
    follow,
    unread,
    files: () => covered().filter((file) => !isExcluded(file)),
    writtenFiles: () =>
      workspace.writtenFiles().filter((file) => covers(file.path) && !isExcluded(file)),
  };
}

/** Each version of an engine that some of these files are judged by, with its reason. */
export function versionsOf(
  files: readonly SourceFile[],
  engine: Engine,
  describe = describeVersion,
): string[] {
  const byVersion = new Map<string, EngineVersion>();
  for (const file of files) {
    const found = engineVersion(file, engine);
    const known = byVersion.get(found.candidates.join());
    // A version that is named outright explains more than one that stands in.
    if (known && (found.declared ?? !known.declared)) continue;
    if (found.source === "override" || isJudgedBy(file, engine))
      byVersion.set(found.candidates.join(), found);
  }
  return [...byVersion.values()]
    .map((found) => describe(engine, found, { path: shownPath, override: `--${engine}` }))
    .sort();
}
