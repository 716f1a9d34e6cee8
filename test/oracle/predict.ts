// What kryolens expects Flink to do with a job.
import { expect } from "vitest";
import { findings } from "../../server/src/features/findings";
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

export async function predict(sources: Sources, version: string) {
  const found = findings(await workspaceWith(sources, version));
  expect(found.filter(({ failure }) => failure).map(({ message }) => message)).toEqual([]);
  const alarms = found.filter(
    ({ rule, severity }) => rule in PREDICTIONS && (severity === "error" || severity === "warning"),
  );
  const outcome = [...new Set(alarms.map(({ rule }) => PREDICTIONS[rule]))].join(" and ") || "ok";
  return { outcome, detail: alarms.map(({ message }) => message).join(" / ") };
}
