// The Hadoop settings that reach one process together.
import { posix } from "node:path";
import { addTo, entry } from "../../../base/memo";
import { jobWithOnly } from "../../../jobs/job";
import { settingFor } from "../../../jobs/setting-for";
import { groupsOf } from "../../../options/groups";
import { type Group, type Setting, settingIn } from "../../../options/setting";
import type { Workspace } from "../../../project/workspace";

export interface HadoopSite {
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

/** Returns the settings of a Hadoop key that may win in a group of Hadoop's or of Spark's. */
function settingsIn(group: Group, key: string): readonly Setting[] {
  return settingFor(jobWithOnly(group), group.schema === "spark" ? PREFIX + key : key).settings;
}

function leaveBlank(groups: readonly Group[], key: string): boolean {
  return groups.every((group) => settingsIn(group, key).every(isBlank));
}

/** Returns a test of whether no group gives a key a value. Many sites ask it for the same key. */
function lackedBy(groups: readonly Group[]): HadoopSite["lacks"] {
  const answers = new Map<string, boolean>();
  // A session hands its bare keys to Hadoop too.
  const isSetBare = (key: string): boolean =>
    groups.some((group) => group.schema === "spark" && settingIn(group, key));
  return (key) => entry(answers, key, () => leaveBlank(groups, key) && !isSetBare(key));
}

function siteOf(own: readonly Group[], othersLack: HadoopSite["lacks"]): HadoopSite {
  return {
    get: (key) => own.flatMap((group) => settingsIn(group, key)).at(-1),
    lacks: (key) => !own.some(({ open }) => open) && leaveBlank(own, key) && othersLack(key),
    partial: own.some(({ schema }) => schema === "spark"),
  };
}

/** Returns a site for the `*-site.xml` files of each folder, and for each group of Spark's. */
export function sitesOf(workspace: Workspace): HadoopSite[] {
  const hadoop = groupsOf(workspace, "hadoop");
  const folders = new Map<string, Group[]>();
  for (const group of hadoop.filter(({ medium }) => medium === "hadoop-xml")) {
    const folder = posix.dirname(group.file.path);
    addTo(folders, folder, group);
  }
  const spark = groupsOf(workspace, "spark").filter(({ settings }) =>
    settings.some(({ key }) => key.startsWith(PREFIX)),
  );
  const [sparkLacks, allLack] = [lackedBy(spark), lackedBy([...hadoop, ...spark])];
  return [
    ...[...folders.values()].map((own) => siteOf(own, sparkLacks)),
    ...spark.map((own) => siteOf([own], allLack)),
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
