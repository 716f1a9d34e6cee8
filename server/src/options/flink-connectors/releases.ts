// Which releases of a connector a file may run with: the one in its build, or else those that were
// built for its Flink.
import { memoBy } from "../../base/memo";
import { atLeast, type Version } from "../../base/version";
import { engineVersion } from "../../project/engines";
import { classPathOf, moduleAt, moduleFolderOf } from "../../project/modules";
import { minorOf } from "../../project/supported";
import type { SourceFile, Workspace } from "../../project/workspace";
import { connectorData } from "./data";

export interface PossibleReleases {
  /** Listed releases, oldest first. An option of any of them is accepted. */
  readonly versions: readonly Version[];
  /** The release in use is one of them, so it has no options but theirs. */
  readonly isListed: boolean;
}

const ARTIFACT = /^flink-(?:sql-)?connector-([a-z]+(?:-cdc)?)\d?(?:-[a-z0-9]+)?(?:_2\.1\d)?$/;

/** Returns the version of a library in a module's build, or in that of a module which it needs. */
const statedVersion = memoBy((workspace: Workspace, key: string): string | undefined => {
  const [folder = "", library] = key.split("\0");
  const modules = classPathOf(workspace, folder).flatMap((each) => moduleAt(workspace, each) ?? []);
  return [
    ...modules.flatMap(({ dependencies }) => dependencies),
    ...modules.flatMap(({ managed }) => managed),
  ].find(({ artifact, version }) => version && ARTIFACT.exec(artifact)?.[1] === library)?.version
    ?.value;
});

export function possibleReleases(file: SourceFile, library: string): PossibleReleases {
  const { version: flink, declared } = engineVersion(file, "flink");
  if (library === "flink") return { versions: [flink], isListed: declared === undefined };
  const { releases = [], isComplete = false } =
    connectorData(file.workspace.toolkit).libraries[library] ?? {};
  const all = releases.map(([version]) => version);
  const stated = minorOf(
    statedVersion(file.workspace, `${moduleFolderOf(file)}\0${library}`) ?? "",
  );
  if (stated !== undefined && all.includes(stated)) return { versions: [stated], isListed: true };
  const fitting = releases.filter(([, builtFor]) => builtFor.includes(flink));
  const isNewer = stated !== undefined && all.every((version) => atLeast(stated, version));
  return isComplete && !isNewer && fitting.length > 0
    ? { versions: fitting.map(([version]) => version), isListed: declared === undefined }
    : { versions: all, isListed: false };
}
