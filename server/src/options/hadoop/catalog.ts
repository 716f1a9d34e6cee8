// The keys of Hadoop 3. Where a project names no release, a key of any minor is known, and only
// what all deprecate is deprecated.
import { memo, memoBy } from "../../base/memo";
import { atLeast } from "../../base/version";
import type { HadoopVersion } from "../../project/hadoop-version";
import { compareReleases, minorOf } from "../../project/supported";
import type { Toolkit } from "../../project/workspace";
import type { Absence, Catalog, KeyFacts } from "../catalog";
import { textOf } from "../setting";
import type { HadoopEntry } from "./entry";
import { bytesOf, refusalOf } from "./values";

/** Keys that Hadoop joins at run time. */
const FAMILIES = [
  "hadoop.proxyuser.<user>.hosts",
  "hadoop.proxyuser.<user>.groups",
  "hadoop.proxyuser.<user>.users",
  "fs.AbstractFileSystem.<scheme>.impl",
  "fs.<scheme>.impl",
  "fs.<scheme>.impl.disable.cache",
  "fs.s3a.bucket.<bucket>.<option>",
  "fs.viewfs.mounttable.<table>.<option>",
  "dfs.ha.namenodes.<nameservice>",
  "dfs.client.failover.proxy.provider.<nameservice>",
  "ipc.<port>.<option>",
  "yarn.nodemanager.aux-services.<service>.<option>",
].map((key) => {
  const pattern = key.replaceAll(".", "\\.").replace("<port>", "\\d+");
  return {
    facts: { key, type: "string" },
    pattern: new RegExp(`^${pattern.replace(/<\w+>/g, ".+")}$`),
  };
});

/** Keys that may end in the ids of a nameservice, a node or a storage account. */
const TAKES_SUFFIX =
  /^(?:dfs\.|yarn\.resourcemanager\.|ha\.).*(?:address|hostname|bind-host|\.dir|\.file|principal|\.enabled|\.port|\.quorum)$|^dfs\.(?:ha|client\.failover)\.|^fs\.(?:azure|adl)\./;

/** Databricks reads these with an S3 client of its own. */
const DATABRICKS_S3A = /^fs\.s3a\.(?:credentialsType|stsAssumeRole\.|canned\.acl$)/;

const ADD_ON =
  /^(?:fs\.(?:gs|s3|s3n|oss|cos|cosn|obs|adl|swift|alluxio|lakefs|ofs|o3fs|jfs)|google|hive|hbase|parquet|avro|orc|ozone|tez|javax|yarn\.scheduler\.(?:capacity|fair)|dfs\.federation|hadoop\.kms)\./;

const PAGES = {
  core: "hadoop-project-dist/hadoop-common/core-default.xml",
  hdfs: "hadoop-project-dist/hadoop-hdfs/hdfs-default.xml",
  yarn: "hadoop-yarn/hadoop-yarn-common/yarn-default.xml",
  mapred: "hadoop-mapreduce-client/hadoop-mapreduce-client-core/mapred-default.xml",
};

function plainSize(bytes: bigint): string {
  const power = [4, 3, 2, 1].find((each) => bytes >= 1024n ** BigInt(each)) ?? 0;
  return `${Number((Number(bytes) / 1024 ** power).toFixed(2))} ${["bytes", "KiB", "MiB", "GiB", "TiB"][power] ?? ""}`;
}

const entriesOf = memo(
  (toolkit: Toolkit) =>
    new Map(
      Object.entries(JSON.parse(toolkit.data("config/hadoop.json")) as Record<string, HadoopEntry>),
    ),
);

function isRenamed(
  { replacement, renamedIn, until }: HadoopEntry,
  release: string | undefined,
): boolean {
  // An old name that was dropped is no longer read at all.
  const mayBeDropped = until !== undefined && (release === undefined || !atLeast(until, release));
  if (replacement === undefined || mayBeDropped) return false;
  return release === undefined
    ? renamedIn === undefined
    : compareReleases(release, renamedIn ?? "3.0") >= 0;
}

