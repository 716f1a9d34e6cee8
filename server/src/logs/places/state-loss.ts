// Leads a failed restore to the change that `check --against` blames for it.
import { isSamePlace, type Location } from "../../base/text";
import type { State } from "../../engines/flink/state/description";
import { askingClassesIn } from "../../engines/flink/state/extraction";
import type { StateLoss } from "../../engines/flink/state/losses";
import { lossesIn } from "../../engines/flink/state/restore";
import type { Workspace } from "../../project/workspace";
import { RESTORE_FAILURES, stateIncompatible as rule } from "../../rules/flink/state-incompatible";
import { fileOfFrame } from "../code";
import type { Failure } from "../failure";
import { followReports, type Placement } from "../placement";
import { hasName, namesIn, prominentNamesIn } from "../subjects";

/** Returns the states of the classes that the stack trace passes. */
function statesOnStack(workspace: Workspace, { frames }: Failure): State[] {
  return frames.flatMap((frame) => {
    const file = fileOfFrame(workspace, frame);
    const states = file ? askingClassesIn(file).flatMap((each) => each.states) : [];
    return states.filter(({ owner }) => owner?.name === frame.className);
  });
}

function narrowed(losses: StateLoss[], test: (loss: StateLoss) => boolean): StateLoss[] {
  return losses.some(test) ? losses.filter(test) : losses;
}

/** Returns the findings for some losses, or undefined if none of them is sure to fail. */
export function placeLosses(
  workspace: Workspace,
  losses: readonly StateLoss[],
  message: string,
): Placement | undefined {
  if (losses.length === 0) return undefined;
  const reports = [...rule.check(workspace)].filter(
    ({ at, severity }) => severity !== "info" && losses.some((loss) => isSamePlace(loss.at, at)),
  );
  if (reports.length === 0) return undefined;
  return { rule, message, places: followReports(workspace, rule, reports) };
}

/** `askedAt` is the place of the state that failed, where the stack trace tells it. */
export function placeStateLoss(
  workspace: Workspace,
  failure: Failure,
  askedAt?: Location,
): Placement | undefined {
  const { messages = [], fields, logged } = failure;
  const text = [logged.text, ...messages].join("\n");
  const known = RESTORE_FAILURES.find(({ patterns }) => patterns.every((each) => each.test(text)));
  if (!known || !workspace.earlier.get()) return undefined;
  const onStack = statesOnStack(workspace, failure);
  const isOnStack = ({ subjectAt }: StateLoss): boolean =>
    onStack.some(({ at }) => isSamePlace(at, subjectAt));
  const possible = lossesIn(workspace).filter(
    (loss) =>
      loss.effect === "fails" &&
      known.causes.includes(loss.cause) &&
      (!askedAt || isSamePlace(askedAt, loss.subjectAt)) &&
      (!known.needsFrame || isOnStack(loss)),
  );
  const names = [...fields.flatMap(({ owner }) => namesIn(owner)), ...prominentNamesIn(text)];
  const isNamed = ({ change }: StateLoss): boolean =>
    names.some((name) => hasName(change.toLowerCase(), name));
  return placeLosses(workspace, narrowed(narrowed(possible, isOnStack), isNamed), logged.text);
}
