// Runs two builds of the CLI over each project in a folder, and prints the findings that changed.
// The exit status is 0 if none did, 1 if some did, and 2 if a run failed.
import { Command } from "commander";
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Diagnostic } from "../server/src/cli/diagnostics";

/** A line for each finding, with the titles of its fixes. */
function findingsOf(cli: string, project: string): string[] {
  const args = [resolve(cli), "check", "--format", "json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: project,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if ((status !== 0 && status !== 1) || !stdout.startsWith("{"))
    throw new Error(`${cli} failed: ${stderr.trim()}`);
  return (JSON.parse(stdout) as { diagnostics: Diagnostic[] }).diagnostics.map(
    ({ file, line, column, severity, rule, message, fixes }) =>
      `${file}:${line}:${column}: ${severity} ${rule}: ${message}${fixes.map(({ title }) => ` [${title}]`).join("")}`,
  );
}

/** Prints what changed in one project, and returns the exit status for it. */
function compareProject(oldCli: string, newCli: string, project: string): number {
  try {
    const [before, after] = [
      new Set(findingsOf(oldCli, project)),
      new Set(findingsOf(newCli, project)),
    ];
    const gone = [...before].filter((line) => !after.has(line)).map((line) => `- ${line}`);
    const added = [...after].filter((line) => !before.has(line)).map((line) => `+ ${line}`);
    console.log(
      `${project}: ${gone.length} gone, ${added.length} new, ${after.size - added.length} the same`,
    );
    const place = (line: string): string => line.slice(2, line.indexOf(": "));
    const changes = [...gone, ...added].sort((a, b) =>
      place(a).localeCompare(place(b), "en", { numeric: true }),
    );
    for (const line of changes) console.log(line);
    return Number(changes.length > 0);
  } catch (error) {
    console.error(`${project}: ${(error as Error).message}`);
    return 2;
  }
}

function compare(oldCli: string, newCli: string, folder: string): void {
  for (const cli of [oldCli, newCli]) statSync(cli);
  const paths = readdirSync(folder).flatMap((name) =>
    name.startsWith(".") ? [] : join(folder, name),
  );
  const projects = paths
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
    .sort();
  if (projects.length === 0) throw new Error(`${folder} holds no folder of a project`);
  process.exitCode = Math.max(
    ...projects.map((project) => compareProject(oldCli, newCli, project)),
  );
}

const program = new Command("compare-builds")
  .argument("<old-cli>", "dist/cli.js of one checkout")
  .argument("<new-cli>", "dist/cli.js of another")
  .argument("<folder>", "holds a folder for each project")
  .action(compare);
program
  .parseAsync()
  .catch((error: unknown) => program.error((error as Error).message, { exitCode: 2 }));
