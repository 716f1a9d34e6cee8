// Writes data/config/flink-reserved-words.json: the words that each Flink refuses as bare names.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { jars } from "../support/maven";
import { FLINK_RELEASES, type FlinkMinor } from "../support/releases";

const TARGET = new URL("../../data/config/flink-reserved-words.json", import.meta.url);
const PROGRAM = fileURLToPath(new URL("flink-reserved-words.java", import.meta.url));
const MODULES = ["table-planner_2.12", "table-common", "core"];
const RELEASES = { ...FLINK_RELEASES, "1.20": "1.20.3" };
const LOGGING = "org.slf4j:slf4j-api:1.7.36";

async function main(): Promise<void> {
  const minors = Object.keys(FLINK_RELEASES) as FlinkMinor[];
  const own = minors.flatMap((minor) =>
    MODULES.map((name) => `org.apache.flink:flink-${name}:${RELEASES[minor]}`),
  );
  const [logging, ...all] = await jars([LOGGING, ...own]);
  const classPaths = minors.map(() => [...all.splice(0, MODULES.length), logging].join(delimiter));
  const flags = ["-XX:TieredStopAtLevel=1", PROGRAM];
  const { stdout } = await promisify(execFile)("java", [...flags, ...classPaths]);
  const lists = [...stdout.matchAll(/^words (.*)/gm)].map(([, words = ""]) => words.split(" "));
  // The words by the versions that reserve them.
  const groups: Record<string, string[]> = {};
  for (const word of [...new Set(lists.flat())].sort()) {
    const versions = minors.filter((_, i) => lists[i]?.includes(word)).join(" ");
    (groups[versions] ??= []).push(word);
  }
  const lines = Object.entries(groups).map(
    ([versions, words]) => `"${versions}":"${words.join(" ")}"`,
  );
  writeFileSync(TARGET, `{\n${lines.join(",\n")}\n}\n`);
}

void main();
