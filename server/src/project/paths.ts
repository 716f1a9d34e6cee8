// What a path tells by itself. Paths are absolute, with forward slashes.
import { posix } from "node:path";

export const SETTINGS_FILE = "kryolens.json";

/** A folder with one of these is a module of a JVM build. */
export const JVM_BUILD_FILES = ["pom.xml", "build.gradle", "build.gradle.kts", "build.sbt"];

export const GRADLE_SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];

export const DATABRICKS_BUNDLE_FILES = ["databricks.yml", "databricks.yaml"];

/** The folder and each one above it, nearest first. */
export function* foldersFrom(folder: string): Generator<string> {
  for (;;) {
    yield folder;
    const parent = posix.dirname(folder);
    if (parent === folder || parent === ".") return;
    folder = parent;
  }
}

export function foldersAbove(path: string): Generator<string> {
  return foldersFrom(posix.dirname(path));
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const next = path[folder.length] ?? "/";
  return (next === "/" || folder.endsWith("/")) && path.startsWith(folder);
}

/**
 * Whether a build wrote this source, as Avro and protobuf do. It resolves names, but nobody can act
 * on a finding in it.
 */
export function isGenerated(path: string): boolean {
  const output = /\/(?:target|build)\/(?:generated[^/]*|(?:scala-[^/]+\/)?src_managed)\//.exec(
    path,
  );
  return (
    output !== null && !/\/src\/[^/]+\/(?:java|scala)(?:\/|$)/.test(path.slice(0, output.index))
  );
}
