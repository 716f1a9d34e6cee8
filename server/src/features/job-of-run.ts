// Which jobs of the project a run may have come from.
import { posix } from "node:path";
import { filesOfJob } from "../jobs/spark";
import { isPythonFile, scriptsRunning } from "../jobs/spark-sharing";
import { qualifiedNamesIn } from "../project/outline";
import type { SourceFile } from "../project/workspace";
import type { CallSite } from "../runs/report";
import { fileOfCallSite } from "./call-sites";

/** What a run tells of its code. */
export interface RunClues {
  /** The main class, or the name of the script. */
  readonly program?: string | undefined;
  readonly sites: readonly CallSite[];
}

function isProgram(main: SourceFile, program: string): boolean {
  return isPythonFile(main)
    ? posix.basename(main.path) === program
    : qualifiedNamesIn(main).some((name) => name.replace(/\$$/, "") === program);
}

function mayRun(main: SourceFile, file: SourceFile): boolean {
  return isPythonFile(file) ? scriptsRunning(file).includes(main) : filesOfJob(main).includes(file);
}

/** The jobs that fit the clues. There are none if the clues lead nowhere in the project. */
export function jobsOfRun(jobs: readonly SourceFile[], { program, sites }: RunClues): SourceFile[] {
  const workspace = jobs[0]?.workspace;
  if (!workspace) return [];
  const named = program === undefined ? jobs : jobs.filter((main) => isProgram(main, program));
  const distinct = new Map(sites.map((site) => [`${site.file} ${site.className}`, site]));
  const files = [...distinct.values()].flatMap((site) => fileOfCallSite(workspace, site) ?? []);
  if (program !== undefined && (named.length === 1 || files.length === 0)) return [...named];
  if (files.length === 0) return [];
  return named.filter((main) => files.every((file) => mayRun(main, file)));
}
