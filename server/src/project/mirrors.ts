// The workspaces on which a rule runs again, where a project leaves an engine's version open.
import { memo, memoBy, STEADY } from "../base/memo";
import type { Version } from "../base/version";
import { AssumingWorkspace } from "./assumption";
import { documentVersions, engineVersion } from "./engines";
import { isTestSource } from "./modules";
import { type Engine, SUPPORTED } from "./supported";
import { filesWhere } from "./file-groups";
import type { SourceFile, Workspace } from "./workspace";

interface Mirrors {
  /** Its rules go through those files whose version is open: all, or those among `paths`. */
  assuming(workspace: Workspace, version: Version, paths?: readonly string[]): Workspace;
  /** The files whose YAML documents name different versions. */
  mixedFiles(workspace: Workspace): readonly SourceFile[];
}

/**
 * A shortcut: the version whose library types the code of another. Within a major release, Spark
 * keeps its public API. Flink's minors differ in ways that rules and fixes ask about.
 */
function libraryVersion({ toolkit }: Workspace, engine: Engine, version: Version): Version {
  if (engine === "flink" || toolkit.withoutShortcuts) return version;
  const isOfSameMajor = (each: Version): boolean => parseInt(each) === parseInt(version);
  return SUPPORTED.spark.findLast(isOfSameMajor) ?? version;
}

function mirrorsOf(engine: Engine): Mirrors {
  const isOpen = (file: SourceFile): boolean =>
    !isTestSource(file) && engineVersion(file, engine).candidates.length > 1;
  const openFiles = filesWhere(isOpen);
  const isAssumedByAll = memoBy(
    (workspace: Workspace, version: Version) =>
      openFiles(workspace).every((file) => engineVersion(file, engine).version === version),
    STEADY,
  );
  const whole: (workspace: Workspace, version: Version) => AssumingWorkspace = memoBy(
    (workspace: Workspace, version: Version) => {
      const library = libraryVersion(workspace, engine, version);
      const typedLike = (): Workspace | undefined => {
        if (library !== version) return whole(workspace, library);
        return isAssumedByAll(workspace, version) ? workspace : undefined;
      };
      const focus = (): readonly SourceFile[] =>
        workspace.focus.get()?.filter(isOpen) ?? openFiles(workspace);
      return new AssumingWorkspace(workspace, { engine, version, focus, typedLike });
    },
  );
  // Each lives only as long as a rule's result rests on it, since edits make ever new lists of paths.
  const narrowedOf = memo<Workspace, Map<string, WeakRef<Workspace>>>(() => new Map());
  const narrowed = (
    workspace: Workspace,
    version: Version,
    paths: readonly string[],
  ): Workspace => {
    const [known, key] = [narrowedOf(workspace), JSON.stringify([version, ...paths])];
    const kept = known.get(key)?.deref();
    if (kept) return kept;
    for (const [other, held] of known) if (!held.deref()) known.delete(other);
    const focus = (): SourceFile[] =>
      paths.flatMap((path) => workspace.file(path) ?? []).filter(isOpen);
    const twin = whole(workspace, version);
    const made = new AssumingWorkspace(workspace, { engine, version, focus, twin });
    known.set(key, new WeakRef(made));
    return made;
  };
  return {
    assuming: (workspace, version, paths) =>
      paths ? narrowed(workspace, version, paths) : whole(workspace, version),
    mixedFiles: filesWhere((file) => documentVersions(file, engine).length > 0),
  };
}

const MIRRORS = { flink: mirrorsOf("flink"), spark: mirrorsOf("spark") };

export function mirrorsFor(engine: Engine): Mirrors {
  return MIRRORS[engine];
}
