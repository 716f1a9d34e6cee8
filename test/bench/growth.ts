// How a check grows with its input. It is measured in CPU time, which a busy machine sways less.
import { spawnSync } from "node:child_process";
import { writeFiles } from "../lsp/project";
import { SHAPES } from "./generated";
import { CLI, inScratch } from "./support";

const PRINT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

function usageOf(folder: string) {
  const { status, stderr } = spawnSync(process.execPath, ["--import", PRINT_USAGE, CLI, "check"], {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0 && status !== 1) throw new Error(`the check failed: ${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1));
  return { ms: (usage.userCPUTime + usage.systemCPUTime) / 1000, megabytes: usage.maxRSS / 1024 };
}

/** Returns the least of several checks of a project, as a busy machine only ever adds. */
function measure(files: Record<string, string>, runs: number) {
  return inScratch(async (folder) => {
    writeFiles(folder, files);
    const usages = Array.from({ length: runs }, () => usageOf(folder));
    return {
      ms: Math.min(...usages.map(({ ms }) => ms)),
      megabytes: Math.min(...usages.map(({ megabytes }) => megabytes)),
    };
  });
}

/** Prints a Markdown table. The start-up is the check of one file with nothing in it. */
export async function growth(runs: number) {
  // One slow start-up would outweigh the smallest inputs.
  const startUp = await measure({ "empty.sql": "" }, 5 * runs);
  console.log(
    `CPU time, less a start-up of ${startUp.ms.toFixed(0)} ms, and memory at its peak.\n`,
  );
  console.log("| Input | 1x | 10x | Ratio | Memory, 1x | Memory, 10x |\n|---|---|---|---|---|---|");
  for (const { name, usual, files } of SHAPES) {
    const sizes = [await measure(files(usual), runs), await measure(files(10 * usual), runs)];
    const [one, ten] = sizes.map(({ ms }) => ms - startUp.ms);
    const cells = [
      `${usual} ${name}`,
      ...[one, ten].map((ms) => `${ms.toFixed(0)} ms`),
      (ten / one).toFixed(1),
      ...sizes.map(({ megabytes }) => `${megabytes.toFixed(0)} MB`),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
