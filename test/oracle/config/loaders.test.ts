// The readers of files against the engines' own loaders.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { classpath } from "../../../scripts/support/maven";
import { flinkArtifacts, type FlinkMinor } from "../../../scripts/support/releases";
import { sparkClasspath } from "../../../scripts/support/spark-classpath";
import { findings } from "../../../server/src/features/findings";
import { readingOf } from "../../../server/src/options/groups";
import { Workspace } from "../../../server/src/project/workspace";
import { syntax } from "../../../server/src/rules/config/loading/syntax";
import { straysOfLog } from "../../support/logged-failures";
import { scratch } from "../../support/scratch";
import { fileOf, toolkit } from "../../support/tester";
import { Random } from "../shapes/random";
import { flinkLines, flinkYaml, hadoopXml, properties } from "./loaders/generator";

const COUNT = Number(process.env.KRYOLENS_LOADER_FILES ?? 400);

/** The settings, or the stack trace of the loader. */
type Loaded = Record<string, string> | string;

async function load(jars: string[], name: string, texts: string[]) {
  const folder = scratch(
    Object.fromEntries(texts.map((text, index) => [`${index}/${name}`, text])),
  );
  writeFileSync(
    join(folder, "list"),
    texts.map((_, index) => join(folder, `${index}`, name)).join("\n"),
  );
  const options = [
    "-Xmx1g",
    "-XX:TieredStopAtLevel=1",
    "-Dfile.encoding=UTF-8",
    "-cp",
    jars.join(delimiter),
  ];
  const program = [join(__dirname, "loaders", "LoaderOracle.java"), "list", "results"];
  await promisify(execFile)("java", [...options, ...program], { cwd: folder, maxBuffer: Infinity });
  const lines = readFileSync(join(folder, "results"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Loaded);
}

/** Undefined where the reader agrees with the loader, and "unsure" where it gives no verdict. */
function difference(name: string, text: string, loaded: Loaded) {
  const workspace = new Workspace(toolkit);
  workspace.setFile(`/conf/${name}`, text);
  const { groups, problems } = readingOf(fileOf(workspace, `/conf/${name}`));
  const refused = problems.some(({ kind }) => kind === "syntax");
  const [{ settings, open }] = groups;
  if (!refused && open && problems.length === 0) return "unsure";
  if (refused !== (typeof loaded === "string")) return { text, loaded, problems };
  if (typeof loaded === "string") {
    const strays = straysOfLog(workspace, loaded, findings(workspace, [syntax]));
    return strays.length === 0 ? undefined : { text, strays };
  }
  const read = new Map(settings.map(({ key, value }) => [key, value]));
  // A key with a byte order mark, and the keys under a dropped parent, are left out on purpose.
  const nested = problems.some((each) => each.kind === "dropped-line" && each.cause === "nesting");
  const keys = [
    ...read.keys(),
    ...Object.keys(loaded).filter((key) => !key.startsWith("\uFEFF") && !nested),
  ];
  const agrees = (key: string) => {
    const value = read.get(key);
    if (!Array.isArray(value)) return value === loaded[key];
    return JSON.stringify(value) === JSON.stringify(parse(loaded[key], { schema: "failsafe" }));
  };
  return nested || keys.every(agrees) ? undefined : { text, loaded, read };
}

const flink = (minor: FlinkMinor) => () =>
  classpath(flinkArtifacts(minor, ["streaming-java", "clients"]));
const spark = () => sparkClasspath("3.5", ["sql"]);

test.each([
  ["Flink 1.18", "flink-conf.yaml", flink("1.18"), flinkLines],
  ["Flink 1.20", "config.yaml", flink("1.20"), flinkYaml],
  ["Flink 2.3", "config.yaml", flink("2.3"), flinkYaml],
  ["Spark 3.5", "spark-defaults.conf", spark, properties],
  ["Hadoop 3", "core-site.xml", spark, hadoopXml],
])("%s loads %s as it is read", async (engine, name, jars, generate) => {
  const texts = Array.from({ length: COUNT }, (_, index) =>
    generate(new Random(`${engine}/${index}`)),
  );
  const loaded = await load(await jars(), name, texts);
  const differences = texts.flatMap((text, index) => difference(name, text, loaded[index]) ?? []);
  const wrong = differences
    .filter((each) => each !== "unsure")
    .sort((a, b) => a.text.length - b.text.length);
  expect(
    wrong
      .slice(0, 12)
      .map((each) => JSON.stringify({ ...each, read: each.read && [...each.read] })),
    `${wrong.length} differ`,
  ).toEqual([]);
  expect(differences.length, "files without a verdict").toBeLessThan(COUNT / 10);
  const refusals = loaded.filter((each) => typeof each === "string").length;
  console.log(`${engine}: ${refusals} of ${COUNT} files are refused`);
  expect(COUNT - refusals, "files that load").toBeGreaterThan(COUNT / 4);
});
