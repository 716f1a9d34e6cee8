// The parent in nested YAML whose misspelling makes the keys below it unknown.
import { addTo, memo } from "../../../base/memo";
import type { Group, ParentKey, Setting } from "../../../options/setting";
import { subjectOf } from "../../../options/subject";
import { unrecognizedAs } from "./unrecognized-key";

export interface ParentTypo {
  readonly parent: ParentKey;
  /** The name that is meant. */
  readonly name: string;
  /** All the settings below the parent. */
  readonly below: readonly Setting[];
  /** The first of them that shows the typo. */
  readonly first: Setting;
}

function parentsOf({ parent }: Pick<Setting, "parent">): ParentKey[] {
  return parent ? [parent, ...parentsOf(parent)] : [];
}

/** Returns the name that a parent needs for `key` to become `meant`, if that is all it takes. */
function nameFor(parent: ParentKey, key: string, meant: string): string | undefined {
  const [start, end] = [parent.key.slice(0, -parent.name.length), key.slice(parent.key.length)];
  const fits = parent.name !== "" && meant.startsWith(start) && meant.endsWith(end);
  const name = fits ? meant.slice(start.length, -end.length) : "";
  // A part that is missing between two keys is no fault in the spelling of the upper one.
  return name === "" || name.startsWith(`${parent.name}.`) ? undefined : name;
}

const typosIn = memo(({ settings }: Group) => {
  const children = new Map<ParentKey, Setting[]>();
  for (const setting of settings)
    for (const parent of parentsOf(setting)) addTo(children, parent, setting);
  const typos = new Map<Setting, ParentTypo>();
  for (const [parent, below] of children) {
    // A parent of a real key is spelled right.
    if (below.some((setting) => subjectOf(setting).facts)) continue;
    let typo: ParentTypo | undefined;
    for (const setting of below) {
      const [meant = ""] = unrecognizedAs("unknown", setting)?.meant ?? [];
      const name = nameFor(parent, setting.key, meant);
      if (name === undefined || typos.has(setting)) continue;
      typo ??= { parent, name, below, first: setting };
      if (name === typo.name) typos.set(setting, typo);
    }
  }
  return typos;
});

export function parentTypoOf(setting: Setting): ParentTypo | undefined {
  return setting.parent && typosIn(setting.group).get(setting);
}
