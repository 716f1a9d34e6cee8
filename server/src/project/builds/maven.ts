import { posix } from "node:path";
import { addTo, memo } from "../../base/memo";
import type { SourceFile, Workspace } from "../workspace";
import {
  type Dependency,
  expand,
  fileIn,
  filesMatching,
  folderAt,
  type Module,
  namedVersions,
  type Stated,
} from "./build";
import { CachedPom, cachedPom } from "./cached";
import { mavenOptionsFor } from "./maven-options";
import { type PomDependency, pomOf } from "./pom";

function folderNamedBy(pom: SourceFile, relative: string): string {
  return folderAt(posix.dirname(pom.path), relative.replace(/[^/\\]*\.xml$/, ""));
}

/** Returns the candidate that shares most of its path with `from`. */
function closest(from: SourceFile, candidates: readonly SourceFile[]): SourceFile | undefined {
  const distance = (file: SourceFile): number =>
    posix
      .relative(from.path, file.path)
      .split("/")
      .filter((step) => step === "..").length;
  return candidates.filter((file) => file !== from).sort((a, b) => distance(a) - distance(b))[0];
}

function allPoms(workspace: Workspace): readonly SourceFile[] {
  return filesMatching(workspace, /\/pom\.xml$/);
}

const parentOf = memo((file: SourceFile): SourceFile | undefined => {
  const { parent } = pomOf(file);
  if (!parent) return undefined;
  if (file instanceof CachedPom) return cachedPom(file.workspace, parent);
  const isNamed = (other: SourceFile): boolean => {
    const pom = pomOf(other);
    return pom.artifact === parent.artifact && (pom.group ?? pom.parent?.group) === parent.group;
  };
  const byPath = fileIn(file.workspace, folderNamedBy(file, parent.relativePath), "pom.xml");
  return byPath && isNamed(byPath)
    ? byPath
    : closest(file, allPoms(file.workspace).filter(isNamed));
});

/** A POM and its parents, as far as the workspace has them. */
function lineageOf(file: SourceFile): SourceFile[] {
  const lineage: SourceFile[] = [];
  for (
    let next: SourceFile | undefined = file;
    next && !lineage.includes(next);
    next = parentOf(next)
  )
    lineage.push(next);
  return lineage;
}

/** A child's value counts in what it inherits, too. */
const propertiesOf = memo((file: SourceFile) => {
  const properties = new Map<string, Stated>();
  for (const each of lineageOf(file).reverse()) {
    for (const [name, value] of pomOf(each).properties)
      properties.set(name, { value, file: each.path });
  }
  for (const [name, value] of mavenOptionsFor(file).properties) properties.set(name, value);
  const { group, artifact, version, parent } = pomOf(file);
  const builtIn = {
    groupId: group ?? parent?.group,
    artifactId: artifact,
    version: version ?? parent?.version,
  };
  for (const [name, value] of Object.entries({
    ...builtIn,
    "parent.groupId": parent?.group,
    "parent.version": parent?.version,
  })) {
    if (value) properties.set(`project.${name}`, { value, file: file.path });
  }
  return properties;
});

/** `[1.18.1]` is a range of one version. */
function exactly(version: Stated): Stated {
  return { ...version, value: version.value.replace(/^\[([^,]+)\]$/, "$1") };
}

function resolved(module: SourceFile, writtenIn: SourceFile, written: PomDependency): Dependency {
  const { group = "", artifact = "", version, classifier, scope, optional, exclusions } = written;
  const read = (value: string): Stated =>
    expand({ value, file: writtenIn.path }, (name) => propertiesOf(module).get(name));
  return {
    group: read(group).value,
    artifact: read(artifact).value,
    version: version ? exactly(read(version)) : undefined,
    classifier: classifier && read(classifier).value,
    scope: scope && read(scope).value,
    optional,
    exclusions,
  };
}

export function keyOf({ group, artifact }: Dependency): string {
  return `${group}:${artifact}`;
}

const pomsByKey = memo((workspace: Workspace) => {
  const byKey = new Map<string, SourceFile[]>();
  for (const file of allPoms(workspace)) {
    const own = resolved(file, file, { ...pomOf(file), group: "${project.groupId}" });
    addTo(byKey, keyOf(own), file);
  }
  return byKey;
});

function pomFor(from: SourceFile, dependency: Dependency): SourceFile | undefined {
  if (from instanceof CachedPom)
    return cachedPom(from.workspace, { ...dependency, version: dependency.version?.value });
  return closest(from, pomsByKey(from.workspace).get(keyOf(dependency)) ?? []);
}

/**
 * The first entry for an artifact counts: a module's own, then its parents', then those of imported
 * BOMs.
 */
export const managedOf = memo(
  (file: SourceFile): readonly Dependency[] => {
    const entries = lineageOf(file).flatMap((each) =>
      pomOf(each).managed.map((one) => resolved(file, each, one)),
    );
    const boms = entries.flatMap((each) =>
      each.scope === "import" ? (pomFor(file, each) ?? []) : [],
    );
    return [...entries, ...boms.flatMap(managedOf)];
  },
  { onCycle: () => [] },
);

/** What a POM and its parents depend on, with what `dependencyManagement` adds to each. */
export function mavenDependencies(file: SourceFile): Dependency[] {
  return lineageOf(file)
    .flatMap((each) =>
      pomOf(each).dependencies.map((dependency) => resolved(file, each, dependency)),
    )
    .map((own) => {
      const given = managedOf(file).filter(
        ({ group, artifact }) => artifact === own.artifact && group === own.group,
      );
      const same = given.find(({ classifier }) => classifier === own.classifier);
      const exclusions = [...(own.exclusions ?? []), ...(same?.exclusions ?? [])];
      return {
        ...own,
        version: own.version ?? (same ?? given[0])?.version,
        scope: own.scope ?? same?.scope,
        exclusions,
      };
    });
}

export function mavenModule(file: SourceFile): Module {
  const lineage = lineageOf(file);
  const lookUp = (name: string): Stated | undefined => propertiesOf(file).get(name);
  const managed = managedOf(file);
  const dependencies = mavenDependencies(file).map((dependency) => {
    const own = pomFor(file, dependency);
    return { ...dependency, folder: own && posix.dirname(own.path) };
  });
  const parents = lineage.flatMap((each) =>
    [pomOf(each).parent ?? []].flat().map((parent) => resolved(file, each, parent)),
  );
  const first = (...texts: (string | undefined)[]): string | undefined =>
    texts
      .map((value = "") => expand({ value, file: file.path }, lookUp).value)
      .find((value) => /^\d/.test(value));
  return {
    tool: "maven",
    dependencies,
    managed: [...managed, ...parents.map((parent) => ({ ...parent, scope: "import" }))],
    needs: dependencies.flatMap(({ folder }) => folder ?? []),
    named: namedVersions(propertiesOf(file), lookUp),
    scala: first("${scala.binary.version}", "${scala.version}"),
  };
}

/** The folders of the modules that a POM aggregates. */
export function mavenModuleFolders(file: SourceFile): string[] {
  return pomOf(file).modules.map((module) => folderNamedBy(file, module));
}
