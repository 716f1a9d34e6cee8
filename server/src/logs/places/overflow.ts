// Spark's "Kryo serialization failed: Buffer overflow".
import type { Location } from "../../base/text";
import { fixBy } from "../../fixes/fix";
import { addSetting, changeValue } from "../../fixes/settings";
import { startsSpark } from "../../jobs/spark";
import { groupsOf } from "../../options/groups";
import {
  atKey,
  atValue,
  type Change,
  type Setting,
  settingIn,
  textOf,
} from "../../options/setting";
import { parseBytes } from "../../options/spark/quantities";
import { groupsOfJob, setForJobs, sourcesOf } from "../../fixes/spark/job-settings";
import { kryoBufferOverflow } from "../../rules/spark/kryo-buffer-overflow";
import { BUFFER_MAX_KEY, SERIALIZER_KEY } from "../../engines/spark/kryo/setup";
import type { SourceFile, Workspace } from "../../project/workspace";
import type { Failure } from "../failure";
import { onFrame, type Placed, type Placer } from "../placement";
import { mainsBehind } from "./spark-jobs";

/** Sizes are in MiB. Spark refuses 2048. */
const DEFAULT = 64;
const LARGEST = 2047;

/** The place where the job's maximum is set, or would be. */
interface Maximum {
  readonly at: Location | undefined;
  /** The size is undefined if it is computed. */
  readonly size: number | undefined;
  set(value: string): Change;
}

/** A job that is seen to choose Kryo is the one that failed, rather than one that is not. */
function likeliest(mains: readonly SourceFile[]): readonly SourceFile[] {
  const choosing = mains.filter((main) => sourcesOf(main, SERIALIZER_KEY).settings.length > 0);
  return choosing.length > 0 ? choosing : mains;
}

function maximumOf(workspace: Workspace, failure: Failure): Maximum {
  const mains = likeliest(mainsBehind(workspace, failure));
  const groups =
    mains.length > 0
      ? mains.flatMap(groupsOfJob)
      : groupsOf(workspace, "spark").filter(startsSpark);
  const all = (key: string): Setting[] => groups.flatMap((group) => settingIn(group, key) ?? []);
  const settings =
    mains.length > 0
      ? mains.flatMap((main) => sourcesOf(main, BUFFER_MAX_KEY).settings)
      : all(BUFFER_MAX_KEY);
  const sizeOf = (setting: Setting): number =>
    Number(parseBytes(textOf(setting) ?? "", "MiB") ?? Infinity);
  // Of several that may apply, the smallest overflows first.
  const [setting] = settings.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const [choice] = all(SERIALIZER_KEY);
  const set = (value: string): Change => {
    // Of several jobs that may have failed, none is changed on a guess.
    if (mains.length > 0)
      return mains.length === 1 ? setForJobs(mains, BUFFER_MAX_KEY, value) : undefined;
    return groups.length === 1
      ? setting
        ? changeValue(setting, value)
        : groups[0] && addSetting(groups[0], BUFFER_MAX_KEY, value)
      : undefined;
  };
  if (!setting) return { at: choice && atKey(choice), size: DEFAULT, set };
  const size = sizeOf(setting);
  return { at: atValue(setting), size: size < Infinity ? size : undefined, set };
}

/**
 * Kryo logs only the write that did not fit, and no more of it than the buffer holds. So the record
 * is known to be at least `size + excess`, and where the excess is a whole buffer, it may be any
 * size.
 */
function sizeToHold(size: number, excess: number): number {
  return excess >= size
    ? LARGEST
    : Math.min(2 ** Math.ceil(Math.log2(2 * (size + excess))), LARGEST);
}

export const placeOverflow: Placer = (workspace, failure, all) => {
  const excess = Math.max(...all.map((each) => each.excess ?? 0)) / 2 ** 20;
  const { size: failed } = maximumOf(workspace, failure);
  const message =
    failed !== undefined && failed >= LARGEST
      ? `A record overflowed Kryo's buffer, and ${BUFFER_MAX_KEY} can go no higher: split the record, or use more partitions`
      : `The job failed because a record overflowed Kryo's buffer: raise ${BUFFER_MAX_KEY}`;
  const sizes =
    failed === undefined || failed >= LARGEST
      ? []
      : [...new Set([sizeToHold(failed, excess), LARGEST])];
  const frame = onFrame(workspace, failure, message);
  const places = (): Placed[] => {
    const maximum = maximumOf(workspace, failure);
    const use = frame()[0]?.at;
    const at = maximum.at ?? use;
    if (!at) return [];
    // Any lower size is a guess: it may be too small, or below a maximum that is set outside the
    // project.
    const raise = (size: number) =>
      fixBy(
        `Raise ${BUFFER_MAX_KEY} to ${size}m${size < LARGEST ? " (unsafe: the size is a guess)" : ""}`,
        size === LARGEST,
        maximum.set(`${size}m`),
      );
    const related = use && use !== at ? [{ at: use, message: "the job failed here" }] : [];
    return [
      {
        at,
        message,
        related,
        fixes: () => sizes.flatMap(raise),
        isMended: (maximum.size ?? 0) > (failed ?? Infinity),
      },
    ];
  };
  return { rule: kryoBufferOverflow, message, places };
};
