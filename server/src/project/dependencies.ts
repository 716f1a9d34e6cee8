// The jars that a module compiles against, worked out from its build and from the POMs in the build
// tools' caches.
import { memo, memoBy, sameItems } from "../base/memo";
import type { Dependency } from "./builds/build";
import { cachedPom } from "./builds/cached";
import { keyOf, managedOf, mavenDependencies } from "./builds/maven";
import { classPathOf, moduleAt } from "./modules";
import { compareReleases } from "./supported";
import type { Artifact, SourceFile, Workspace } from "./workspace";

/** No more of a module's dependencies than these are followed. */
const MAX_ARTIFACTS = 2000;

const passedOnBy = memo((pom: SourceFile) => mavenDependencies(pom).filter(isPassedOn));

function artifactOf({ group, artifact, version, classifier }: Dependency): Artifact {
  return { group, artifact, version: version?.value ?? "", classifier };
}

/** The same for all versions of a jar. */
function idOf(dependency: Dependency): string {
  return `${keyOf(dependency)}:${dependency.classifier ?? ""}`;
}

/** What `read` finds in the POM of a dependency, if that is in a cache. */
function fromPom(
  workspace: Workspace,
  dependency: Dependency,
  read: (pom: SourceFile) => readonly Dependency[],
): readonly Dependency[] {
  const pom = cachedPom(workspace, artifactOf(dependency));
  return pom ? read(pom) : [];
}

/**
 * The versions that a module lays down, with those of its BOMs and parents outside the project. The
 * first for an artifact counts.
 */
const managedAt = memoBy(
  (workspace: Workspace, folder: string): ReadonlyMap<string, Dependency> => {
    const module = moduleAt(workspace, folder);
    if (!module) return new Map();
    const isMaven = module.tool === "maven";
    const boms = isMaven
      ? module.managed.filter(({ scope }) => scope === "import")
      : module.dependencies.filter(({ artifact }) => /(?:\bbom|-dependencies)$/.test(artifact));
    const all = [
      ...(isMaven ? module.managed : []),
      ...boms.flatMap((bom) => fromPom(workspace, bom, managedOf)),
    ];
    return new Map(all.toReversed().map((each) => [idOf(each), each]));
  },
);

function declaredAt(workspace: Workspace, folder: string): Dependency[] {
  const module = moduleAt(workspace, folder);
  const scala = /^(?:2\.\d+|3)/.exec(module?.scala ?? "2.12")?.[0] ?? "";
  return (module?.dependencies ?? []).map((each) => ({
    ...each,
    artifact: each.isCrossBuilt ? `${each.artifact}_${scala}` : each.artifact,
    version: each.version ?? managedAt(workspace, folder).get(idOf(each))?.version,
  }));
}

function isPassedOn({ scope = "compile", optional }: Dependency): boolean {
  return !optional && (scope === "compile" || scope === "runtime");
}

function excludes({ exclusions = [] }: Dependency, { group, artifact }: Dependency): boolean {
  return [`${group}:${artifact}`, `${group}:*`, `*:${artifact}`, "*:*"].some((pattern) =>
    exclusions.includes(pattern),
  );
}

/** A release is newer than its candidates and snapshots. */
function isNewer(a: Dependency, b: Dependency): boolean {
  const [one = "", other = ""] = [a, b].map((each) => artifactOf(each).version);
  const isPreviewOf = (early: string, release: string): boolean =>
    early.startsWith(release) &&
    /^[.-](?:alpha|beta|m\d|rc|preview|snapshot)/i.test(early.slice(release.length));
  return isPreviewOf(other, one) || (!isPreviewOf(one, other) && compareReleases(one, other) > 0);
}

/** Which jars of a module are meant: those that all its code sees, or those that its tests see. */
export type Audience = "main" | "test";

/** Of two versions of an artifact, Maven takes the nearest, and Gradle and sbt the newest. */
function resolve(
  workspace: Workspace,
  folder: string,
  audience: Audience,
  depth: number,
): Dependency[] {
  const isMaven = moduleAt(workspace, folder)?.tool === "maven";
  const managed = (each: Dependency): Dependency => {
    const given = managedAt(workspace, folder).get(idOf(each));
    if (!given?.version || !(isMaven || isNewer(given, each))) return each;
    const exclusions = [...(each.exclusions ?? []), ...(given.exclusions ?? [])];
    return {
      ...each,
      version: given.version,
      exclusions,
      scope: isMaven ? (given.scope ?? each.scope) : each.scope,
    };
  };
  const isWanted = ({ scope }: Dependency): boolean => audience === "test" || scope !== "test";
  const passedOnAt = (module: string): Dependency[] =>
    declaredAt(workspace, module).filter(isPassedOn);
  const chosen = new Map<string, Dependency>();
  let level = [
    ...declaredAt(workspace, folder),
    ...(isMaven ? [] : classPathOf(workspace, folder).slice(1).flatMap(passedOnAt)),
  ];
  for (let step = 1; step <= depth && level.length > 0; step++) {
    const next: Dependency[] = [];
    // In Maven, what a module declares for its tests is not on its main class path, even if another
    // dependency brings it.
    for (const dependency of isMaven ? level : level.filter(isWanted)) {
      const key = idOf(dependency);
      const rival = chosen.get(key);
      if ((rival && (isMaven || !isNewer(dependency, rival))) || chosen.size >= MAX_ARTIFACTS)
        continue;
      chosen.set(key, dependency);
      if (step === depth || !isWanted(dependency)) continue;
      for (const each of dependency.folder
        ? passedOnAt(dependency.folder)
        : fromPom(workspace, dependency, passedOnBy)) {
        if (excludes(dependency, each)) continue;
        const own = managed(each);
        next.push({
          ...own,
          exclusions: [...(dependency.exclusions ?? []), ...(own.exclusions ?? [])],
        });
      }
    }
    level = next;
  }
  // The installed jar of one of the project's own modules may be older than its sources.
  return [...chosen.values()].filter((each) => isWanted(each) && !each.folder);
}

/** Deeper dependencies are left out. */
const MAX_DEPTH = 8;

/** Returns the artifacts on a module's main class path, as `group:artifact`. */
export const artifactsOf = memoBy(
  (workspace: Workspace, folder: string): readonly string[] =>
    resolve(workspace, folder, "main", MAX_DEPTH).map(keyOf),
  { same: sameItems },
);

const jarsWithin = memoBy(
  (workspace: Workspace, key): readonly string[] => {
    const [folder = "", audience, depth] = key.split("\0");
    const dependencies = resolve(workspace, folder, audience as Audience, Number(depth));
    return dependencies.flatMap((each) => workspace.toolkit.caches?.jar(artifactOf(each)) ?? []);
  },
  { same: sameItems },
);

/**
 * The paths of a module's jars, nearest first. In a Maven module, POMs are read only as deep as the
 * caller goes on.
 */
export function* jarsOf(
  workspace: Workspace,
  folder: string,
  audience: Audience,
): Generator<string> {
  let given = 0;
  for (const depth of moduleAt(workspace, folder)?.tool === "maven"
    ? [1, 2, 3, MAX_DEPTH]
    : [MAX_DEPTH]) {
    const jars = jarsWithin(workspace, `${folder}\0${audience}\0${depth}`);
    yield* jars.slice(given);
    given = jars.length;
  }
}
