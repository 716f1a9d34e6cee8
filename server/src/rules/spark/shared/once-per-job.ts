import { launchesOf } from "../../../jobs/spark";
import { inFocus } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { sparkFiles } from "../../../semantic/apis/spark";
import type { Report } from "../../rule";

/** A report that is made once for each job and subject. */
export interface JobReport extends Report {
  /** Mostly the name of a class. It is empty for a report about the job as a whole. */
  readonly subject: string;
}

interface Gathered {
  readonly report: Report;
  /** The other places with the same subject, by file and offset. */
  readonly others: Map<string, Report["at"]>;
}

const keyOf = ({ file, start }: Report["at"]): string => `${file} ${start}`;

/** Keeps the first report of each job and subject, and makes the others its related places. */
export function oncePerJob(
  workspace: Workspace,
  reportsIn: (file: SourceFile) => readonly JobReport[],
): Report[] {
  const firsts = new Map<string, Gathered>();
  for (const file of inFocus(workspace, sparkFiles)) {
    for (const { subject, ...report } of reportsIn(file)) {
      const keys = launchesOf(file).map(({ main }) => `${main.path} ${subject}`);
      const own: Gathered = { report, others: new Map() };
      for (const key of keys) {
        const first = firsts.get(key) ?? own;
        firsts.set(key, first);
        if (subject && keyOf(first.report.at) !== keyOf(report.at))
          first.others.set(keyOf(report.at), report.at);
      }
    }
  }
  return Array.from(new Set(firsts.values()), ({ report, others }) => ({
    ...report,
    related: [
      ...(report.related ?? []),
      ...Array.from(others.values(), (at) => ({ at, message: "It is serialized here too." })),
    ],
  }));
}
