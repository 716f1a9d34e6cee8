// Flink's InvalidTypesException.
import { lambdaNeedsReturns } from "../../rules/flink/lambda-needs-returns";
import { typeExtractionFails } from "../../rules/flink/type-extraction-fails";
import type { Workspace } from "../../project/workspace";
import { fileOfFrame, frameInOnlyFile, lineOf } from "../code";
import type { Failure, StackFrame } from "../failure";
import { followReports, onFrame, type Placer } from "../placement";

/** Flink throws where a result is used, and names the call that makes it as `main(Job.java:12)`. */
function framesOf(workspace: Workspace, { reason = "", frames }: Failure): StackFrame[] {
  const [, fileName, line] = /function '[^'(]*\(([^':]+):(\d+)\)'/.exec(reason) ?? [];
  const inFile =
    frames.find((frame) => frame.fileName === fileName) ?? frameInOnlyFile(workspace, fileName);
  return inFile ? [{ ...inFile, line: Number(line) }, ...frames] : frames;
}

export const placeInvalidTypes: Placer = (workspace, failure) => {
  const message = `The job failed because Flink cannot extract a type; add .returns(...), or pass a TypeInformation: ${failure.reason ?? ""}`;
  const frames = framesOf(workspace, failure);
  const rules = [lambdaNeedsReturns, typeExtractionFails].map((rule) => ({
    rule,
    reports: [...rule.check(workspace)],
  }));
  for (const frame of frames) {
    const path = fileOfFrame(workspace, frame)?.path;
    for (const { rule, reports } of rules) {
      const here = reports.filter(
        ({ at }) => at.file === path && lineOf(workspace, at) === frame.line,
      );
      if (here.length > 0) return { rule, message, places: followReports(workspace, rule, here) };
    }
  }
  return {
    rule: typeExtractionFails,
    message,
    places: onFrame(workspace, { ...failure, frames }, message),
  };
};
