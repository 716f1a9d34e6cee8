// `kryolens check` in a new process. The files are in the system's cache, as they are for ast-grep.
import { spawnSync } from "node:child_process";
import { globSync } from "tinyglobby";
import { loadProject } from "../../server/src/host/project";
import { loadToolkit } from "../../server/src/host/toolkit";
import { findings } from "../../server/src/features/findings";
import { codeFiles } from "../../server/src/project/outline";
import { Workspace } from "../../server/src/project/workspace";
import { writeFiles } from "../lsp/project";
import { CLI, inScratch, type Project, show, sideBySide, timed } from "./support";

const RULE = ["java", "scala"]
  .map(
    (language) =>
      `id: ${language}\nlanguage: ${language}\nrule:\n  pattern: $CONFIG.registerKryoType($CLASS)\n`,
  )
  .join("---\n");

/** Both tools exit with 1 when they have findings. */
function run(program: string, args: string[], cwd: string) {
  const { status, stderr, error } = spawnSync(program, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0 && status !== 1)
    throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return stderr;
}

const check = (folder: string) => run(process.execPath, [CLI, "check", "--format", "json"], folder);

/** A small project has no goal, as the start of Node outweighs its check. */
function goalFor(sources: Project["sources"]) {
  const scala = sources.filter(({ path }) => path.endsWith(".scala"));
  return sources.length < 1000
    ? undefined
    : { atMost: 2 * scala.length > sources.length ? 4 : 1.5 };
}

const PRINT_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

function peakMegabytes(folder: string) {
  const printed = run(process.execPath, ["--import", PRINT_PEAK, CLI, "check"], folder);
  return Number(printed.trim().split("\n").at(-1)) / 1024;
}

export async function coldCheck({ folder, sources, runs }: Project) {
  // The binary itself, without the wrapper that npm starts.
  const [astGrep] = globSync("node_modules/@ast-grep/cli-*/ast-grep", { absolute: true });
  const [ours, theirs] = await sideBySide(
    runs,
    () => check(folder),
    () => run(astGrep, ["scan", "--inline-rules", RULE], folder),
  );
  show("kryolens check", ours, "ms");
  show("ast-grep scan, one rule, Java and Scala", theirs, "ms");
  show("kryolens / ast-grep", ours / theirs, "x", goalFor(sources));
  show("memory at its peak", peakMegabytes(folder), "MB", { atMost: 400 });
  await breakDown(folder);
}

/** One check in this process, which has not run the analysis before. */
async function breakDown(folder: string) {
  const toolkit = await loadToolkit(".");
  const parsing = { ms: 0, characters: 0 };
  const parse = (grammar, text, skip, only) => {
    const start = performance.now();
    const parsed = toolkit.parse(grammar, text, skip, only);
    parsing.ms += performance.now() - start;
    parsing.characters +=
      only?.reduce((sum, span) => sum + span.end - span.start, 0) ?? text.length;
    return parsed;
  };
  const workspace = new Workspace({ ...toolkit, parse });
  show(
    "in one check: reading the files",
    await timed(() => loadProject(workspace, [folder])),
    "ms",
  );
  const checking = await timed(() => findings(workspace));
  const all = codeFiles(workspace).reduce((sum, { text }) => sum + text.length, 0);
  show(`parsing ${((100 * parsing.characters) / all).toFixed(0)}% of the code`, parsing.ms, "ms");
  show("resolving, typing and the rules", checking - parsing.ms, "ms");
}

/** Each copy of the Flink connector has packages of its own, so that no work is shared. */
export function scaling({ folder, sources, runs }: Project) {
  const module = sources.filter(({ path }) => path.includes("/paimon-flink-common/src/main/"));
  const copy = (i: number) =>
    module.map(({ path, text }) => [
      `copy${i}${path.slice(folder.length)}`,
      text.replaceAll("apache.paimon", `apache.paimon${i}`),
    ]);
  const copies = (count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => copy(i)).flat());
  return inScratch(async (scratch) => {
    writeFiles(`${scratch}/one`, copies(1));
    writeFiles(`${scratch}/ten`, copies(10));
    const [one, ten] = await sideBySide(
      runs,
      () => check(`${scratch}/one`),
      () => check(`${scratch}/ten`),
    );
    show(`check of ${module.length} files`, one, "ms");
    show(`check of ${10 * module.length} files`, ten, "ms");
    show("ten times the code", ten / one, "x", { atMost: 11 });
  });
}
