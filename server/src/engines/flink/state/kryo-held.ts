// Which Kryo fallbacks end up in a savepoint.
import { memo } from "../../../base/memo";
import { contains } from "../../../base/text";
import { flinkFiles } from "../../../semantic/apis/flink";
import { erasure, sameType } from "../../../semantic/symbols/types";
import { inFocus } from "../../../project/outline";
import type { Workspace } from "../../../project/workspace";
import type { Fallback } from "../types/fallbacks";
import { kryoParts } from "../types/type-info";
import { type Held, type StateHolder, textOfName } from "./description";
import { askingClassesIn, looseFunctionsIn, operatorStatesIn } from "./extraction";

function placesIn({ states, keys }: StateHolder, method = ""): { held: Held; where: string }[] {
  const ofStates = states.flatMap(({ name, owner, held }) => {
    const text = textOfName(name);
    const named = text === undefined ? "state" : `the state ${JSON.stringify(text)}`;
    return held.map((each) => ({ held: each, where: owner ? named : `the state of ${method}` }));
  });
  const keptKeys = states.some(({ isKeyed }) => isKeyed) ? keys : [];
  return [...ofStates, ...keptKeys.map((held) => ({ held, where: "state as a key" }))];
}

const allHeld = memo((workspace: Workspace) => {
  // A first look at a few files does not wait for the graphs of the whole project.
  const places = workspace.focus.get()
    ? inFocus(workspace, flinkFiles)
        .flatMap(askingClassesIn)
        .flatMap((each) => placesIn(each))
    : [
        ...operatorStatesIn(workspace).flatMap((each) => placesIn(each, each.method)),
        ...looseFunctionsIn(workspace).flatMap((each) => placesIn(each)),
      ];
  return places.flatMap((place) => kryoParts(place.held.info).map((part) => ({ ...place, part })));
});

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
