// Flink's StateMigrationException. It names no state, so the stack trace has to tell which one was
// asked for.
import { classLocation } from "../../engines/flink/types/fallbacks";
import { type State, stateOf, statesIn } from "../../engines/flink/state/states";
import { callsNamedLike } from "../../semantic/apis/calls";
import { FLINK } from "../../semantic/apis/flink";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { symbolOf } from "../../semantic/symbols/types";
import { stateIncompatible as rule } from "../../rules/flink/state-incompatible";
import { parsed } from "../../semantic/classpath/classes";
import { linesOf } from "../../project/lines";
import type { Workspace } from "../../project/workspace";
import { fileOfFrame } from "../code";
import type { Failure } from "../failure";
import { onFrame, type Placed, type Placer } from "../placement";

function stateAskedFor(
  workspace: Workspace,
  { frames: [frame] }: Failure,
): { path: string; state: State } | undefined {
  const file = frame && fileOfFrame(workspace, frame);
  if (!file) return undefined;
  const typed = typedFileOf(parsed(file));
  const lineAt = (offset: number): number => linesOf(file).position(offset).line + 1;
  const [state] = callsNamedLike(file, FLINK.getState)
    .filter(({ expr }) => lineAt(expr.start) <= frame.line && frame.line <= lineAt(expr.end))
    .flatMap((call) => stateOf(file, typed, call) ?? []);
  return state && { path: file.path, state };
}

export const placeStateMigration: Placer = (workspace, failure) => {
  const wording = (subject: string): string =>
    `${subject} did not restore: ${failure.reason ?? ""}. Go back to the type that was saved; check --against tells what has changed`;
  const message = wording("State");
  const asked = stateAskedFor(workspace, failure);
  const name = asked?.state.name;
  if (!asked || name === undefined)
    return { rule, message, places: onFrame(workspace, failure, message) };
  const places = (): Placed[] => {
    const file = workspace.file(asked.path);
    const state =
      file &&
      statesIn(file).find(
        (each) => each.name === name && each.owner?.name === asked.state.owner?.name,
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
