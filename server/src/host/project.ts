// Loading the project around the paths that a user names.
import { existsSync, readdirSync, statSync } from "node:fs";
import { posix } from "node:path";
import { buildFolderOf, moduleFolderAt, sourceSetOf } from "../project/modules";
import {
  DATABRICKS_BUNDLE_FILES,
  foldersFrom,
  GRADLE_SETTINGS_FILES,
  isWithin,
  JVM_BUILD_FILES,
  SETTINGS_FILE,
} from "../project/paths";
import { Workspace } from "../project/workspace";
import { textWorthLoading } from "./selection";
import { loadFolder, type Skipped } from "./files";
import { readText, reasonOf } from "./text";

/** A folder and those above it, up to the top of its repository. */
function foldersInRepository(folder: string): string[] {
  const folders = [...foldersFrom(folder)];
  const top = folders.findIndex((each) => existsSync(posix.join(each, ".git")));
  return top < 0 ? folders : folders.slice(0, top + 1);
}

function loadFiles(
  workspace: Pick<Workspace, "file" | "setFile">,
  paths: readonly string[],
  read: (path: string) => string | undefined = readText,
): Skipped[] {
  return paths.flatMap((path) => {
    try {
      const text = workspace.file(path) ? undefined : read(path);
      if (text !== undefined) workspace.setFile(path, text);
      return [];
    } catch (error) {
      return [{ path, reason: reasonOf(error) }];
    }
  });
}

function existingAbove(folder: string, names: readonly string[]): string[] {
  return foldersInRepository(folder).flatMap((each) =>
    names.map((name) => posix.join(each, name)).filter((path) => existsSync(path)),
  );
}

/** The top of the build that holds a folder. With no build, the `src` that holds it. */
function projectAround(workspace: Workspace, folder: string): string | undefined {
  const builds = new Workspace(workspace.toolkit);
  loadFiles(builds, existingAbove(folder, [...JVM_BUILD_FILES, ...GRADLE_SETTINGS_FILES]));
  const module = moduleFolderAt(builds, folder);
  if (module) return buildFolderOf(builds, module);
  const set = sourceSetOf(folder);
  return set && posix.join(set.base, "src");
}

export const SURROUNDINGS = [
  SETTINGS_FILE,
  "pom.xml",
  "lombok.config",
  "pyproject.toml",
  "requirements.txt",
  ...DATABRICKS_BUNDLE_FILES,
];

function outermostOf(folders: readonly string[]): string[] {
  return [...new Set(folders)].filter(
    (folder) => !folders.some((other) => other !== folder && isWithin(other, folder)),
  );
}

/** The folders that hold what `loadProject` loads, apart from their surroundings. */
export function projectFolders(workspace: Workspace, paths: readonly string[]): string[] {
  const folders = paths.map((path) => (statSync(path).isDirectory() ? path : posix.dirname(path)));
  return outermostOf(folders.map((folder) => projectAround(workspace, folder) ?? folder));
}

/**
 * Loads the files above a folder that bear on it: settings, parent POMs and Python requirements.
 */
export function loadSurroundings(
  workspace: Pick<Workspace, "file" | "setFile">,
  folder: string,
): Skipped[] {
  return loadFiles(workspace, existingAbove(folder, SURROUNDINGS));
}

/**
 * Loads files and folders, and as much around them as it takes to resolve their names and versions.
 */
export function loadProject(workspace: Workspace, paths: readonly string[]): Skipped[] {
  const targets = paths.map((path) => {
    const isFolder = statSync(path).isDirectory();
    const folder = isFolder ? path : posix.dirname(path);
    return {
      path,
      isFolder,
      folder,
      root: projectAround(workspace, folder) ?? (isFolder ? path : undefined),
    };
  });
  const outermost = outermostOf(targets.flatMap(({ root }) => root ?? []));
  const skipped = outermost.flatMap((root) => loadFolder(workspace, root));

  // What is asked for by name is read even where the project ignores it.
  const missed = targets.filter(
    ({ path }) =>
      !outermost.includes(path) &&
      !workspace.writtenFiles().some((file) => isWithin(path, file.path)),
  );
  for (const { path, isFolder, folder, root } of missed) {
    skipped.push(...(isFolder ? loadFolder(workspace, path) : loadFiles(workspace, [path])));
    if (!isFolder && !root)
      skipped.push(...loadFiles(workspace, filesIn(folder), textWorthLoading));
  }
  for (const folder of new Set(targets.map((target) => target.folder)))
    skipped.push(...loadSurroundings(workspace, folder));
  const unread = skipped.filter(({ path }) => !workspace.file(path));
  return [...new Map(unread.map((each) => [each.path, each])).values()];
}

function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => posix.join(folder, name));
}
