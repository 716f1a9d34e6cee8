// Two keys whose values cannot go together.
import { addSetting, changeValue } from "../../../fixes/settings";
import { type CandidateValue, candidateText, settingFor } from "../../../jobs/setting-for";
import { startsSpark } from "../../../jobs/spark";
import { jobStartedWith } from "../../../jobs/spark-jobs";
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
export function possibleAmounts(group: Group, key: string): Amount[] | undefined {
  const answer = settingFor(jobStartedWith(group), key);
  const catalog = sparkCatalogFor(group.file);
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
  const [firsts = [], seconds = []] = keys.map((key) => possibleAmounts(group, key));
  const [first, second] = [firsts[0], seconds[0]];
  if (!first || !second || !firsts.every((a) => seconds.every((b) => clashes(a.amount, b.amount))))
    return undefined;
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