const catalogs = memoBy((toolkit: Toolkit, version) =>
  catalogOf(entriesOf(toolkit), JSON.parse(version) as HadoopVersion),
);

export function hadoopCatalog(toolkit: Toolkit, version: HadoopVersion = {}): Catalog {
  return catalogs(toolkit, JSON.stringify(version));
}

function catalogOf(
  entries: ReadonlyMap<string, HadoopEntry>,
  { release, bringsS3a }: HadoopVersion,
): Catalog {
  const named = minorOf(release ?? "");
  const minor = named?.startsWith("3.") ? named : undefined;
  const isYetToCome = ({ since }: HadoopEntry): boolean =>
    minor !== undefined && since !== undefined && !atLeast(minor, since);
  // Other keys may be meant for a server, whose release the build does not tell.
  const absence = (key: string): Absence | undefined => {
    const own = entries.get(key);
    if (!bringsS3a || !key.startsWith("fs.s3a.") || !own?.since || !own.page || !isYetToCome(own))
      return undefined;
    const [replacement] =
      [...entries].find(([, old]) => old.replacement === key && !isYetToCome(old)) ?? [];
    return { versions: [own.since, own.until ?? own.since], removed: false, replacement };
  };
  const entryOf = (key: string): HadoopEntry | undefined => {
    const own =
      entries.get(key) ?? entries.get(key.replace(/^fs\.s3a\.bucket\.[^.]+\./, "fs.s3a."));
    return own?.replacement ? entries.get(own.replacement) : own;
  };
  const known = new Map<string, KeyFacts>();
  for (const [key, own] of entries) {
    if (absence(key)) continue;
    const { type = "string", default: value, page } = entryOf(key) ?? {};
    known.set(key, {
      key,
      type,
      default: value,
      namesClass: type === "class",
      internal: !page,
      since: own.since,
      deprecated: isRenamed(own, release) ? { replacement: own.replacement } : undefined,
    });
  }
  const withSuffix = (key: string): KeyFacts | undefined => {
    const parts = key.split(".", 12);
    const base = parts
      .map((_, i) => parts.slice(0, i).join("."))
      .findLast((each) => known.has(each) && TAKES_SUFFIX.test(each));
    return base === undefined
      ? undefined
      : { key: `${base}.<id>`, type: known.get(base)?.type ?? "string" };
  };
  const isOnOffer = ({ key }: KeyFacts): boolean => {
    const own = entries.get(key) ?? {};
    const isGone = own.until !== undefined && (minor === undefined || !atLeast(own.until, minor));
    return !isGone && !isYetToCome(own);
  };
  const all = [...[...known.values()].filter(isOnOffer), ...FAMILIES.map(({ facts }) => facts)];
  return {
    schema: "hadoop",
    title: `Hadoop ${minor ?? "3"}`,
    keys: () => all,
    find: (key) =>
      known.get(key) ?? FAMILIES.find(({ pattern }) => pattern.test(key))?.facts ?? withSuffix(key),
    absence,
    // Vendors and plug-ins add keys nearly everywhere else.
    owns: (key) => /^(?:net\.topology\.(?:script|table)|fs\.trash)\./.test(key),
    isAddOn: (key) => ADD_ON.test(key) || DATABRICKS_S3A.test(key),
    refusal: (setting) => refusalOf(entryOf(setting.key)?.type, textOf(setting) ?? ""),
    plain: (setting) => {
      const bytes =
        entryOf(setting.key)?.type === "size" ? bytesOf(textOf(setting)?.trim() ?? "") : undefined;
      return bytes === undefined ? undefined : plainSize(bytes);
    },
    link: (key) =>
      `https://hadoop.apache.org/docs/stable/${PAGES[entryOf(key)?.page ?? (key.startsWith("dfs.") ? "hdfs" : "core")]}`,
  };
}
