// Real Flink's answers for generated functions and records.
import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { classpath } from "../../../scripts/support/maven";
import { QUICK_START } from "../../support/jvm";
import { savedAnswers } from "../../support/saved-answers";
import { Program } from "../flink";
import type { Probe } from "./generator";

const RELEASES = { "1.20": "1.20.3", "2.3": "2.3.0" } as const;
export type PlannerVersion = keyof typeof RELEASES;
export const PLANNER_VERSIONS = Object.keys(RELEASES) as PlannerVersion[];

/** The type of the query's first column or of the record's table, or else what Flink threw. */
export interface Answer {
  readonly type?: string;
  readonly failure?: string;
  /** The lines of the failure's stack trace. */
  readonly trace?: readonly string[];
}

const MODULES = ["table-api-java-bridge", "table-planner_2.12", "table-runtime", "clients"];

export function askFlink(version: PlannerVersion, probes: readonly Probe[]): Promise<Answer[]> {
  return savedAnswers(RELEASES[version], probes, async (open) => {
    const jars = await classpath(
      MODULES.map((module) => `org.apache.flink:flink-${module}:${RELEASES[version]}`),
    );
    const folder = mkdtempSync(join(tmpdir(), "kryolens-functions-"));
    try {
      for (const { name, source } of open) writeFileSync(join(folder, `${name}.java`), source);
      copyFileSync(join(__dirname, "FunctionOracle.java"), join(folder, "FunctionOracle.java"));
      const names = ["FunctionOracle", ...open.map(({ name }) => name)];
      writeFileSync(join(folder, "files"), names.map((name) => `${name}.java`).join("\n"));
      // Flink reads the names of a constructor's parameters, which Maven and Gradle keep too.
      const options = ["-g", "-nowarn", "-proc:none", "-cp", jars.join(delimiter), "-d", "classes"];
      const flags = QUICK_START.map((flag) => `-J${flag}`);
      await promisify(execFile)("javac", [...flags, ...options, "@files"], { cwd: folder });
      const lines = open.map(({ name, query }) => (query ? `${name}\t${query}` : name));
      const program = new Program(folder, () => Promise.resolve(jars));
      return await program.ask<Answer>("FunctionOracle", version, lines);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}
