// What kryolens expects Flink to do with a job.
import { expect } from "vitest";
import { findings } from "../../server/src/features/findings";
import { isAlarm, straysOfLog } from "../support/logged-failures";
import type { JobResult, Sources } from "./flink";
import { workspaceWith } from "./kryolens";

/** What Flink does with a job that draws each rule's finding, once generic types are disabled. */
const PREDICTIONS: Record<string, JobResult["outcome"]> = {
  "flink/function-not-serializable": "not-serializable",
  "flink/kryo-fallback": "kryo-refused",
  "flink/lambda-needs-returns": "extraction-failed",
  "flink/recursive-collection": "extraction-failed",
  "flink/type-extraction-fails": "extraction-failed",
};

/** `strays` says where `explain`, given the trace of a job that failed, does not follow `check`. */
export async function predict(sources: Sources, version: string, trace: string) {
  const workspace = await workspaceWith(sources, version);
  const found = findings(workspace);
  expect(found.filter(({ failure }) => failure).map(({ message }) => message)).toEqual([]);
  const alarms = found.filter((finding) => finding.rule in PREDICTIONS && isAlarm(finding));
  const outcome = [...new Set(alarms.map(({ rule }) => PREDICTIONS[rule]))].join(" and ") || "ok";
  const strays = trace ? straysOfLog(workspace, trace, alarms) : [];
  return { outcome, detail: alarms.map(({ message }) => message).join(" / "), strays };
}
