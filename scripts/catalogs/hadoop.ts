// Writes data/config/hadoop.json: the keys of Hadoop 3, and the minors that have each, from their
// jars.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { parseXml, select, textAt } from "../../server/src/syntax/xml";
import { entry } from "../../server/src/base/memo";
import type { HadoopEntry } from "../../server/src/options/hadoop/entry";
import { compareReleases, minorOf } from "../../server/src/project/supported";
import { jars } from "../support/maven";
import { readSources } from "./hadoop-sources";

const OUTPUT = join(__dirname, "..", "..", "data", "config", "hadoop.json");
/**
 * Oldest first, with the last patch of each minor. Patches of 3.3 and 3.4 renamed keys, so their
 * first releases are here too.
 */
const RELEASES = ["3.0.3", "3.1.4", "3.2.4", "3.3.0", "3.3.6", "3.4.0", "3.4.2", "3.5.0"];
/**
 * The releases before this one tell only which keys they have. Later ones keep the names of keys
 * that they no longer read.
 */
const FIRST_DESCRIBED = "3.3.6";
const MODULES = [
  "common",
  "hdfs",
  "hdfs-client",
  "yarn-common",
  "yarn-api",
  "mapreduce-client-core",
  "aws",
  "azure",
];
const KEY = /^(?:fs|dfs|hadoop|io|ipc|net|ha|yarn|mapreduce)(?:\.[\w-]+)+$/;
const FILE_NAME = /\.(?:xml|properties|jar|log|sh|cmd|dll)$/;

const TYPES: Record<string, HadoopEntry["type"]> = {
  Boolean: "boolean",
  Int: "integer",
  Long: "long",
  Float: "number",
  Double: "number",
  LongBytes: "size",
  TimeDuration: "duration",
  Class: "class",
};

function filesIn(paths: readonly string[], wanted: RegExp, latin1 = false): [string, string][] {
  return paths
    .flatMap((path) =>
      Object.entries(unzipSync(readFileSync(path), { filter: ({ name }) => wanted.test(name) })),
    )
    .map(([name, bytes]) => [name, strFromU8(bytes, latin1)]);
}

/**
 * The strings in a class's constant pool that are spelled like keys. Each follows the tag 1 and two
 * bytes of length.
 */
function keysInClass(bytes: string): string[] {
  return [...bytes.matchAll(/\0[^](?=[a-z]+\.)/g)]
    .filter(({ index }) => bytes.charCodeAt(index - 1) === 1)
    .map(({ index }) => bytes.slice(index + 2, index + 2 + bytes.charCodeAt(index + 1)))
    .filter((text) => KEY.test(text) && !FILE_NAME.test(text));
}

function defaultsIn(xml: string): [string, string][] {
  return select(parseXml(xml).elements.slice(0, 1), "property").map((property) => [
    textAt([property], "name") ?? "",
    (textAt([property], "value") ?? "").replace(/\s+/g, " "),
  ]);
}

/** The type that all reads of a key agree on, or the most lenient of several kinds of number. */
function typeOf(byDefault = "", getters: ReadonlySet<string> = new Set()): HadoopEntry["type"] {
  if (getters.size === 0 && /^(?:true|false)$/.test(byDefault)) return "boolean";
  const types = new Set([...getters].map((getter) => TYPES[getter]));
  if (types.has("long") || types.has("size")) types.delete("integer");
  if (types.has("size") || types.has("number")) types.delete("long");
  return types.size === 1 ? [...types][0] : undefined;
}

function artifactsOf(release: string): Record<"binaries" | "sources", string[]> {
  const binaries = MODULES.map((module) => `org.apache.hadoop:hadoop-${module}:${release}`);
  // ABFS reads its keys through annotations, so its sources show no getters.
  return {
    binaries,
    sources: binaries.filter((each) => !each.includes("azure")).map((each) => `${each}:sources`),
  };
}

/**
 * From the releases that have a key, and those that read another in its place. Both lists are
 * oldest first.
 */
function historyOf(having: readonly string[], renaming: readonly string[] = []): HadoopEntry {
  const unless = (bound: string | undefined, release: string | undefined): string | undefined =>
    release === bound ? undefined : release;
  const minor = (release = ""): string | undefined => minorOf(release);
  // A rename may be in the last patch of one minor and not yet in the first of the next.
  const renamedIn = renaming.findLast(
    (release) => !renaming.includes(RELEASES[RELEASES.indexOf(release) - 1] ?? ""),
  );
  return {
    renamedIn: unless(RELEASES[0], renamedIn),
    since: unless(minor(RELEASES[0]), minor(having[0])),
    until: unless(minor(RELEASES.at(-1)), minor(having.at(-1))),
  };
}

async function main(): Promise<void> {
  const entries = new Map<string, HadoopEntry>();
  const getters = new Map<string, Set<string>>();
  const [having, renaming] = [new Map<string, string[]>(), new Map<string, string[]>()];
  await jars(RELEASES.flatMap((release) => Object.values(artifactsOf(release)).flat()));
  for (const release of RELEASES) {
    const note = (key: string, facts: HadoopEntry = {}): void => {
      // A later release may give the key another new name.
      if (facts.replacement && facts.replacement !== entries.get(key)?.replacement)
        renaming.set(key, []);
      if (facts.replacement) renaming.get(key)?.push(release);
      entry(having, key, () => []).push(release);
      entries.set(key, { ...entries.get(key), ...facts });
    };
    const describes = compareReleases(release, FIRST_DESCRIBED) >= 0;
    const binaries = await jars(artifactsOf(release).binaries);
    const sources = await jars(artifactsOf(release).sources);
    for (const [, bytes] of filesIn(binaries, /\.class$/, true))
      for (const key of keysInClass(bytes)) note(key);
    for (const [name, xml] of filesIn(binaries, /^(?:core|hdfs|yarn|mapred)-default\.xml$/)) {
      const page = name.replace("-default.xml", "") as HadoopEntry["page"];
      for (const [key, value] of defaultsIn(xml))
        if (/^[\w.-]+$/.test(key))
          note(key, describes ? { page, default: value || undefined } : {});
    }
    const facts = readSources(filesIn(sources, /\.java$/));
    for (const [key, names] of describes ? facts.getters : [])
      for (const name of names) entry(getters, key, () => new Set()).add(name);
    for (const [old, replacement] of facts.renames) {
      note(old, { replacement });
      note(replacement);
    }
  }
  const lines = [...entries.keys()].sort().map((key) => {
    const facts = entries.get(key);
    const history = historyOf(having.get(key) ?? [], renaming.get(key));
    return `${JSON.stringify(key)}:${JSON.stringify({ type: typeOf(facts?.default, getters.get(key)), ...facts, ...history })}`;
  });
  writeFileSync(OUTPUT, `{\n${lines.join(",\n")}\n}\n`);
  console.log(`Wrote ${lines.length} keys.`);
}

void main();
