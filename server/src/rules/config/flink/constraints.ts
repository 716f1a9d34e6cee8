// Conditions on several keys at once, which Flink checks as it starts.
import { Lookup } from "../../../engines/flink/config/lookup";
import { MILLISECOND, showDuration } from "../../../options/flink/units";
import { atValue, type Group } from "../../../options/setting";
import type { Report } from "../../rule";
import { relatedTo, severityIn, isFaultInForce } from "./combinations";

export interface Constraint {
  /** The finding goes on the first of these that is set. */
  readonly keys: readonly string[];
  /** Undefined where the condition holds, or that cannot be known. */
  fault(lookup: Lookup): string | undefined;
}

/** One duration must not be below another. */
export function notBelow(
  longer: string,
  shorter: string,
  outcome: string,
  applies?: (lookup: Lookup) => boolean,
): Constraint {
  return {
    keys: [longer, shorter],
    fault(lookup) {
      const [long, short] = [lookup.amount(longer), lookup.amount(shorter)];
      if (
        long === undefined ||
        short === undefined ||
        !(long < short && Number.isFinite(long + short)) ||
        applies?.(lookup) === false
      )
        return undefined;
      const show = (key: string, millis: number): string =>
        `${key} (${showDuration(BigInt(Math.max(0, Math.trunc(millis))) * MILLISECOND)}${lookup.setting(key) ? "" : " by default"})`;
      return `${show(longer, long)} is below ${show(shorter, short)}, so ${outcome}`;
    },
  };
}

export function* violations(group: Group, constraints: readonly Constraint[]): Iterable<Report> {
  if (group.schema !== "flink" || group.open) return;
  const lookup = Lookup.of(group);
  for (const constraint of constraints) {
    const message = constraint.fault(lookup);
    const [culprit, ...others] = constraint.keys.flatMap((key) => lookup.setting(key) ?? []);
    if (
      !message ||
      !culprit ||
      !isFaultInForce(group, (merged) => constraint.fault(merged) !== undefined)
    )
      continue;
    yield {
      at: atValue(culprit),
      severity: severityIn(group),
      message,
      related: relatedTo(others),
    };
  }
}
