// Two keys whose values cannot go together.
import { addSetting, changeValue } from "../../../fixes/settings";
import type { Job } from "../../../jobs/job";
import { type CandidateValue, candidateText, settingFor } from "../../../jobs/setting-for";
import { startsSpark } from "../../../jobs/spark";
import { jobStartedWith, smallestJobWith } from "../../../jobs/spark-jobs";
import { atValue, type Change, type Group, type Setting } from "../../../options/setting";
import { sparkCatalogFor } from "../../../options/spark/schema";
import { numberOf } from "../../../options/spark/values";
import type { Report } from "../../rule";

/** A value of a whole number, a size or a time. */
export interface Amount extends CandidateValue {
  /** In the key's own unit. */
  readonly amount: bigint;
}

/** Returns every amount that a key may have, or undefined where one is unknown or refused. */
function possibleAmounts(job: Job, key: string): Amount[] | undefined {
  const answer = settingFor(job, key);
  const catalog = sparkCatalogFor(job.file);
  const entry = catalog.entry(key);
  if (!entry || answer.kind === "unknown") return undefined;
  const amounts = answer.candidates.flatMap((candidate) => {
    const { value, setting } = candidate;
    if (typeof value !== "string" || (setting && catalog.refusal(setting))) return [];
    const amount = numberOf(entry, value);
    return typeof amount === "bigint" ? { ...candidate, amount } : [];
  });
  return amounts.length === answer.candidates.length ? amounts : undefined;
}

/**
 * Returns the fault that `find` sees in a group's job. It has to hold for every value that the job
 * may have, so the smallest job rules it out for most groups.
 */
function certainFault<T>(group: Group, find: (job: Job) => T | undefined): T | undefined {
  return find(smallestJobWith(group)) && find(jobStartedWith(group));
}

/** Returns the first amount that a key may have, if all of them are below `least`. */
export function amountBelow(group: Group, key: string, least: bigint): Amount | undefined {
  return certainFault(group, (job) => {
    const amounts = possibleAmounts(job, key);
    return amounts?.every(({ amount }) => amount < least) ? amounts[0] : undefined;
  });
}

export interface Clash {
  readonly first: Amount;
  readonly second: Amount;
  /** The group's own setting: the first key's, if it has both. */
  readonly blamed: Setting;
  /** It rests on a default, which the cluster's own spark-defaults.conf may replace. */
  readonly assumesDefault: boolean;
  readonly place: Pick<Report, "at" | "related">;
}

/**
 * Returns a clash that holds for every value that the two keys may have, if the group sets one of
 * them.
 */
export function clashOf(
  group: Group,
  keys: [string, string],
  clashes: (a: bigint, b: bigint) => boolean,
): Clash | undefined {
  if (!startsSpark(group) || !group.settings.some(({ key }) => keys.includes(key)))
    return undefined;
  const pair = certainFault(group, (job) => {
    const [firsts = [], seconds = []] = keys.map((key) => possibleAmounts(job, key));
    const [first, second] = [firsts[0], seconds[0]];
    const distinct = [...new Set(seconds.map(({ amount }) => amount))];
    const allClash = firsts.every((a) => distinct.every((b) => clashes(a.amount, b)));
    return first && second && allClash ? { first, second } : undefined;
  });
  if (!pair) return undefined;
  const { first, second } = pair;
  const settings = [first.setting, second.setting].filter((setting) => setting !== undefined);
  const blamed = settings.find((setting) => setting.group === group);
  if (!blamed) return undefined;
  const related = settings
    .filter((each) => each !== blamed)
    .map((each) => ({ at: atValue(each), message: `${each.key} is set here` }));
  const assumesDefault = settings.length < 2 && group.medium !== "spark-properties";
  return { first, second, blamed, assumesDefault, place: { at: atValue(blamed), related } };
}

/** Names a key with its value, as in `spark.network.timeout (120s by default)`. */
export function named(key: string, amount: Amount): string {
  return `${key} (${candidateText(amount)}${amount.setting ? "" : " by default"})`;
}

/** Changes a value where the group has it, and adds the key otherwise. */
export function assign(group: Group, key: string, { setting }: Amount, value: string): Change {
  return setting?.group === group && setting.key === key
    ? changeValue(setting, value)
    : addSetting(group, key, value);
}
