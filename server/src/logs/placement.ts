import type { Location } from "../base/text";
import type { Report, Rule, Severity } from "../rules/rule";
import type { Workspace } from "../project/workspace";
import { followLine } from "./code";
import type { Failure } from "./failure";

export interface Placed extends Report {
  /** The workspace no longer has the fault. */
  readonly isMended?: boolean;
}

/** A failure, tied to the workspace as it is when the log is read. */
export interface Placement {
  readonly rule: Rule;
  /** The message goes on the log's own line if the failure has no place in the workspace. */
  readonly message: string;
  /** This is set if the log shows a worse outcome than the rule assumes. */
  readonly severity?: Severity;
  /** Asked again after each edit. */
  readonly places: () => readonly Placed[];
}

/** `all` are the failures of the same log. */
export type Placer = (workspace: Workspace, failure: Failure, all: readonly Failure[]) => Placement;

/** The last resort: the innermost line of the project's code in the stack trace. */
export function onFrame(
  workspace: Workspace,
  { frames }: Failure,
  message: string,
): Placement["places"] {
  const line = followLine(workspace, frames);
  return () => {
    const at = line?.();
    return at ? [{ at, message }] : [];
  };
}

/** Follows some reports of a rule for as long as the rule makes them. */
export function followReports(
  workspace: Workspace,
  rule: Rule,
  reports: readonly Report[],
): Placement["places"] {
  const keyOf = ({ at, message }: Report): string => {
    const text = workspace.file(at.file)?.text ?? "";
    const line = text.slice(text.lastIndexOf("\n", at.start) + 1, at.end);
    return JSON.stringify([at.file, line.trim(), message]);
  };
  const keys = new Set(reports.map(keyOf));
  return () => [...rule.check(workspace)].filter((report) => keys.has(keyOf(report)));
}

/** Prefers a place such as a setting, and then points to the stack frame from there. */
export function onPlaceOrFrame(
  workspace: Workspace,
  failure: Failure,
  message: string,
  place: () => Location | undefined,
): Placement["places"] {
  const frame = onFrame(workspace, failure, message);
  return () => {
    const at = place();
    const related = frame().map((use) => ({ at: use.at, message: "the job failed here" }));
    return at ? [{ at, message, related }] : frame();
  };
}
