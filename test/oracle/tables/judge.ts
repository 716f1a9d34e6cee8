// Asks Flink and kryolens about the same tables.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import {
  TABLE_ENGINES,
  tableClasspath,
  type TableEngine,
} from "../../../scripts/support/flink-table-jars";
import { findings } from "../../../server/src/features/findings";
import { CONFIG_RULES } from "../../../server/src/rules/config";
import { QUICK_START } from "../../support/jvm";
import { straysOfLog } from "../../support/logged-failures";
import { savedAnswers } from "../../support/saved-answers";
import { workspaceWith } from "../kryolens";
import type { TableProbe } from "./generate";

export interface TableVerdict {
  readonly probe: TableProbe;
  /** `ok`, or why Flink failed. */
  readonly flink: string;
  /** The findings that say that Flink fails. */
  readonly faults: readonly string[];
  /** How `explain` strays from those findings, given Flink's stack trace. */
  readonly strays: readonly string[];
  readonly outcome: "both accept" | "both refuse" | "missed" | "false alarm";
}

async function explain(engine: TableEngine, probes: readonly TableProbe[]) {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-tables-"));
  try {
    mkdirSync(join(folder, "orders"));
    writeFileSync(join(folder, "in"), probes.map((probe) => probe.join("\t")).join("\n"));
    const classpath = (await tableClasspath(engine)).join(delimiter);
    const flags = [...QUICK_START, "-Xmx1g", "-Djava.security.manager=allow", "-cp", classpath];
    const args = [...flags, join(__dirname, "Explain.java"), "in", "out"];
    await promisify(execFile)("java", args, { cwd: folder, maxBuffer: Infinity });
    return readFileSync(join(folder, "out"), "utf8").trimEnd().split("\n");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function pomFor(engine: TableEngine) {
  const { kafka, jdbc } = TABLE_ENGINES[engine];
  const dependencies = Object.entries({ kafka, "jdbc-core": jdbc }).map(
    ([name, version]) =>
      `<dependency><groupId>org.apache.flink</groupId><artifactId>flink-connector-${name}</artifactId><version>${version}</version></dependency>`,
  );
  return `<project><artifactId>job</artifactId><dependencies>${dependencies.join("")}</dependencies></project>`;
}

export async function judgeTables(engine: TableEngine, probes: readonly TableProbe[]) {
  const answers = await savedAnswers(TABLE_ENGINES[engine], probes, (open) =>
    explain(engine, open),
  );
  const workspace = await workspaceWith({}, engine);
  workspace.setFile("/project/pom.xml", pomFor(engine));
  return probes.map((probe, index): TableVerdict => {
    workspace.setFile("/project/job.sql", `${probe.join(";\n")};\n`);
    const found = findings(workspace, CONFIG_RULES)
      .filter(({ severity }) => severity === "error" || severity === "warning")
      .filter(({ rule }) => rule !== "flink/ignored-table-option");
    const faults = found.map(({ message }) => message);
    const [flink, ...trace] = answers[index]!.split("\f");
    const isPredicted = trace.length > 0 && found.length > 0;
    const strays = isPredicted ? straysOfLog(workspace, trace.join("\n"), found) : [];
    const [ifPlanned, ifRefused] =
      faults.length > 0
        ? (["false alarm", "both refuse"] as const)
        : (["both accept", "missed"] as const);
    return { probe, flink, faults, strays, outcome: flink === "ok" ? ifPlanned : ifRefused };
  });
}
