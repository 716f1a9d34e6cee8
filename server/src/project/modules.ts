// The modules of a project, and which one a file is in. Nothing here reads the text of a source
// file.
import { posix } from "node:path";
import { memo, memoBy, sameItems, sameJson } from "../base/memo";
import { fileIn, filesMatching, type Module } from "./builds/build";
import { gradleModule, gradleProjects, gradleSettingsAbove } from "./builds/gradle";
import { mavenModule, mavenModuleFolders } from "./builds/maven";
import { sbtModule, sbtProjects } from "./builds/sbt";
import { foldersFrom, GRADLE_SETTINGS_FILES, JVM_BUILD_FILES } from "./paths";
import type { SourceFile, Workspace } from "./workspace";
import { writtenPath } from "../documents/notebooks/notebook";

const BUILD_FILES = [...JVM_BUILD_FILES, ...GRADLE_SETTINGS_FILES];
const BUILD_FILE = new RegExp(`/(?:${BUILD_FILES.join("|").replaceAll(".", "\\.")})$`);

/** The folders that a build file names as its modules. */
function membersOf(file: SourceFile): string[] {
  const name = posix.basename(file.path);
  if (name === "pom.xml") return mavenModuleFolders(file);
  if (name === "build.sbt") return sbtProjects(file).map(({ folder }) => folder);
  return GRADLE_SETTINGS_FILES.includes(name) ? [...gradleProjects(file).values()] : [];
}

/** Gradle and sbt modules need no build file of their own. */
export const moduleFolders = memo(
  (workspace: Workspace): ReadonlySet<string> =>
    new Set(
      filesMatching(workspace, BUILD_FILE).flatMap((file) => [
        posix.dirname(file.path),
        ...(file.path.endsWith(".xml") ? [] : membersOf(file)),
      ]),
    ),
  { same: (old, fresh) => sameItems([...old], [...fresh]) },
);

/** The folder of the module that holds a folder, or "" where there is none. */
export const moduleFolderAt = memoBy((workspace: Workspace, folder: string): string => {
  const modules = moduleFolders(workspace);
  return [...foldersFrom(folder)].find((each) => modules.has(each)) ?? "";
});

/** The folder of the module that holds a file, or "" where no build file is above it. */
export function moduleFolderOf(file: SourceFile): string {
  return moduleFolderAt(file.workspace, file.folder);
}

/**
 * The top folder of the build that a module is part of. A build that merely lies above it does not
 * count.
 */
export const buildFolderOf = memoBy((workspace: Workspace, module: string): string => {
  let top = module;
  for (const folder of foldersFrom(module)) {
    const members = BUILD_FILES.flatMap((name) => fileIn(workspace, folder, name) ?? []).flatMap(
      membersOf,
    );
    if (members.includes(top) || members.includes(module)) top = folder;
  }
  return top;
});

/**
 * The top folder of the build that holds a file. With no build, the folder that holds its `src`, or
 * else its own.
 */
export function projectFolderOf(file: SourceFile): string {
  const module = moduleFolderOf(file);
  return module
    ? buildFolderOf(file.workspace, module)
    : (sourceSetOf(file.path)?.base ?? posix.dirname(file.path));
}

export const moduleAt = memoBy(
  (workspace: Workspace, folder: string): Module | undefined => {
    if (!moduleFolders(workspace).has(folder)) return undefined;
    const pom = fileIn(workspace, folder, "pom.xml");
    if (pom) return mavenModule(pom);
    const sbt = fileIn(workspace, buildFolderOf(workspace, folder), "build.sbt");
    if (sbt) return sbtModule(sbt, folder);
    const isGradle =
      gradleSettingsAbove(workspace, folder) ??
      fileIn(workspace, folder, "build.gradle", "build.gradle.kts");
    return isGradle && gradleModule(workspace, folder);
  },
  { same: sameJson },
);

/** A module's folder, then those of the modules that it depends on, nearest first. */
export const classPathOf = memoBy(
  (workspace: Workspace, folder: string): readonly string[] => {
    const found = new Set([folder]);
    for (const each of found)
      for (const needed of moduleAt(workspace, each)?.needs ?? []) found.add(needed);
    return [...found];
  },
  { same: sameItems },
);

/** Returns a path's source set: for `/a/src/test/java/B.java`, the set `test` at the base `/a`. */
export function sourceSetOf(
  path: string,
): { readonly base: string; readonly name: string } | undefined {
  const [, base, name] =
    /^(.*)\/src\/([^/]+)\/(?:java|scala|resources|python)[^/]*(?:\/|$)/.exec(path) ?? [];
  return base === undefined || name === undefined ? undefined : { base, name };
}

