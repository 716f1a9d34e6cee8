// What a build says of a module, in one shape for Maven, Gradle and sbt. Builds are read as text,
// and never run.
import { posix } from "node:path";
import { memoBy, STEADY_LIST } from "../../base/memo";
import type { SourceFile, Workspace } from "../workspace";

/** A value, with the file that spells it out. */
export interface Stated {
  readonly value: string;
  readonly file: string;
}

export interface Dependency {
  readonly group: string;
  readonly artifact: string;
  readonly version: Stated | undefined;
  readonly classifier?: string | undefined;
  /** Maven's, or the nearest to it. A parent POM has the scope `import`, as a BOM has. */
  readonly scope?: string | undefined;
  readonly optional?: boolean | undefined;
  /** Each is `group:artifact`, where either may be `*`. */
  readonly exclusions?: readonly string[] | undefined;
  /** sbt's `%%`: the artifact's real name ends in the Scala version. */
  readonly isCrossBuilt?: boolean;
  /** The folder of the project's own Maven module that builds it. */
  readonly folder?: string | undefined;
}

export interface Module {
  readonly tool: "maven" | "gradle" | "sbt";
  readonly dependencies: readonly Dependency[];
  /** Versions that the build has ready, whether or not this module asks for them. */
  readonly managed: readonly Dependency[];
  /** The folders of the modules that it depends on directly. */
  readonly needs: readonly string[];
  /** The values of properties named like `flink.version` or `flinkVersion`. */
  readonly named: { readonly flink: Stated | undefined; readonly spark: Stated | undefined };
  readonly scala: string | undefined;
}

export type Variables = ReadonlyMap<string, Stated>;

const REFERENCE = /\$\{([^}]*)\}|\$([A-Za-z_][\w.]*\w|\w)/g;
const MAX_EXPANSION = 500;

/** Replaces `${name}` and `$name`. One that is unknown, or defined by itself, stays as it is. */
export function expand(text: Stated, lookUp: (name: string) => Stated | undefined): Stated {
  let { value, file } = text;
  for (let round = 0; round < 20 && value.includes("$") && value.length < MAX_EXPANSION; round++) {
    value = value.replace(
      REFERENCE,
      (reference, braced: string | undefined, bare: string, offset: number) => {
        const found = lookUp(braced ?? bare);
        if (found && offset === 0) file = found.file;
        return found?.value ?? reference;
      },
    );
  }
  return { value, file };
}

/**
 * The names are matched whole: `lookUp` might take `flink.version` for the project's own `version`.
 */
export function namedVersions(
  variables: Variables,
  lookUp: (name: string) => Stated | undefined,
): Module["named"] {
  const named = (engine: string): Stated | undefined => {
    const names = [
      `${engine}.version`,
      `${engine}Version`,
      `${engine}_version`,
      `${engine.toUpperCase()}_VERSION`,
    ];
    const found = names.map((name) => variables.get(name)).find(Boolean);
    return found && expand(found, lookUp);
  };
  return { flink: named("flink"), spark: named("spark") };
}

/**
 * The files whose path matches a regular expression. Its readers run again only when that list
 * changes.
 */
const filesMatchingSource = memoBy((workspace: Workspace, source: string) => {
  const pattern = new RegExp(source);
  return workspace.files().filter((file) => pattern.test(file.path));
}, STEADY_LIST);

export function filesMatching(workspace: Workspace, pattern: RegExp): readonly SourceFile[] {
  return filesMatchingSource(workspace, pattern.source);
}

export function fileIn(
  workspace: Workspace,
  folder: string,
  ...names: string[]
): SourceFile | undefined {
  return names.map((name) => workspace.file(posix.join(folder, name))).find(Boolean);
}

/** The folder that a relative path in a build file names. */
export function folderAt(base: string, relative: string): string {
  return posix.join(base, relative.replaceAll("\\", "/"), ".").replace(/(.)\/$/, "$1");
}
