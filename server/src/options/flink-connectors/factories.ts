// The factories of connectors and formats, as they are in the releases that a file may run with.
import { atLeast, type Version } from "../../base/version";
import type { SourceFile } from "../../project/workspace";
import {
  connectorData,
  type FactoryData,
  type FactoryOption,
  type FactoryOptionEra,
  type FactoryRole,
} from "./data";
import { type PossibleReleases, possibleReleases } from "./releases";

export interface TableOption extends FactoryOption {
  /** The release that brought it, such as "Kafka connector 4.0". */
  readonly since?: string;
}

export interface TableFactory extends PossibleReleases {
  readonly name: string;
  readonly roles: readonly FactoryRole[];
  readonly options: ReadonlyMap<string, TableOption>;
  /** The options that only other releases have, each with the words for those releases. */
  readonly elsewhere: ReadonlyMap<string, string>;
}

const LIBRARY_NAMES: Partial<Record<string, string>> = {
  flink: "Flink",
  kafka: "Kafka connector",
  jdbc: "JDBC connector",
  "mysql-cdc": "Flink CDC",
  "postgres-cdc": "Flink CDC",
};

function covers([from, to]: FactoryOptionEra, version: Version): boolean {
  return atLeast(version, from) && atLeast(to, version);
}

/** Where the releases differ on an option, it takes whatever one of them takes. */
function optionIn(
  eras: readonly FactoryOptionEra[],
  versions: readonly Version[],
): FactoryOption | undefined {
  const each = versions.map((version) => eras.find((era) => covers(era, version))?.[2]);
  const newest = each.findLast(Boolean);
  if (!newest) return undefined;
  const values = newest.values && [...new Set(each.flatMap((option) => option?.values ?? []))];
  const isOneKind = each.every((option) => !option || option.kind === newest.kind);
  return {
    ...newest,
    values,
    required: each.every((option) => option?.required) || undefined,
    lenient: isOneKind ? undefined : true,
  };
}

function resolve(file: SourceFile, data: FactoryData): TableFactory | undefined {
  const releases = possibleReleases(file, data.library);
  if (!releases.versions.some((version) => data.releases.includes(version))) return undefined;
  const library = LIBRARY_NAMES[data.library] ?? data.library;
  const options = new Map<string, TableOption>();
  const elsewhere = new Map<string, string>();
  for (const [key, eras] of Object.entries(data.options)) {
    const option = optionIn(eras, releases.versions);
    const [first, last] = [eras[0]?.[0] ?? "", eras.at(-1)?.[1] ?? ""];
    // Where releases are missing from the list, an option may be older than it seems.
    const isLater = first !== data.releases[0] && !data.library.endsWith("-cdc");
    if (option) options.set(key, { ...option, since: isLater ? `${library} ${first}` : undefined });
    else if (atLeast(first, releases.versions[0] ?? first))
      elsewhere.set(key, `${library} ${first} has it`);
    else elsewhere.set(key, `it was removed after ${library} ${last}`);
  }
  return { ...releases, name: data.name, roles: data.roles, options, elsewhere };
}

export type FactoryKind = "connector" | "message-format" | "file-format";

function kindOf({ roles }: FactoryData): FactoryKind {
  if (roles.includes("source") || roles.includes("sink")) return "connector";
  return roles.includes("file-reader") ? "file-format" : "message-format";
}

export function factoryNames(file: SourceFile, ...kinds: FactoryKind[]): string[] {
  const { factories } = connectorData(file.workspace.toolkit);
  const ofKinds = factories.filter((each) => kinds.includes(kindOf(each)));
  return [...new Set(ofKinds.map(({ name }) => name))];
}

/** Returns the factory of this name, of the first of the kinds that has one. */
export function factoryNamed(
  file: SourceFile,
  name: string | undefined,
  ...kinds: FactoryKind[]
): TableFactory | undefined {
  const named = connectorData(file.workspace.toolkit).factories.filter(
    (each) => each.name === name,
  );
  const [data] = kinds.flatMap((kind) => named.filter((each) => kindOf(each) === kind));
  return data && resolve(file, data);
}
