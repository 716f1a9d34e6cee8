// Flink's StateMigrationException. It names no state, so the stack trace has to tell which one was
// asked for.
import { classLocation } from "../../engines/flink/types/fallbacks";
import { type State, textOfName } from "../../engines/flink/state/description";
import { askingClassesIn } from "../../engines/flink/state/extraction";
import { symbolOf } from "../../semantic/symbols/types";
import { stateIncompatible as rule } from "../../rules/flink/state-incompatible";
import { linesOf } from "../../project/lines";
import type { Workspace } from "../../project/workspace";
import { fileOfFrame } from "../code";
import type { Failure } from "../failure";
import { onFrame, type Placed, type Placer } from "../placement";
import { placeStateLoss } from "./state-loss";

function statesAskedIn(workspace: Workspace, path: string): State[] {
  const file = workspace.file(path);
  return file ? askingClassesIn(file).flatMap(({ states }) => states) : [];
}

function stateAskedFor(
  workspace: Workspace,
  { frames: [frame] }: Failure,
): { path: string; state: State } | undefined {
  const file = frame && fileOfFrame(workspace, frame);
  if (!file) return undefined;
  const lineAt = (offset: number): number => linesOf(file).position(offset).line + 1;
  const [state, ...others] = statesAskedIn(workspace, file.path).filter(
    ({ askedAt: at }) =>
      at?.file === file.path && lineAt(at.start) <= frame.line && frame.line <= lineAt(at.end),
  );
  // One line of a helper may ask for many states.
  return state && others.length === 0 ? { path: file.path, state } : undefined;
}

export const placeStateMigration: Placer = (workspace, failure) => {
  const wording = (subject: string): string =>
    `${subject} did not restore: ${failure.reason ?? ""}. Go back to the type that was saved; check --against tells what has changed`;
  const message = wording("State");
  const asked = stateAskedFor(workspace, failure);
  const name = asked && textOfName(asked.state.name);
  // A helper that is given the name stands for the states of all its callers.
  const askedAt = name === undefined ? undefined : asked?.state.at;
  const predicted = placeStateLoss(workspace, failure, askedAt);
  if (predicted) return predicted;
  if (!asked || name === undefined)
    return { rule, message, places: onFrame(workspace, failure, message) };
  const places = (): Placed[] => {
    const state = statesAskedIn(workspace, asked.path).find(
      ({ name: each, owner }) =>
        textOfName(each) === name && owner?.name === asked.state.owner?.name,
    );
    if (!state) return [];
    const related = state.held.flatMap(({ info }) => {
      const symbol = symbolOf(info.type);
      const at = symbol && classLocation(symbol);
      return at ? { at, message: `It holds ${symbol.simpleName}` } : [];
    });
    return [{ at: state.at, message: wording(`The state ${JSON.stringify(name)}`), related }];
  };
  return { rule, message, places };
};
