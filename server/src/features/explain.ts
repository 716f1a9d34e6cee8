// The failures of a log, as findings that follow the workspace while it is edited.
import { masked } from "../base/secrets";
import {
  type Failure,
  type FailureKind,
  isNote,
  type LogPlace,
  MOST_FAILURES,
} from "../logs/failure";
import type { Placement, Placer } from "../logs/placement";
import { placeGenericType } from "../logs/places/generic-type";
import { placeInvalidTypes } from "../logs/places/invalid-types";
import { placeNotSerializable } from "../logs/places/not-serializable";
import { placeOverflow } from "../logs/places/overflow";
import { placeStateMigration } from "../logs/places/state-migration";
import { placeThrown } from "../logs/places/thrown";
import { placeUnregistered } from "../logs/places/unregistered";
import type { LogScan } from "../logs/scanner";
import type { Report, Severity } from "../rules/rule";
import type { Workspace } from "../project/workspace";
import { admit, type Finding, inOrder } from "./findings";

const PLACERS: Record<FailureKind, Placer> = {
  unregistered: placeUnregistered,
  overflow: placeOverflow,
  "not-serializable": placeNotSerializable,
  "not-pojo": placeGenericType,
  "generic-field": placeGenericType,
  "generic-disabled": placeGenericType,
  "invalid-types": placeInvalidTypes,
  "state-migration": placeStateMigration,
  thrown: placeThrown,
};

/** A failure that has no place in the workspace. */
export interface Unplaced extends LogPlace {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
}

export interface Explanation {
  readonly unplaced: readonly Unplaced[];
  /** What the user has to know about the log as a whole. */
  readonly warning: string | undefined;
  /**
   * Returns the findings for the workspace as it is now, so one disappears when its fault is fixed.
   */
  findings(): Finding[];
}

interface Explained extends Placement {
  readonly failure: Failure;
  /** The workspace was mended before the log was read, so the run had other code or settings. */
  readonly isOutdated: boolean;
}

/** `source` is how a message names the log. */
export function explain(
  workspace: Workspace,
  { failures, isCut }: LogScan,
  source: string,
): Explanation {
  const placed: Explained[] = [];
  const unplaced = new Map<string, Unplaced>();
  // Flink notes that a class is no POJO, and then fails on it. The failure speaks for both.
  for (const failure of failures.toSorted((a, b) => Number(isNote(a)) - Number(isNote(b)))) {
    const placement = PLACERS[failure.kind](workspace, failure, failures);
    const { rule, message, severity = rule.severity } = placement;
    const places = placement.places();
    const key = `${rule.id} ${severity === "info" ? message : (failure.className ?? message)}`;
    // A failure stays in sight, on the log, even if its place is excluded or silenced.
    const isShown = (report: Report): boolean =>
      isNote(failure) || admit(workspace, rule, report).length > 0;
    if (places.some(isShown))
      placed.push({ ...placement, failure, isOutdated: places.every(({ isMended }) => isMended) });
    else if (!unplaced.has(key))
      unplaced.set(key, {
        ...failure.logged,
        rule: rule.id,
        severity,
        message: masked(message, "line"),
      });
  }
  return {
    unplaced: [...unplaced.values()].sort((a, b) => a.line - b.line),
    warning: isCut
      ? `${source} holds more than ${MOST_FAILURES} different failures; the rest are left out`
      : undefined,
    findings: () => findingsOf(workspace, placed, source),
  };
}

function findingsOf(workspace: Workspace, placed: readonly Explained[], source: string): Finding[] {
  const unique = new Map<string, Finding>();
  for (const { rule, severity, places, failure, isOutdated } of placed) {
    for (const { isMended, ...report } of places()) {
      // Several unregistered classes may share a place, such as the setting that requires
      // registration.
      const key = JSON.stringify([
        rule.id,
        report.at,
        failure.kind === "unregistered" && failure.className,
        rule.needs === "log" && failure.reason,
      ]);
      if (unique.has(key) || (isMended && !isOutdated)) continue;
      const message = `${report.message} (line ${failure.logged.line + 1} of ${source})`;
      const shown = isMended
        ? {
            ...report,
            message: `${message}. The workspace no longer has this fault`,
            severity: "info" as const,
            fixes: undefined,
          }
        : { ...report, message, severity: severity ?? report.severity };
      for (const finding of admit(workspace, rule, shown)) unique.set(key, finding);
    }
  }
  return inOrder([...unique.values()]);
}
