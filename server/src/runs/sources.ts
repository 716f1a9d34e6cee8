import type { RunReport } from "./report";

/** `paths` has, for each stage, the file of its call site, if one was found. */
export function withSources<R extends RunReport>(
  report: R,
  paths: readonly (string | null | undefined)[],
): R {
  const stages = report.stages.map((stage, i) => {
    const path = paths[i];
    return path && stage.callSite
      ? { ...stage, source: { path, line: stage.callSite.line } }
      : stage;
  });
  return { ...report, stages };
}
