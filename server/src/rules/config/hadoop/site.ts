// The Hadoop settings that reach one process together.
import { posix } from "node:path";
import { entry } from "../../../base/memo";
import { groupsOf } from "../../../options/groups";
import type { Setting } from "../../../options/setting";
import type { Workspace } from "../../../project/workspace";

export interface Site {
  /** The setting that wins. */
  get(key: string): Setting | undefined;
  /** Whether nothing that may reach the same process gives the key a value. */
  lacks(key: string): boolean;
  /** The cluster's own files, which are not in sight, may add to these settings. */
  readonly partial: boolean;
}

const PREFIX = "spark.hadoop.";

function isBlank({ value }: Setting): boolean {
  return typeof value === "string" && value.trim() === "";
}

/** One for the `*-site.xml` files of each folder, and one for each group of Spark settings. */
export function sitesOf(workspace: Workspace): Site[] {
  const hadoop = groupsOf(workspace, "hadoop");
  const folders = new Map<string, typeof hadoop>();
  for (const group of hadoop.filter(({ medium }) => medium === "hadoop-xml")) {
    const folder = posix.dirname(group.file.path);
    folders.set(folder, [...entry(folders, folder, () => []), group]);
  }
  const spark = groupsOf(workspace, "spark").filter(({ settings }) =>
    settings.some(({ key }) => key.startsWith(PREFIX)),
  );
  const site = (own: typeof hadoop, others: typeof hadoop, prefix: string): Site => {
    const named = (groups: typeof hadoop, ...keys: string[]): Setting[] =>
      groups.flatMap(({ settings }) => settings.filter(({ key }) => keys.includes(key)));
    return {
      get: (key) => named(own, prefix + key).at(-1),
      lacks: (key) =>
        !own.some(({ open }) => open) &&
        named([...own, ...others], key, PREFIX + key).every(isBlank),
      partial: prefix !== "",
    };
  };
  return [
    ...[...folders.values()].map((own) => site(own, spark, "")),
    ...spark.map((own) => site([own], [...hadoop, ...spark], PREFIX)),
  ];
}

/** A key as it is written beside a setting. */
export function spelled(beside: Setting, key: string): string {
  return beside.key.startsWith(PREFIX) ? PREFIX + key : key;
}

export function siteXml(properties: Record<string, string>): string {
  const lines = Object.entries(properties).map(
    ([name, value]) =>
      `  <property>\n    <name>${name}</name>\n    <value>${value}</value>\n  </property>\n`,
  );
  return `<configuration>\n${lines.join("")}</configuration>\n`;
}
