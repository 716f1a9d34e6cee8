// `npm run bench`: kryolens on real projects, beside the tools that it is measured against. It
// reads /proc, so it needs Linux.
import { Command } from "commander";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { CACHE } from "../../scripts/support/maven";
import { coldCheck, scaling } from "./cold";
import { editing, rest, start } from "./editor";
import { growth } from "./growth";
import { parsers } from "./parsers";
import type { Project } from "./support";

const PARTS = { cold: coldCheck, parsers, scaling, start, editing, rest };
const ON_FIRST_ONLY = ["parsers", "scaling", "rest"];

/** The part on growth generates its own projects. */
const PART_NAMES = [...Object.keys(PARTS), "growth"];
const MOST_GROWTH_RUNS = 2;

/** A large Java project, a large Scala one and a typical application. */
const REPOSITORIES = ["apache/paimon", "locationtech/geotrellis", "confluentinc/flink-cookbook"];

function cloned(repository: string) {
  const folder = join(CACHE, basename(repository));
  if (!existsSync(folder))
    execFileSync("git", ["clone", "-q", "--depth=1", `https://github.com/${repository}`, folder]);
  return folder;
}

interface Options {
  only: string[];
  runs: string;
  edits: string;
}

async function run(given: string[], options: Options) {
  const unknown = options.only.find((name) => !PART_NAMES.includes(name));
  if (unknown) throw new Error(`there is no part ${unknown}`);
  const only = options.only.filter((name) => name in PARTS);
  if (only.length > 0) await measureProjects(given, { ...options, only });
  if (!options.only.includes("growth")) return;
  console.log("\ngrowth");
  await growth(Math.min(Number(options.runs), MOST_GROWTH_RUNS));
}

async function measureProjects(given: string[], options: Options) {
  const [first, ...others] = given.length > 0 ? given : REPOSITORIES.map(cloned);
  await measure(resolve(first), options);
  const only = options.only.filter((name) => !ON_FIRST_ONLY.includes(name));
  for (const folder of only.length > 0 ? others : [])
    await measure(resolve(folder), { ...options, only });
}

async function measure(folder: string, options: Options) {
  const paths = globSync("**/*.{java,scala}", { cwd: folder, absolute: true }).sort();
  const sources = paths.map((path) => ({ path, text: readFileSync(path, "utf8") }));
  const project: Project = {
    folder,
    sources,
    runs: Number(options.runs),
    edits: Number(options.edits),
  };
  const commit = execFileSync("git", ["-C", folder, "rev-parse", "--short", "HEAD"], {
    encoding: "utf8",
  }).trim();
  const lines = sources.reduce((sum, { text }) => sum + text.split("\n").length - 1, 0);
  console.log(
    `\n${basename(folder)} at ${commit}: ${sources.length} files, ${lines} lines. ${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}.`,
  );
  for (const name of options.only) {
    console.log(`\n${name}`);
    await PARTS[name](project);
  }
}

// No figure may depend on the jars that this machine's build tools have cached, unless a repository
// is named.
process.env.KRYOLENS_REPOSITORIES ??= "no-repository";

const program = new Command("bench")
  .argument("[folders...]", "a clone of apache/paimon, then those of other projects")
  .option("--only <parts...>", "the parts to run", PART_NAMES)
  .option("--runs <n>", "how many runs each median is taken of", "5")
  .option("--edits <n>", "how many edits are made in each project", "10000")
  .action(run);
program.parseAsync().catch((error) => program.error(error.message, { exitCode: 2 }));
