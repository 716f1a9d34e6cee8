// Which engines a file is written for, and in which version.
import { posix } from "node:path";
import { memoBy, sameJson } from "../base/memo";
import type { Span } from "../base/text";
import { atLeast, type Version } from "../base/version";
import { MirroredFile } from "./assumption";
import type { Stated } from "./builds/build";
import { deploymentsIn } from "./builds/mentions";
import { settingsFileOf, settingsOf } from "./settings";
import {
  describeVersions,
  type Engine,
  ENGINE_NAMES,
  minorOf,
  SUPPORTED,
  supportedVersion,
} from "./supported";
import { type ClueKind, EVIDENCE } from "./version-clues";
import type { SourceFile } from "./workspace";

export { type Engine, SUPPORTED };

export interface EngineVersion {
  /** Always one of `SUPPORTED`, and of `candidates`. */
  readonly version: Version;
  /**
   * The supported versions that the file may run on, oldest first. With more than one, `version` is
   * only assumed.
   */
  readonly candidates: readonly Version[];
  readonly source: "override" | "settings" | "build" | "deployment" | "default";
  /** The file that says so. */
  readonly file?: string;
  /** What that file says, where it is not a supported version and the nearest one stands in. */
  readonly declared?: string;
}

function kindsFor(file: SourceFile): ClueKind[] {
  return file.language === "python"
    ? ["python", "jvm", "deployment"]
    : ["jvm", "python", "deployment"];
}

/**
 * The supported versions that read a file of this name. Flink 2 dropped `flink-conf.yaml`, and 1.19
 * brought `config.yaml`.
 */
function readersOf({ path }: SourceFile, engine: Engine): readonly Version[] {
  const name = engine === "flink" ? posix.basename(path) : "";
  if (name === "flink-conf.yaml")
    return SUPPORTED.flink.filter((version) => !atLeast(version, "2.0"));
  return name === "config.yaml"
    ? SUPPORTED.flink.filter((version) => atLeast(version, "1.19"))
    : SUPPORTED[engine];
}

/** The newest of some versions that is no newer than `wanted`, or else the oldest. */
function closest(versions: readonly Version[], wanted: Version): Version {
  return versions.findLast((each) => atLeast(wanted, each)) ?? versions[0] ?? "";
}

function nearestSupported(
  engine: Engine,
  { value, file }: Stated,
  source: EngineVersion["source"],
): EngineVersion {
  const minor = minorOf(value) ?? "";
  const version = closest(SUPPORTED[engine], minor);
  return {
    version,
    candidates: [version],
    source,
    file,
    declared: version === minor ? undefined : value,
  };
}

function chosenVersion(file: SourceFile, engine: Engine): EngineVersion | undefined {
  const override = file.workspace.overrides.get()[engine];
  if (override) return { version: override, candidates: [override], source: "override" };
  const setting = settingsOf(file)[engine];
  return setting
    ? {
        version: setting,
        candidates: [setting],
        source: "settings",
        file: settingsFileOf(file)?.path,
      }
    : undefined;
}

/** What a file says of itself. If it names several versions, each is a candidate. */
function ownVersion(file: SourceFile, engine: Engine): EngineVersion | undefined {
  const stated = deploymentsIn(file, engine).flatMap(({ versions }) => versions);
  const named = stated.map((each) => nearestSupported(engine, each, "deployment"));
  const first = named.find(({ declared }) => declared) ?? named[0];
  return (
    first && {
      ...first,
      candidates: SUPPORTED[engine].filter((each) => named.some(({ version }) => version === each)),
    }
  );
}

/**
 * The build above a file decides. With none, the nearest neighbours do, whatever their kind, if
 * they agree.
 */
function surroundingVersion(file: SourceFile, engine: Engine): EngineVersion {
  const candidates = readersOf(file, engine);
  const all = [];
  for (const kind of kindsFor(file)) {
    const { stated, distance, isAside, isDisputed } = EVIDENCE[engine][kind](
      file.workspace,
      file.folder,
    );
    if (!stated) continue;
    const found = nearestSupported(engine, stated, kind === "deployment" ? kind : "build");
    all.push({ found, distance, isDisputed });
    if (all.length === 1 && !isAside) break;
  }
  const least = Math.min(...all.map(({ distance }) => distance));
  const deciding = all.filter(({ distance }) => distance === least);
  const found = deciding[0]?.found;
  if (!found) return { version: candidates.at(-1) ?? "", candidates, source: "default" };
  const isAgreed = deciding.every(
    (each) => !each.isDisputed && each.found.version === found.version,
  );
  return isAgreed ? found : { ...found, version: closest(candidates, found.version), candidates };
}

