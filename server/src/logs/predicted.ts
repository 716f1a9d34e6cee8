// The one place where a log's failure is matched with what the rules predict.
import type { Workspace } from "../project/workspace";
import { RULES } from "../rules";
import type { FieldName, StackFrame } from "./failure";
import { followReports, type Placement } from "./placement";

/** What the rules are told of a failure. */
export interface LoggedFailure {
  /**
   * Each exception of the chain as `class: message`, outermost first. A message includes its
   * further lines, up to the first stack frame.
   */
  readonly messages: readonly string[];
  /** The stack frames in the project's code, innermost first. */
  readonly frames: readonly StackFrame[];
  /** The fields of a serialization trace or stack, innermost first. */
  readonly fields?: readonly FieldName[];
}

/** Returns the findings of `check` that predict a failure, or undefined if there are none. */
export function placePredicted(
  workspace: Workspace,
  { messages }: LoggedFailure,
): Placement | undefined {
  for (const rule of RULES) {
    const message = messages.find((each) => rule.failures?.some((words) => words.test(each)));
    const reports = message === undefined ? [] : [...rule.check(workspace)];
    if (message !== undefined && reports.length > 0)
      return { rule, message, places: followReports(workspace, rule, reports) };
  }
  return undefined;
}
