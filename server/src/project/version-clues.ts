// What the builds, requirements and deployments around a folder say of an engine's version.
import { posix } from "node:path";
import { addTo, memo, memoBy, sameJson } from "../base/memo";
import type { Dependency, Stated } from "./builds/build";
import { deployedVersions, pythonRequirements } from "./builds/mentions";
import { buildFolderOf, classPathOf, moduleAt, moduleFolderAt, moduleFolders } from "./modules";
import { foldersFrom, isWithin } from "./paths";
import { type Engine, minorOf, supportedVersion } from "./supported";
import type { Workspace } from "./workspace";

/**
 * The artifacts that carry the engine's own version. Most connectors, and Flink CDC, ML and shaded,
 * have their own.
 */
const RELEASED_TOGETHER: Record<Engine, RegExp> = {
  flink: new RegExp(
    "^flink-(?:core|core-api|annotations|java|scala|streaming-(?:java|scala)|datastream(?:-api)?|clients|runtime(?:-web)?|python|" +
      "table-(?:api|common|planner|runtime).*|cep(?:-scala)?|avro(?:-confluent-registry)?|json|csv|parquet|orc|protobuf|statebackend-.*|" +
      "state-processor-api|connector-(?:base|files|datagen)|test-utils(?:-junit)?|metrics-core|dist|bom|parent)(?:_.*)?$",
  ),
  spark: /^spark-(?!kubernetes-operator|connect-(?:go|swift))/,
};

function isOf(engine: Engine, { group }: Dependency): boolean {
  return group === `org.apache.${engine}`;
}

function isVersion(stated: Stated | undefined): stated is Stated {
  return stated !== undefined && minorOf(stated.value) !== undefined;
}

/** The artifacts that a job cannot do without. A format or a test helper may lag behind them. */
const CORE: Record<Engine, RegExp> = {
  flink: /^flink-(?:core|streaming-(?:java|scala)|clients|runtime|table-api-.*?)(?:_.*)?$/,
  spark: /^spark-(?:core|sql)(?:_.*)?$/,
};

function isCoreOf(engine: Engine): (dependency: Dependency) => boolean {
  return ({ artifact, scope }) => scope !== "test" && CORE[engine].test(artifact);
}

/** The versions that some dependencies give the engine, as written, the most telling first. */
function versionsAmong(engine: Engine, dependencies: readonly Dependency[]): Stated[] {
  const rank = ({ artifact, scope }: Dependency): number =>
    (scope === "test" ? 2 : 0) + (CORE[engine].test(artifact) ? 0 : 1);
  // A loop may supply the name, as in `"org.apache.flink:flink-$it:$version"`.
  const isComputed = ({ artifact, version }: Dependency): boolean =>
    /^(?:flink-)?\$/.test(artifact) && supportedVersion(engine, version?.value ?? "") !== undefined;
  return dependencies
    .filter(
      (each) =>
        isOf(engine, each) && (RELEASED_TOGETHER[engine].test(each.artifact) || isComputed(each)),
    )
    .sort((a, b) => rank(a) - rank(b))
    .flatMap(({ version }) => version ?? []);
}

/**
 * What a module or else one that it depends on asks for, or else what their builds have ready.
 * Where a module asks for a version in a form that cannot be read, that form is the answer, and it
 * is no version.
 */
function moduleVersion(workspace: Workspace, folder: string, engine: Engine): Stated | undefined {
  const modules = classPathOf(workspace, folder).flatMap((each) => moduleAt(workspace, each) ?? []);
  const asked = modules
    .map(({ dependencies }) => versionsAmong(engine, dependencies))
    .find(({ length }) => length > 0);
  const named = modules.map((module) => module.named[engine]).find(isVersion);
  // A script that asks for two releases does so in two branches, and which one runs is not known.
  const branches =
    modules[0]?.tool === "gradle"
      ? versionsAmong(engine, modules[0].dependencies.filter(isCoreOf(engine)))
      : [];
  if (new Set(branches.flatMap(({ value }) => minorOf(value) ?? [])).size > 1)
    return { value: "", file: folder };
  if (asked) return asked.find(isVersion) ?? named ?? asked[0];
  const ready =
    modules
      .map(({ managed }) => versionsAmong(engine, managed).filter(isVersion))
      .find(({ length }) => length > 0) ?? [];
  // A version catalog may hold several releases, for several modules.
  const agree = ready.every(({ value }) => minorOf(value) === minorOf(ready[0]?.value ?? ""));
  const isChosen = agree || modules[0]?.tool === "maven";
  return (isChosen ? ready[0] : undefined) ?? named;
}

/**
 * What is said of the files in a folder. Its value is no version where the engine is used in one
 * that is not known.
 */
interface Clue extends Stated {
  readonly folder: string;
  /** The module asks for a version of its own, in a form that cannot be read. */
  readonly isUnreadable?: boolean;
}

