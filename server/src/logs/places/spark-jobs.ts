import { mainsOf } from "../../fixes/spark/job";
import { allJobs } from "../../jobs/spark-sharing";
import type { SourceFile, Workspace } from "../../project/workspace";
import { sparkDependents } from "../../semantic/apis/spark";
import { fileOfFrame } from "../code";
import type { Failure } from "../failure";

/**
 * The files that the failed job may start from: those that the stack trace leads to, or else all,
 * Python's last.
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
