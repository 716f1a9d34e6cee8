// Asks a JVM for the options in a set of jars.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CACHE } from "../support/maven";
import type { Jars } from "./flink-jars";

/** One static field that holds a ConfigOption. */
export interface Field {
  readonly key: string;
  readonly owner: string;
  readonly field: string;
  readonly type: string;
  readonly list: boolean;
  readonly values?: string[];
  readonly default?: string;
  readonly computedDefault?: boolean;
  readonly old: string[];
  readonly fallbacks: string[];
  readonly deprecated: boolean;
  readonly internal: boolean;
  /** The key is only the end of a key that starts so. */
  readonly prefix?: string;
}

export interface Dump {
  readonly options: Field[];
  readonly strings: string[];
  readonly failures: string[];
}

const PROGRAM = join(__dirname, "flink-options.java");

export function dump({ scanned, support }: Jars): Dump {
  const path = [...scanned, ...support].join(delimiter);
  const digest = createHash("sha256").update(path).update(readFileSync(PROGRAM)).digest("hex");
  const output = join(CACHE, `flink-options-${digest.slice(0, 16)}.json`);
  if (!existsSync(output)) {
    const flags = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
    execFileSync("java", [...flags, "-cp", path, PROGRAM, output, ...scanned], { stdio: "pipe" });
  }
  const found = JSON.parse(readFileSync(output, "utf8")) as Dump;
  if (found.failures.length > 0)
    throw new Error(`These classes hold options, and did not load:\n${found.failures.join("\n")}`);
  return found;
}
