// Which Kryo fallbacks end up in a savepoint.
import { memo } from "../../../base/memo";
import { contains } from "../../../base/text";
import { flinkFiles } from "../../../semantic/apis/flink";
import { erasure, sameType } from "../../../semantic/symbols/types";
import { inFocus } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import type { Fallback } from "../types/fallbacks";
import { kryoParts } from "../types/type-info";
import { operatorsIn } from "./operators";
import { type Held, type State, statesIn } from "./states";

const heldIn = memo((file: SourceFile) => {
  const operators = operatorsIn(file);
  const builtIn = operators.flatMap(({ states, call }) =>
    states.filter(({ owner }) => !owner).map((state) => ({ state, call })),
  );
  const named = (state: State): string =>
    state.name === undefined ? "state" : `the state ${JSON.stringify(state.name)}`;
  const places: { held: Held; where: string }[] = [
    ...statesIn(file).flatMap((state) => state.held.map((held) => ({ held, where: named(state) }))),
    ...builtIn.flatMap(({ state, call }) =>
      state.held.map((held) => ({ held, where: `the state of ${call.name}` })),
    ),
    ...operators.flatMap(({ key, states }) =>
      key && states.some((state) => !state.isOperatorState)
        ? { held: key, where: "state as a key" }
        : [],
    ),
  ];
  return places.flatMap((place) => kryoParts(place.held.info).map((part) => ({ ...place, part })));
});

const allHeld = memo((workspace: Workspace) => inFocus(workspace, flinkFiles).flatMap(heldIn));

/**
 * Returns the words that complete "It is held in ...", or undefined where no state is known to hold
 * the type.
 */
export function stateHolding(
  workspace: Workspace,
  { at, field, sightings }: Fallback,
): string | undefined {
  const [{ info }] = sightings;
  const uses = sightings.map(({ judged }) => judged.use);
  const isOnUse = uses.some((use) => use.at === at && use.evidence === "extracted");
  const found = allHeld(workspace).find(({ held, part }) => {
    if (!sameType(erasure(part.info.type), erasure(info.type))) return false;
    if (field) return part.trail.some((step) => step.field === field);
    return !isOnUse || (held.at.file === at.file && contains(held.at, at.start));
  });
  return found?.where ?? (uses.some(({ role }) => role === "state") ? "state" : undefined);
}