const moduleClues = memoBy(
  (workspace: Workspace, engine: Engine): Clue[] =>
    [...moduleFolders(workspace)].flatMap((folder) => {
      const version = moduleVersion(workspace, folder, engine);
      if (version)
        return [{ ...version, folder, isUnreadable: minorOf(version.value) === undefined }];
      return moduleAt(workspace, folder)?.dependencies.some((each) => isOf(engine, each))
        ? [{ value: "", file: folder, folder }]
        : [];
    }),
  { same: sameJson },
);

function fileClues(stated: readonly Stated[]): Clue[] {
  return stated.map((each) => ({ ...each, folder: posix.dirname(each.file) }));
}

/**
 * The clues nearest to a folder. Above its build, only those count that lie on the way up: the rest
 * are other projects'.
 */
export function nearest<C extends { readonly folder: string }>(
  workspace: Workspace,
  start: string,
  clues: readonly C[],
): C[] {
  const module = moduleFolderAt(workspace, start);
  const top = module && buildFolderOf(workspace, module);
  const folders = [...foldersFrom(start)];
  const inModule = module
    ? clues.filter((clue) => folders.includes(clue.folder) && isWithin(module, clue.folder))
    : [];
  for (const folder of folders) {
    const here = clues.filter((clue) => clue.folder === folder);
    if (here.length > 0) return here;
    const below =
      inModule.length === 0 && (!top || isWithin(top, folder))
        ? clues.filter((clue) => isWithin(folder, clue.folder))
        : [];
    if (below.length > 0) return below;
  }
  return [];
}

function mostCommon(clues: readonly Clue[]): Clue | undefined {
  const byMinor = new Map<string | undefined, Clue[]>();
  for (const clue of clues) addTo(byMinor, minorOf(clue.value), clue);
  return [...byMinor.values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

const CLUES = {
  jvm: moduleClues,
  python: (workspace: Workspace, engine: Engine) =>
    fileClues(pythonRequirements(workspace, engine)),
  deployment: (workspace: Workspace, engine: Engine) =>
    fileClues(deployedVersions(workspace, engine)),
};

export type ClueKind = keyof typeof CLUES;

interface Evidence {
  readonly used: boolean;
  /** The most common of the nearest versions. */
  readonly stated: Stated | undefined;
  /** The nearest versions are not all the same. */
  readonly isDisputed: boolean;
  /** How many folders up the nearest versions are found. */
  readonly distance: number;
  /**
   * They are not of the folder's own build or of a folder above it, but lie in another branch of
   * the tree.
   */
  readonly isAside: boolean;
  /** The folder itself states them. */
  readonly isOwn: boolean;
}

/** The folders that are or hold a module. */
const foldersAboveModules = memo(
  (workspace: Workspace) =>
    new Set([...moduleFolders(workspace)].flatMap((module) => [...foldersFrom(module)])),
);

/** All files of a folder share the work, so the key is a folder. */
function evidenceFor(engine: Engine) {
  const find = (workspace: Workspace, folder: string, kind: ClueKind): Evidence => {
    const clues: readonly Clue[] = CLUES[kind](workspace, engine);
    const telling = nearest(
      workspace,
      folder,
      clues.filter((clue) => clue.isUnreadable === true || isVersion(clue)),
    );
    return {
      isOwn: telling.some((clue) => clue.folder === folder),
      used: nearest(workspace, folder, clues).length > 0,
      stated: mostCommon(telling.filter(isVersion)),
      isDisputed: new Set(telling.map(({ value }) => minorOf(value))).size > 1,
      distance: [...foldersFrom(folder)].findIndex((each) =>
        telling.some((clue) => isWithin(each, clue.folder)),
      ),
      isAside:
        moduleFolderAt(workspace, folder) === "" &&
        !telling.some((clue) => isWithin(clue.folder, folder)),
    };
  };
  const of = (kind: ClueKind) =>
    memoBy((workspace: Workspace, folder: string) => find(workspace, folder, kind), {
      same: sameJson,
    });
  const ofBuilds = of("jvm");
  // What a module states holds for all its folders.
  const jvm = (workspace: Workspace, folder: string): Evidence => {
    const module = moduleFolderAt(workspace, folder);
    const own = module === "" ? undefined : ofBuilds(workspace, module);
    if (own?.isOwn) return own;
    if (!own || foldersAboveModules(workspace).has(folder)) return ofBuilds(workspace, folder);
    // The search would find nothing on its way up to the module.
    const steps = folder.split("/").length - module.split("/").length;
    return own.distance < 0 ? own : { ...own, distance: own.distance + steps };
  };
  return { jvm, python: of("python"), deployment: of("deployment") };
}

export const EVIDENCE = { flink: evidenceFor("flink"), spark: evidenceFor("spark") };
