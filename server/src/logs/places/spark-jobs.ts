import { mainsOf } from "../../fixes/spark/job";
import { allJobs } from "../../jobs/spark-sharing";
import type { SourceFile, Workspace } from "../../project/workspace";
import { sparkDependents } from "../../semantic/apis/spark";
import { fileOfFrame } from "../code";
import type { Failure } from "../failure";

/**
 * Returns the entry points that the failed job may have: those behind the stack trace, or else all
 * of them, with Python scripts last.
 */
export function mainsBehind(workspace: Workspace, { frames }: Failure): SourceFile[] {
  const all = sparkDependents(workspace);
  const outermost = frames
    .map((frame) => fileOfFrame(workspace, frame))
    .findLast((file) => file && all.includes(file));
  if (outermost) return mainsOf(outermost);
  const started = allJobs(workspace);
  return started.length > 0 ? started : [...new Set(all.flatMap(mainsOf))];
}
