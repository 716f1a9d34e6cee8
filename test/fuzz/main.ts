// `npm run fuzz`. Each fault is saved as a folder that `kryolens check` can be run on.
import { Command } from "commander";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { loadToolkit } from "../../server/src/host/toolkit";
import { writeFiles } from "../lsp/project";
import { fuzz } from "./fuzzer";

const PROGRESS_EVERY = 1000;

async function run(folders: string[], options: { count: string; seed: string }) {
  const count = Number(options.count);
  if (!Number.isInteger(count) || count < 1)
    throw new Error("--count takes a whole number above 0");
  const seen = { mutations: 0, fixes: 0, faults: 0, slowestMs: 0, files: new Set<string>() };
  const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  const summary = () =>
    `${seen.mutations} mutations of ${seen.files.size} files, ${seen.fixes} fixes tried, ${seen.faults} faults. ` +
    `CPU time: ${(cpuMs() / seen.mutations).toFixed(1)} ms each, ${seen.slowestMs.toFixed(0)} ms at most.`;
  let last: number | undefined;
  for (const { path, workspace, fixed, fault } of fuzz(await loadToolkit("."), folders, {
    count,
    seed: options.seed,
  })) {
    seen.mutations++;
    seen.fixes += Number(fixed);
    seen.files.add(path);
    // The first one also reads the folders.
    seen.slowestMs = Math.max(seen.slowestMs, cpuMs() - (last ?? Infinity));
    last = cpuMs();
    if (fault) {
      seen.faults++;
      const folder = mkdtempSync(join(tmpdir(), "kryolens-fuzz-"));
      writeFiles(
        folder,
        Object.fromEntries(workspace.writtenFiles().map(({ path, text }) => [path, text])),
      );
      console.log(
        `FAULT in ${join(folder, path)}, with ${JSON.stringify(workspace.overrides.get())}\n${fault}`,
      );
    }
    // What a WeakRef holds is freed only between two turns of the event loop.
    await setImmediate();
    if (seen.mutations % PROGRESS_EVERY === 0 && seen.mutations < count) console.log(summary());
  }
  console.log(summary());
  process.exitCode = seen.faults > 0 ? 1 : 0;
}

const program = new Command("fuzz")
  .argument("<folders...>", "the projects whose files are mutated, in memory")
  .option("--count <n>", "how many mutations", "1000")
  .option("--seed <text>", "the same seed gives the same mutations", "1")
  .action(run);
program.parseAsync().catch((error) => program.error(error.message, { exitCode: 2 }));
