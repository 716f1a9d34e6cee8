// The values that Spark may end up with, once files, commands and code have all had their say.
import { posix } from "node:path";
import { engineVersion } from "../../project/engines";
import type { SourceFile } from "../../project/workspace";
import { groupsAround } from "../groups";
import { type Group, type Setting, textOf } from "../setting";
import { type SparkCatalog, sparkCatalog } from "./catalog";
import { hasReference, numberOf } from "./values";

export interface Candidate {
  /** Empty where the key is not set and has no default. */
  readonly text: string;
  /** Absent for a default. */
  readonly setting?: Setting;
}

export interface Amount extends Candidate {
  /** In the key's own unit. */
  readonly amount: bigint;
}

export function sparkCatalogFor(file: SourceFile): SparkCatalog {
  return sparkCatalog(file.workspace.toolkit, engineVersion(file, "spark").version);
}

export function startsSpark({ schema, timing }: Group): boolean {
  return schema === "spark" && timing === "start";
}

/** Code wins over a command, and a command over a file. */
export function rank({ medium }: Group): number {
  return medium === "code" ? 2 : medium === "spark-properties" ? 0 : 1;
}

/** The other groups that may start the same job. Two commands start two jobs. */
function companions(group: Group): Group[] {
  const isRival = (other: Group): boolean => rank(other) === 1 && rank(group) === 1;
  return groupsAround(group.file, "spark").filter(
    (other) => other !== group && startsSpark(other) && !isRival(other),
  );
}

/** The settings of a key that may be the last to run. */
export function survivors({ settings }: Group, key: string): Setting[] {
  const all = settings.filter((setting) => setting.key === key);
  const lastSure = all.findLastIndex(({ conditional }) => !conditional);
  return all.slice(Math.max(lastSure, 0));
}

function surelySets(group: Group, key: string): boolean {
  return group.settings.some((setting) => setting.key === key && !setting.conditional);
}

/**
 * Every value that a key may have in a job that a group starts, the group's own first. Undefined
 * where one is unknown.
 */
export function possibleValues(group: Group, key: string): Candidate[] | undefined {
  const own = surelySets(group, key);
  const others = companions(group).filter(
    (other) => !own || rank(other) > rank(group) || other.medium === "code",
  );
  if (!own && [group, ...others].some(({ open }) => open)) return undefined;
  const [defaults, ...more] = others.filter(
    ({ file }) => posix.basename(file.path) === "spark-defaults.conf",
  );
  const inherited =
    rank(group) > 0 && defaults !== undefined && more.length === 0 && surelySets(defaults, key);
  const unset = own || inherited ? [] : defaultValues(group, key);
  const set = [group, ...others]
    .flatMap((each) => survivors(each, key))
    .map((setting) => ({ text: textOf(setting), setting }));
  const all = unset && [...set, ...unset];
  return all?.every(
    (each): each is Candidate => each.text !== undefined && !hasReference(each.text),
  )
    ? all
    : undefined;
}

function defaultValues(group: Group, key: string): Candidate[] | undefined {
  const entry = sparkCatalogFor(group.file).entry(key);
  return entry?.fallback ? possibleValues(group, entry.fallback) : [{ text: entry?.default ?? "" }];
}

/**
 * As `possibleValues`, for a whole number, a size or a time. Undefined also where one of them is
 * refused.
 */
export function possibleAmounts(group: Group, key: string): Amount[] | undefined {
  const catalog = sparkCatalogFor(group.file);
  const entry = catalog.entry(key);
  const all = possibleValues(group, key)?.map((each) => ({
    ...each,
    amount:
      entry && !(each.setting && catalog.refusal(each.setting))
        ? numberOf(entry, each.text)
        : undefined,
  }));
  return all?.every((each): each is Amount => typeof each.amount === "bigint") ? all : undefined;
}
