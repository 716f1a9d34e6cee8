// Which release of Hadoop a project builds against.
import { posix } from "node:path";
import { memo, memoBy, sameJson } from "../base/memo";
import { classPathOf, moduleAt, moduleFolders } from "./modules";
import { compareReleases, minorOf } from "./supported";
import { nearest } from "./version-clues";
import type { SourceFile, Workspace } from "./workspace";

export interface HadoopVersion {
  /**
   * The oldest release that the build names, such as "3.2.4". Absent where it names none, or one
   * that cannot be read.
   */
  readonly release?: string;
  /** The build names `hadoop-aws` in the same minor, so it settles which `fs.s3a` keys are read. */
  readonly bringsS3a?: boolean;
}

/**
 * The modules that depend on Hadoop. Its shaded libraries are in another group, with version
 * numbers of their own.
 */
const hadoopModules = memo(
  (workspace: Workspace) =>
    [...moduleFolders(workspace)].flatMap((folder) => {
      const artifacts = classPathOf(workspace, folder)
        .flatMap((each) => moduleAt(workspace, each)?.dependencies ?? [])
        .filter(({ group, scope }) => group === "org.apache.hadoop" && scope !== "test")
        .map(({ artifact, version }) => ({ artifact, release: version?.value ?? "" }));
      return artifacts.length > 0 ? [{ folder, artifacts }] : [];
    }),
  { same: sameJson },
);

const hadoopVersionAt = memoBy(
  (workspace: Workspace, folder: string): HadoopVersion => {
    const artifacts = nearest(workspace, folder, hadoopModules(workspace)).flatMap(
      (module) => module.artifacts,
    );
    const releases = artifacts.map(({ release }) => release);
    const [release] = releases.toSorted(compareReleases);
    if (release === undefined || releases.some((each) => minorOf(each) === undefined)) return {};
    const isOneMinor = releases.every((each) => minorOf(each) === minorOf(release));
    return {
      release,
      bringsS3a: isOneMinor && artifacts.some(({ artifact }) => artifact === "hadoop-aws"),
    };
  },
  { same: sameJson },
);

export function hadoopVersion(file: SourceFile): HadoopVersion {
  return hadoopVersionAt(file.workspace, posix.dirname(file.path));
}
