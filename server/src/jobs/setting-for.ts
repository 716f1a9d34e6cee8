// What a key is for a job. Every rule and fix that depends on the value in force asks here.
import { sameJson } from "../base/memo";
import { catalogFor, schemaById } from "../options/schemas";
import type { Group, Setting, SettingValue } from "../options/setting";
import type { Job, Layer } from "./job";
import { takenOverBy } from "./conf-objects";

/** A value that a key may have. */
export interface CandidateValue {
  /** Empty where the key is not set and has no default. */
  readonly value: SettingValue;
  /** Absent for a default. */
  readonly setting?: Setting;
}

/** Where a job may get a key from. */
export interface Sources {
  /** The settings that may win, in their order of precedence, computed ones included. */
  readonly settings: readonly Setting[];
  /** The job may run with the key's default. */
  readonly mayBeUnset: boolean;
  /** Something that cannot be read, such as a library or a template, may set the key. */
  readonly mayBeSetUnread: boolean;
}

/** The candidates of an unknown answer are only those that can be read. */
export type Answer = Sources & { readonly candidates: readonly CandidateValue[] } & (
    | { readonly kind: "known"; readonly value: SettingValue }
    | { readonly kind: "several" }
    | { readonly kind: "unknown" }
  );

/** Returns the settings of a key that may be the last to run in a group. */
export function survivors({ settings }: Pick<Group, "settings">, key: string): Setting[] {
  const all = settings.filter((setting) => setting.key === key);
  const lastSure = all.findLastIndex(({ conditional }) => !conditional);
  return all.slice(Math.max(lastSure, 0));
}

/** Returns the layer's settings that may win, and whether one of them is sure to apply. */
function inLayer({ groups, choices, asRun, groupsWith }: Layer, key: string) {
  const settingsOf = (group: Group): readonly Setting[] => asRun?.(group, key) ?? group.settings;
  const surelySets = (group: Group): boolean =>
    settingsOf(group).some((setting) => setting.key === key && !setting.conditional);
  const isOverridden = takenOverBy(choices.flat().filter(surelySets));
  return {
    settings: (groupsWith?.(key) ?? groups)
      .filter((group) => !isOverridden(group))
      .flatMap((group) => survivors({ settings: settingsOf(group) }, key)),
    isDecided: choices.some((choice) => choice.every(surelySets)),
  };
}

/** `names` are the keys that the engine tries in turn. An earlier one wins, whatever its layer. */
function inLaunch(job: Job, layers: readonly Layer[], names: readonly string[]): Sources {
  const settings: Setting[] = [];
  let mayBeSetUnread = false;
  for (const name of names) {
    for (const layer of layers) {
      const found = inLayer(layer, name);
      settings.push(...found.settings);
      if (found.isDecided) return { settings, mayBeUnset: false, mayBeSetUnread };
      mayBeSetUnread ||= layer.open;
    }
  }
  const isNamedUnread = names.some(job.mayBeSetUnread);
  return { settings, mayBeUnset: !isNamedUnread, mayBeSetUnread: mayBeSetUnread || isNamedUnread };
}

/** Returns the keys that the engine tries for an option, and the value that it takes after them. */
function lookupOrder(job: Job, key: string): { names: string[]; byDefault: string } {
  const catalog = catalogFor(job.file, job.schema);
  const facts = catalog.find(key);
  if (catalog.otherNames || !facts?.fallback)
    return { names: [key, ...(catalog.otherNames?.(key) ?? [])], byDefault: facts?.default ?? "" };
  const { names, byDefault } = lookupOrder(job, facts.fallback);
  return { names: [key, ...names], byDefault };
}

/** Answers what a key is for a job: one known value, one of several, or unknown. */
export function settingFor(job: Job, key: string): Answer {
  const { names, byDefault } = lookupOrder(job, key);
  const launches = job.launches.map((layers) => inLaunch(job, layers, names));
  const settings = [...new Set(launches.flatMap((launch) => launch.settings))];
  const mayBeUnset = launches.some((launch) => launch.mayBeUnset);
  const mayBeSetUnread = launches.some((launch) => launch.mayBeSetUnread);

  const { hasReference } = schemaById(job.schema);
  const readable = settings.flatMap((setting): CandidateValue[] => {
    const { value } = setting;
    const isFilledIn = typeof value === "string" && hasReference?.(value);
    return value === undefined || isFilledIn ? [] : [{ value, setting }];
  });
  const candidates = mayBeUnset ? [...readable, { value: byDefault }] : readable;
  const found = { settings, mayBeUnset, mayBeSetUnread, candidates };
  const [first] = candidates;
  if (!first || mayBeSetUnread || readable.length < settings.length)
    return { kind: "unknown", ...found };
  return candidates.every(({ value }) => sameJson(value, first.value))
    ? { kind: "known", value: first.value, ...found }
    : { kind: "several", ...found };
}

/** Returns a candidate's value without the blanks around it. A list or a map gives no text. */
export function candidateText({ value }: CandidateValue): string {
  return typeof value === "string" ? value.trim() : "";
}

/** Tells whether nothing sets a key, so that the job is sure to run with its default. */
export function isDefault({ settings, mayBeSetUnread }: Answer): boolean {
  return settings.length === 0 && !mayBeSetUnread;
}
