// `npm run bench`: kryolens on apache/paimon, beside the tools that it is measured against. It
// reads /proc, so it needs Linux.
import { Command } from "commander";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { CACHE } from "../../scripts/support/maven";
import { coldCheck, scaling } from "./cold";
import { editing, start } from "./editor";
import { parsers } from "./parsers";
import type { Project } from "./support";

const PARTS = { cold: coldCheck, parsers, scaling, start, editing };

function cloned() {
  const folder = join(CACHE, "paimon");
  if (!existsSync(folder))
    execFileSync("git", ["clone", "-q", "--depth=1", "https://github.com/apache/paimon", folder]);
  return folder;
}

async function run(
  given: string | undefined,
  options: { only: string[]; runs: string; edits: string },
) {
  const unknown = options.only.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`there is no part ${unknown}`);
  const folder = resolve(given ?? cloned());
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
    `Commit ${commit}: ${sources.length} files, ${lines} lines. ${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}.`,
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
  .argument("[folder]", "a clone of apache/paimon; without one, it is cloned into the cache")
  .option("--only <parts...>", "the parts to run", Object.keys(PARTS))
  .option("--runs <n>", "how many runs each median is taken of", "5")
  .option("--edits <n>", "how many edits are made", "10000")
  .action(run);
program.parseAsync().catch((error) => program.error(error.message, { exitCode: 2 }));
