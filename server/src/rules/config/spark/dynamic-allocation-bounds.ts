import { fixBy } from "../../../fixes/fix";
import { candidateText, settingFor } from "../../../jobs/setting-for";
import { startsSpark } from "../../../jobs/spark";
import { jobStartedWith } from "../../../jobs/spark-jobs";
import { atValue, type Group, settingIn } from "../../../options/setting";
import type { Report, Rule, Severity } from "../../rule";
import { eachGroup } from "../each-group";
import { amountBelow, assign, clashOf, named } from "./clash";

const ENABLED = "spark.dynamicAllocation.enabled";
const MIN = "spark.dynamicAllocation.minExecutors";
const MAX = "spark.dynamicAllocation.maxExecutors";
const INITIAL = "spark.dynamicAllocation.initialExecutors";
const INSTANCES = "spark.executor.instances";

/**
 * Returns undefined where a setting may turn dynamic allocation off. Where nothing sets it, a
 * platform may turn it on, and a local master ignores it.
 */
function severityIn(group: Group): Severity | undefined {
  const job = jobStartedWith(group);
  const enabled = settingFor(job, ENABLED);
  if (enabled.kind === "unknown") return settingIn(group, ENABLED) ? undefined : "warning";
  const written = enabled.candidates.filter(({ setting }) => setting).map(candidateText);
  if (written.some((value) => value.toLowerCase() !== "true")) return undefined;
  const masters = settingFor(job, "spark.master").candidates.map(candidateText);
  const mayBeLocal = masters.some((master) => /^local(?:$|\[)/.test(master));
  return written.length > 0 && !mayBeLocal ? "error" : "warning";
}

function* outOfRange(group: Group): Iterable<Report> {
  for (const [key, least] of [
    [MIN, 0n],
    [MAX, 1n],
  ] as const) {
    const setting = settingIn(group, key);
    const amount = setting && amountBelow(group, key, least);
    if (!setting || !amount) continue;
    yield {
      at: atValue(setting),
      message: `${named(key, amount)} must be at least ${least} for dynamic allocation to start`,
    };
  }
}

function* aboveMaximum(group: Group): Iterable<Report> {
  for (const key of [MIN, INITIAL, INSTANCES]) {
    const clash = clashOf(group, [key, MAX], (count, max) => count > max && max > 0n);
    if (clash?.first.setting?.key !== key) continue;
    const outcome =
      key === MIN
        ? "dynamic allocation does not start"
        : "YARN and Kubernetes refuse to start with that many";
    const count = String(clash.first.amount);
    yield {
      ...clash.place,
      ...(key !== MIN && { severity: "warning" }),
      message: `${named(key, clash.first)} is above ${named(MAX, clash.second)}: ${outcome}`,
      fixes: () =>
        fixBy(
          `Set ${MAX} to ${count} (the job may then take more executors)`,
          false,
          assign(group, MAX, clash.second, count),
        ),
    };
    return;
  }
}

function* belowMinimum(group: Group): Iterable<Report> {
  const clash = clashOf(group, [INITIAL, MIN], (initial, min) => initial < min);
  if (!clash) return;
  const count = String(clash.second.amount);
  yield {
    ...clash.place,
    severity: "warning",
    message: `${named(INITIAL, clash.first)} is below ${named(MIN, clash.second)}, so Spark ignores it`,
    fixes: () =>
      fixBy(
        `Set ${INITIAL} to ${count} (it then also holds with a lower minimum)`,
        false,
        assign(group, INITIAL, clash.first, count),
      ),
  };
}

export const dynamicAllocationBounds: Rule = {
  id: "config/dynamic-allocation-bounds",
  severity: "error",
  failures: [
    /(spark\.dynamicAllocation\.\w+) .{0,100}(?:must be positive|cannot be 0|must be less than or equal to)/,
    /(spark\.dynamicAllocation\.\w+) cannot be 0/,
    /initial executor number \d+ must between min executor number/,
  ],
  docs: {
    summary: "The executor counts of dynamic allocation are out of order.",
    why: "The context refuses a minimum above the maximum, a negative minimum and a maximum below 1. YARN and Kubernetes refuse a first count above the maximum, and a first count below the minimum is ignored.",
    example: {
      file: "conf/spark-defaults.conf",
      bad: `${ENABLED} true\n${MIN} 10\n${MAX} 4\n`,
      good: `${ENABLED} true\n${MIN} 4\n${MAX} 10\n`,
    },
    fixes: "An unsafe fix raises the maximum, or raises a first count to the minimum.",
    limits:
      "It is silent where dynamic allocation may be turned off, or where another file, a command or code may set values that fit. It is a warning where nothing turns dynamic allocation on, or the master may be local.",
  },
  check: eachGroup((group) => {
    if (!startsSpark(group)) return [];
    const reports = [...outOfRange(group), ...aboveMaximum(group), ...belowMinimum(group)];
    const severity = reports.length > 0 ? severityIn(group) : undefined;
    // A fixed count beside an unused maximum is common, and harmless while dynamic allocation is
    // off.
    const due = reports.filter((report) => severity === "error" || !report.severity);
    return severity ? due.map((report) => ({ severity, ...report })) : [];
  }),
};