/** The version of an engine that a file is judged by, and why. */
export const engineVersion = memoBy(
  (file: SourceFile, engine: Engine): EngineVersion => {
    const found =
      file instanceof MirroredFile
        ? engineVersion(file.original, engine)
        : (chosenVersion(file, engine) ??
          ownVersion(file, engine) ??
          surroundingVersion(file, engine));
    const assumed = file.workspace.assumed[engine];
    if (assumed === undefined) return found;
    const version = closest(found.candidates, assumed);
    return { ...found, version, candidates: [version] };
  },
  { same: sameJson },
);

/** If a file names several versions, returns its YAML documents that name just one. */
export function documentVersions(
  file: SourceFile,
  engine: Engine,
): (Span & { readonly version: Version })[] {
  const deployments = deploymentsIn(file, engine);
  if (deployments.length < 2 || engineVersion(file, engine).candidates.length < 2) return [];
  return deployments.flatMap(({ start, end, versions }) => {
    const [version, ...others] = new Set(
      versions.map(({ value }) => supportedVersion(engine, value)),
    );
    return version !== undefined && others.length === 0 ? [{ start, end, version }] : [];
  });
}

/** Tells whether a file is on an unsupported version that is older than a release. */
export function predates(file: SourceFile, engine: Engine, release: Version): boolean {
  const { declared } = engineVersion(file, engine);
  return declared !== undefined && !atLeast(declared, release);
}

const IMPORTS: Record<Engine, RegExp> = {
  flink: /\borg\.apache\.flink\b|\bpyflink\b/,
  spark: /\borg\.apache\.spark\b|\bpyspark\b/,
};

/** Whether the project around a file uses an engine, or else the file names it. */
export const usesEngine = memoBy((file: SourceFile, engine: Engine): boolean => {
  if (settingsOf(file)[engine]) return true;
  return (
    kindsFor(file).some((kind) => EVIDENCE[engine][kind](file.workspace, file.folder).used) ||
    IMPORTS[engine].test(file.text)
  );
});

export interface Wording {
  /** How a path is shown. */
  readonly path?: (path: string) => string;
  /** What set the override, such as `--flink`. */
  readonly override?: string;
}

/**
 * Such as "Flink 1.20 (from pom.xml)". It is for answers that take one version, even if that is
 * only assumed.
 */
export function describeVersion(
  engine: Engine,
  found: EngineVersion,
  wording: Wording = {},
): string {
  const assumed = found.candidates.length > 1 ? "assumed, " : "";
  return `${ENGINE_NAMES[engine]} ${found.version} (${assumed}${versionReason(found, wording)})`;
}

/**
 * What findings are judged by: such as "Flink 1.20", or "Flink 1.17 to 2.3" where the version is
 * open.
 */
export function judgedBy(
  engine: Engine,
  found: EngineVersion,
  wording: Wording = {},
): { label: string; reason: string } {
  const { candidates } = found;
  const isAny = candidates.length === SUPPORTED[engine].length;
  const range = `${ENGINE_NAMES[engine]} ${candidates[0] ?? ""} to ${candidates.at(-1) ?? ""}`;
  return {
    label: isAny ? range : describeVersions(engine, candidates),
    reason:
      (candidates.length > 1 ? "only what holds on all of them, " : "") +
      versionReason(found, wording),
  };
}

/** Words a version as `describeVersion` does, for use in findings. */
export function describeCheckedVersion(
  engine: Engine,
  found: EngineVersion,
  wording: Wording = {},
): string {
  const { label, reason } = judgedBy(engine, found, wording);
  return `${label} (${reason})`;
}

function versionReason(
  { source, file, declared, candidates }: EngineVersion,
  { path = (full) => posix.basename(full), override = "a setting" }: Wording,
): string {
  if (source === "override") return `set by ${override}`;
  if (file === undefined) return "as no version was found";
  if (candidates.length > 1) return `as several versions are named, one in ${path(file)}`;
  return declared
    ? `the nearest supported to ${declared}, from ${path(file)}`
    : `from ${path(file)}`;
}
