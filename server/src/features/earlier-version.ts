// What a project is compared with: its sources at a git ref, or its own sources on the Flink that
// it is leaving.
import { sameJson } from "../base/memo";
import { atLeast, type Version } from "../base/version";
import { engineVersion } from "../project/engines";
import { Workspace } from "../project/workspace";
import { flinkDependents } from "../semantic/apis/flink";

export interface OldSources {
  readonly ref: string;
  /** The keys are absolute paths. */
  readonly texts: ReadonlyMap<string, string>;
}

function isFlink2(version: Version | undefined): boolean {
  return version !== undefined && atLeast(version, "2.0");
}

/** The versions that a project's files are judged by, apart from the default. */
function statedVersions(workspace: Workspace): Version[] {
  const found = flinkDependents(workspace).map((file) => engineVersion(file, "flink"));
  return [
    ...new Set(found.filter(({ source }) => source !== "default").map(({ version }) => version)),
  ];
}

function fill(workspace: Workspace, texts: ReadonlyMap<string, string>): void {
  for (const { path } of workspace.writtenFiles()) if (!texts.has(path)) workspace.deleteFile(path);
  for (const [path, text] of texts) workspace.setFile(path, text);
}

/** Keeps `workspace.earlier` up to date. */
export class EarlierVersion {
  private readonly old: Workspace;
  /** The same texts without overrides, to tell which version they name themselves. */
  private readonly plain: Workspace;

  constructor(private readonly workspace: Workspace) {
    this.old = new Workspace(workspace.toolkit);
    this.plain = new Workspace(workspace.toolkit);
  }

  /**
   * The earlier version runs on `fromFlink`, or else on what its build names. An override of the
   * version holds for it too, unless that takes the project from Flink 1 to 2: then the move is
   * what the user asks about.
   */
  update(sources: OldSources | undefined, fromFlink?: Version): void {
    const { workspace, old, plain } = this;
    const overrides = workspace.overrides.get();
    if (!sources && !fromFlink && !isFlink2(overrides.flink)) {
      workspace.earlier.set(undefined);
      return;
    }
    const texts =
      sources?.texts ?? new Map(workspace.writtenFiles().map(({ path, text }) => [path, text]));
    for (const each of [old, plain]) fill(each, texts);
    const stated = statedVersions(plain);
    const left = isFlink2(overrides.flink) ? stated.filter((version) => !isFlink2(version)) : [];
    const standIn = stated.length === 0 ? statedVersions(workspace)[0] : undefined;
    const wanted = {
      ...overrides,
      flink: fromFlink ?? (left.length > 0 ? undefined : (overrides.flink ?? standIn)),
    };
    if (!sameJson(wanted, old.overrides.get())) old.overrides.set(wanted);
    const from = fromFlink ?? (left.length > 1 ? "1" : left[0]);
    const label = sources?.ref ?? (from && `Flink ${from}`);
    if (label !== workspace.earlier.get()?.label)
      workspace.earlier.set(label ? { label, workspace: old } : undefined);
  }
}
