import { launchesOf } from "../../../jobs/spark";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { sparkFiles } from "../../../semantic/apis/spark";
import type { Report } from "../../rule";

/** A report that is made once for each job and subject. */
export interface JobReport extends Report {
  readonly subject: string;
}

export function* oncePerJob(
  workspace: Workspace,
  reportsIn: (file: SourceFile) => readonly JobReport[],
): Iterable<Report> {
  const seen = new Set<string>();
  for (const file of sparkFiles(workspace)) {
    for (const { subject, ...report } of reportsIn(file)) {
      const keys = launchesOf(file).map(({ main }) => `${main.path} ${subject}`);
      if (keys.some((key) => !seen.has(key))) yield report;
      for (const key of keys) seen.add(key);
    }
  }
}
