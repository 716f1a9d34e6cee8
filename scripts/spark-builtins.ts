// Writes data/spark/builtins.json: the classes that each build of Spark registers with Kryo itself.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { jars } from "./support/maven";
import { SPARK_RELEASES, sparkArtifacts, type SparkMinor } from "./support/releases";
import { sparkClasspath } from "./support/spark-classpath";

const TARGET = new URL("../data/spark/builtins.json", import.meta.url);
const PROGRAM = fileURLToPath(new URL("spark-builtins/Builtins.java", import.meta.url));
const FLAGS = [
  "-XX:TieredStopAtLevel=1",
  "-Xmx1g",
  // Spark registers what it can load. Unverified, MLlib's classes load without their dependencies.
  "-Xverify:none",
  ...["java.lang", "java.lang.invoke", "java.nio", "java.util"].map(
    (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
  ),
];

/**
 * The builds whose jars could not be had. The analysis puts their list together from their
 * neighbours.
 */
const LEFT_OUT = ["3.4/2.13"];

async function registrations(minor: SparkMinor, scala: string): Promise<string[][]> {
  const extras = sparkArtifacts(minor, ["mllib", "mllib-local", "graphx"], scala);
  const path = [...(await sparkClasspath(minor, ["sql"], scala)), ...(await jars(extras))];
  const { stdout } = await promisify(execFile)("java", [
    ...FLAGS,
    "-cp",
    path.join(delimiter),
    PROGRAM,
  ]);
  return stdout
    .split(/\r?\n/)
    .flatMap((line) => (line.startsWith("builtin ") ? [line.split(" ").slice(1)] : []));
}

async function main(): Promise<void> {
  const builds = (Object.keys(SPARK_RELEASES) as SparkMinor[]).flatMap((minor) =>
    [...new Set([SPARK_RELEASES[minor][1], "2.13"])]
      .filter((scala) => !LEFT_OUT.includes(`${minor}/${scala}`))
      .map((scala) => ({ minor, scala })),
  );
  // A letter for each build: `f` where Kryo reads the class by field, `s` where it has a
  // serializer, `-` where it is not built in.
  const classes = new Map<string, string[]>();
  for (const [i, { minor, scala }] of builds.entries()) {
    const found = await registrations(minor, scala);
    for (const [name = "", serializer = ""] of found) {
      const letters = classes.get(name) ?? builds.map(() => "-");
      classes.set(name, letters.with(i, serializer.endsWith(".FieldSerializer") ? "f" : "s"));
    }
    console.log(`Spark ${minor}, Scala ${scala}: ${found.length} classes`);
  }
  const lines = [...classes]
    .map(([name, letters]) => `${JSON.stringify(name)}:"${letters.join("")}"`)
    .sort();
  const names = JSON.stringify(builds.map(({ minor, scala }) => `${minor}/${scala}`));
  mkdirSync(new URL(".", TARGET), { recursive: true });
  writeFileSync(TARGET, `{"builds":${names},\n"classes":{\n${lines.join(",\n")}\n}}\n`);
}

void main();
