// How the groups in a job's code relate, by the objects that they are set on.
import { addTo } from "../base/memo";
import type { Group } from "../options/setting";
import { confObjectOf } from "../options/sources/code/groups";
import { isExpr } from "../options/sources/code/objects";
import type { Method } from "../semantic/symbols/symbols";
import type { Layer } from "./job";

/** Returns the method whose object a group goes on with, as in `Confs.base().set(...)`. */
function makerOf(group: Group): Method | undefined {
  const object = confObjectOf(group);
  return object && isExpr(object.origin)
    ? object.typed.calls.get(object.origin)?.method
    : undefined;
}

/** Returns a test of whether one of `callers` goes on with the object that another group makes. */
export function takenOverBy(callers: readonly Group[]): (group: Group) => boolean {
  const byMaker = new Map<unknown, Group[]>();
  for (const caller of callers) addTo(byMaker, makerOf(caller), caller);
  byMaker.delete(undefined);
  return (group) =>
    byMaker.get(confObjectOf(group)?.calls[0]?.place.member)?.some((each) => each !== group) ??
    false;
}

/** Returns the layer of a job's code. Of two fresh objects of one kind, the job uses only one. */
export function codeLayer(groups: readonly Group[]): Layer {
  const choices = new Map<unknown, Group[]>();
  for (const group of groups) {
    const object = confObjectOf(group);
    addTo(choices, object?.fresh ? object.kind : group, group);
  }
  const open = groups.some((group) => confObjectOf(group)?.opaque ?? group.open);
  return { groups, choices: [...choices.values()], open };
}
