// The POMs of dependencies, which lie in the build tools' caches and outside the workspace.
import { memoBy } from "../../base/memo";
import { type Artifact, SourceFile, type Workspace } from "../workspace";

export class CachedPom extends SourceFile {}

/** Matches the parts of a POM that do not bear on its dependencies, which are most of its text. */
const BALLAST = /<!--[^]*?(?:-->|$)|<(build|reporting|developers|contributors)>[^]*?(?:<\/\1>|$)/g;

const pomAt = memoBy((workspace: Workspace, key): CachedPom | undefined => {
  const [group = "", artifact = "", version = ""] = key.split(":");
  const text = workspace.toolkit.caches?.pom({ group, artifact, version });
  return text === undefined
    ? undefined
    : new CachedPom(workspace, `/${key}/pom.xml`, text.replace(BALLAST, ""));
});

export function cachedPom(
  workspace: Workspace,
  { group, artifact, version }: { readonly [Part in keyof Artifact]: string | undefined },
): CachedPom | undefined {
  return group && artifact && version
    ? pomAt(workspace, `${group}:${artifact}:${version}`)
    : undefined;
}
