import { masked } from "../base/secrets";
import type { RunRecord, StageAttempt } from "./api";
import { counted, ranStages } from "./stages";

const LONGEST_REASON = 200;

/** Spark marks a stage as failed also when it is cancelled, as adaptive execution may do. */
function isCancelled({ failureReason }: StageAttempt): boolean {
  return /^(?:\[SPARK_JOB_CANCELLED\] )?(?:Job|Stage) (?:\d+ )?cancelled/.test(failureReason ?? "");
}

/** The last attempts of the stages that ended without a result. */
export function brokenStages(record: RunRecord): Record<"failed" | "cancelled", StageAttempt[]> {
  const broken = ranStages(record)
    .flatMap(({ attempts }) => attempts.slice(-1))
    .filter(({ status }) => status === "FAILED");
  return {
    failed: broken.filter((each) => !isCancelled(each)),
    cancelled: broken.filter(isCancelled),
  };
}

/** Says that the run failed and why, if it did. `subject` names the run, to start a sentence. */
export function failureOf(record: RunRecord, subject: string): string | undefined {
  const [first, ...others] = brokenStages(record).failed;
  if (!first) return undefined;
  const lines = (first.failureReason ?? "").trim().split("\n");
  // The reason starts with the task that was lost, and a Python traceback ends with its error.
  const cause = lines[0]?.includes("PythonException")
    ? lines.slice(1).find((line) => /^[\w.]+(?:Error|Exception)\b/.test(line))
    : undefined;
  const line = cause ?? lines[0]?.replace(/^.*?most recent failure: Lost task .*?\): /, "") ?? "";
  const reason = masked(line.trim(), "line").slice(0, LONGEST_REASON);
  const more = others.length > 0 ? ` and ${counted(others.length, "other stage")}` : "";
  return `${subject} failed in stage ${first.stageId} (${first.name})${more}${reason ? `: ${reason}` : "."}`;
}
