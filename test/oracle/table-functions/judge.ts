// Compares what kryolens says of generated functions and records with what Flink does.
import { columnTypeOf, rawFieldsOf } from "../../../server/src/engines/flink/table/columns";
import { functionTypesOf } from "../../../server/src/engines/flink/table/signatures";
import { showTableType } from "../../../server/src/engines/flink/table/table-type";
import { verdictFor } from "../../../server/src/engines/flink/types/verdicts";
import { applyEdits } from "../../../server/src/features/edits";
import { findings } from "../../../server/src/features/findings";
import { TABLE_FUNCTION_RULES } from "../../../server/src/rules/flink/table";
import { parsed } from "../../../server/src/semantic/classpath/classes";
import { classType } from "../../../server/src/semantic/symbols/types";
import { straysOfLog } from "../../support/logged-failures";
import { SOURCE_ROOT, workspaceWith } from "../kryolens";
import { type Answer, askFlink, type PlannerVersion } from "./engine";
import type { Probe } from "./generator";

/** A warning says that the calls of some of the overloads fail. */
type Prediction = Answer & { readonly isWarned?: boolean };

export interface Comparison {
  readonly probe: Probe;
  readonly flink: Answer;
  readonly ours: Prediction;
  readonly result: "agrees" | "warned" | "missed" | "false alarm" | "other type";
}

async function open({ name, source, query }: Probe, version: PlannerVersion) {
  const job = `class Job { void run(org.apache.flink.table.api.TableEnvironment tables) {
    tables.createTemporarySystemFunction("f", ${name}.class); } }`;
  const workspace = await workspaceWith(
    { [`${name}.java`]: source, ...(query && { "Job.java": job }) },
    version,
  );
  const file = () => workspace.file(`${SOURCE_ROOT}${name}.java`)!;
  return { workspace, file, found: () => findings(workspace, TABLE_FUNCTION_RULES) };
}

async function predict(probe: Probe, version: PlannerVersion): Promise<Prediction> {
  const { workspace, file, found } = await open(probe, version);
  const [symbol] = parsed(file()).classes;
  if (!probe.query) {
    const info = verdictFor(file(), classType(symbol));
    if (info.kind === "error") return { failure: info.reason };
    const failure = rawFieldsOf(info).find(({ refusal }) => refusal)?.refusal;
    return failure ? { failure } : { type: showTableType(columnTypeOf(info), true) };
  }
  const errors = found().filter(({ severity }) => severity === "error");
  if (errors.length > 0) return { failure: errors.map(({ message }) => message).join(" / ") };
  if (found().length > 0) return { isWarned: true };
  const result = functionTypesOf(workspace, symbol)?.signatures[0]?.result;
  // The query of a table function starts with the columns of its input.
  return result && !probe.query.includes("LATERAL") ? { type: showTableType(result, true) } : {};
}

/** The oracle prints only the first word of an interval. */
function withoutUnits(type = "") {
  return type.replace(/(?<=INTERVAL) [^,>]+/g, "");
}

function resultOf(flink: Answer, ours: Prediction): Comparison["result"] {
  if (ours.isWarned) return "warned";
  if (flink.failure) return ours.failure ? "agrees" : "missed";
  if (ours.failure) return "false alarm";
  const isComparable = ours.type !== undefined && !ours.type.includes("?");
  return isComparable && withoutUnits(ours.type) !== flink.type ? "other type" : "agrees";
}

export async function compare(version: PlannerVersion, probes: readonly Probe[]) {
  const answers = await askFlink(version, probes);
  const comparisons: Comparison[] = [];
  for (const [i, probe] of probes.entries()) {
    const ours = await predict(probe, version);
    comparisons.push({ probe, flink: answers[i], ours, result: resultOf(answers[i], ours) });
  }
  return comparisons;
}

/** Says how `explain` strays from the errors on a function, given Flink's stack trace. */
export async function straysOf(version: PlannerVersion, { probe, flink }: Comparison) {
  if (!probe.query || !flink.trace) return [];
  const { workspace, found } = await open(probe, version);
  const isPredicted = found().some(({ severity }) => severity === "error");
  return isPredicted ? straysOfLog(workspace, flink.trace.join("\n"), found()) : [];
}

/** Returns the functions that the fixes leave without a finding, under new names. */
export async function mended(version: PlannerVersion, probes: readonly Probe[]): Promise<Probe[]> {
  const results: Probe[] = [];
  for (const probe of probes.filter(({ query }) => query)) {
    const { workspace, file, found } = await open(probe, version);
    for (let round = 0; round < 5; round++) {
      const [fix] = found().flatMap((finding) => finding.fixes());
      if (!fix) break;
      applyEdits(workspace, fix.edits());
    }
    if (file().text === probe.source || found().length > 0) continue;
    const name = `${probe.name}Mended`;
    results.push({
      ...probe,
      name,
      source: file().text.replace(new RegExp(`\\b${probe.name}\\b`, "g"), name),
    });
  }
  return results;
}

export function describeComparison({ probe, flink, ours, result }: Comparison): string {
  const code = probe.source.replace(/^import .*\n/gm, "");
  return `${result}: ${probe.name}\nFlink: ${JSON.stringify({ ...flink, trace: undefined })}\nkryolens: ${JSON.stringify(ours)}\n${code}`;
}
