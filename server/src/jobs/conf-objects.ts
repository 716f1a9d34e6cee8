// How the groups in a job's code relate, by the objects that they are set on.
import type { Group } from "../options/setting";
import { confObjectOf } from "../options/sources/code/groups";
import { isExpr } from "../options/sources/code/objects";
import type { Layer } from "./job";

/** Tells whether `caller` goes on with an object that a method makes: `Confs.base().set(...)`. */
export function takesObjectOf(caller: Group, group: Group): boolean {
  const object = caller === group ? undefined : confObjectOf(caller);
  const maker =
    object && isExpr(object.origin) ? object.typed.calls.get(object.origin)?.method : undefined;
  return maker !== undefined && maker === confObjectOf(group)?.calls[0]?.place.member;
}

/** Returns the layer of a job's code. Of two fresh objects of one kind, the job uses only one. */
export function codeLayer(groups: readonly Group[]): Layer {
  const alternativesTo = (group: Group): Group[] => {
    const own = confObjectOf(group);
    if (!own?.fresh) return [group];
    return groups.filter((other) => {
      const object = confObjectOf(other);
      return object?.fresh && object.kind === own.kind;
    });
  };
  const open = groups.some((group) => confObjectOf(group)?.opaque ?? group.open);
  return { groups, choices: groups.map(alternativesTo), open };
}