/** Such as `it`, `e2e`, `testFixtures`, `integrationTest` and `integrationtest`, but not `latest`. */
const TEST_SOURCE_SET =
  /^(?:it|e2e|jmh|integration|functional|acceptance|test(?:s|ing|fixtures|[\dA-Z_-].*)?|.*(?:Test|[_-]test)(?:s|[A-Z_-].*)?|(?:i|int|integ|integration|func|functional|unit|e2e|acceptance|system|smoke|component|perf|performance|load)tests?)$/;

/** A script may be named like a test, and still hold nothing that a test runner would collect. */
const isPlainScript = memo(
  ({ text }: SourceFile): boolean =>
    /^if __name__ ==/m.test(text) &&
    !/^\s*(?:async def test|def test|class |assert\b|(?:import|from) .*(?:test|mock))/im.test(text),
);

/** Tells whether a folder's source set is one for tests. It is undefined outside the source sets. */
const isInTestSet = memoBy((_: Workspace, folder: string): boolean | undefined => {
  const set = sourceSetOf(folder);
  return set && TEST_SOURCE_SET.test(set.name);
});

export function isTestSource(file: SourceFile): boolean {
  const bySet = isInTestSet(file.workspace, file.folder);
  if (bySet !== undefined) return bySet;
  const inModule = writtenPath(file.path).slice(
    (moduleFolderOf(file) || posix.dirname(posix.dirname(file.path))).length,
  );
  if (/^\/(?:src\/)?tests?\/|\/generated-test-sources\/|\/conftest\.py$/.test(inModule))
    return true;
  return /\/(?:test_[^/]*|[^/]*_test)\.py$/.test(inModule) && !isPlainScript(file);
}

/** False where the builds, as far as they are read, keep a file from the code in `from`. */
export function isOnClassPath(from: SourceFile, file: SourceFile): boolean {
  if (isTestSource(file) && !isTestSource(from)) return false;
  const [own, other] = [moduleFolderOf(from), moduleFolderOf(file)];
  return own === other || own === "" || classPathOf(from.workspace, own).includes(other);
}

/**
 * Picks, among files that declare the same class, the one that code in `from` compiles against, if
 * that can be told.
 */
export function visibleAmong(
  from: SourceFile,
  candidates: readonly SourceFile[],
): SourceFile | undefined {
  if (candidates.length <= 1) return candidates[0];
  if (candidates.includes(from)) return from;
  const own = sourceSetOf(from.path);
  const tiers: ((file: SourceFile) => boolean)[] = [
    (file) => own !== undefined && sameJson(sourceSetOf(file.path), own),
    (file) => own !== undefined && sameJson(sourceSetOf(file.path), { ...own, name: "main" }),
    ...classPathOf(from.workspace, moduleFolderOf(from)).flatMap((module) => [
      (file: SourceFile) => moduleFolderOf(file) === module && !isTestSource(file),
      (file: SourceFile) => moduleFolderOf(file) === module && isTestSource(from),
    ]),
  ];
  const best = tiers.map((tier) => candidates.filter(tier)).find((files) => files.length > 0) ?? [];
  const beside =
    best.length > 1
      ? best.filter(({ path }) => posix.dirname(path) === posix.dirname(from.path))
      : best;
  return beside.length === 1 ? beside[0] : undefined;
}

export type ScalaVersion = "2.12" | "2.13" | "3";

const scalaVersionAt = memoBy((workspace: Workspace, folder: string): ScalaVersion | undefined => {
  const module = moduleAt(workspace, folder);
  const fromArtifacts = (module?.dependencies ?? []).map(({ artifact, version }) => {
    return /^scala3?-library/.test(artifact)
      ? version?.value
      : /_(2\.1[23]|3)$/.exec(artifact)?.[1];
  });
  const found = [module?.scala, ...fromArtifacts].map(
    (release) => /^(?:2\.1[23]|3)(?!\d)/.exec(release ?? "")?.[0],
  );
  // Scala 3 builds use libraries for 2.13, and never the other way round.
  return (found.includes("3") ? "3" : found.find(Boolean)) as ScalaVersion | undefined;
});

export function scalaVersion(file: SourceFile): ScalaVersion | undefined {
  return scalaVersionAt(file.workspace, moduleFolderOf(file));
}
