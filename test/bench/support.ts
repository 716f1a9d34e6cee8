import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const CLI = resolve("dist/cli.js");

export interface Project {
  folder: string;
  /** Its Java and Scala files. */
  sources: { path: string; text: string }[];
  runs: number;
  edits: number;
}

export function percentile(values: readonly number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values: readonly number[]) => percentile(values, 0.5);

/** In milliseconds. */
export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median time of each piece of work. They take turns, so that a busy moment of the machine hits
 * them alike.
 */
export async function sideBySide(runs: number, ...works: (() => unknown)[]) {
  const times: number[][] = works.map(() => []);
  for (let run = 0; run < runs; run++)
    for (const [i, work] of works.entries()) times[i].push(await timed(work));
  return times.map(median);
}

export function show(
  what: string,
  value: number,
  unit: string,
  goal?: { atMost?: number; atLeast?: number },
) {
  const { atMost = Infinity, atLeast = -Infinity } = goal ?? {};
  const wanted = goal?.atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  const verdict = goal
    ? `  (goal: ${wanted}; ${value <= atMost && value >= atLeast ? "met" : "MISSED"})`
    : "";
  console.log(
    `  ${what.padEnd(64)}${value.toFixed(unit === "x" ? 2 : value < 100 ? 1 : 0).padStart(8)} ${unit}${verdict}`,
  );
}

export async function inScratch<T>(use: (folder: string) => Promise<T>) {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-bench-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
