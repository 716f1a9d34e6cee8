// Writes data/config/spark.json from the jars of every supported Spark.
import { mkdirSync, writeFileSync } from "node:fs";
import { SPARK_RELEASES, type SparkMinor } from "../support/releases";
import { missingModules } from "./spark/jars";
import { borrow, type Dump, type Keys, keysOf, periodsOf } from "./spark/merge";
import { askSpark } from "./spark/run";

/** The oldest minor with Kubernetes' jar, and the newest with Connect's. */
const LENDER = "3.5";
const TARGET = new URL("../../data/config/spark.json", import.meta.url);
const SOURCES = [
  new URL("spark/Dump.java", import.meta.url),
  new URL("spark/Probe.java", import.meta.url),
] as const;

async function main(): Promise<void> {
  const versions = new Map<SparkMinor, Keys>();
  const zones = new Set<string>();
  for (const minor of Object.keys(SPARK_RELEASES) as SparkMinor[]) {
    const dump = await askSpark<Dump>(minor, SOURCES);
    versions.set(minor, keysOf(dump));
    for (const zone of dump.zones) zones.add(zone);
    console.log(`Spark ${minor}: ${Object.keys(dump.entries).length} entries`);
  }
  for (const [minor, keys] of versions) {
    for (const module of missingModules(minor))
      borrow(keys, minor, module, versions.get(LENDER) ?? keys);
  }

  const lines = periodsOf(versions).map(
    ([key, periods]) => `${JSON.stringify(key)}:${JSON.stringify(periods)}`,
  );
  mkdirSync(new URL(".", TARGET), { recursive: true });
  writeFileSync(
    TARGET,
    `{"zones":${JSON.stringify([...zones])},\n"keys":{\n${lines.join(",\n")}\n}}\n`,
  );
}

void main();
