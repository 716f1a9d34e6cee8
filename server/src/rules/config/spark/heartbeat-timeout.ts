import { fixBy } from "../../../fixes/fix";
import { isDefault, settingFor } from "../../../jobs/setting-for";
import { jobStartedWith } from "../../../jobs/spark-jobs";
import type { Group } from "../../../options/setting";
import type { Report, Rule } from "../../rule";
import { eachGroup } from "../each-group";
import { assign, type Clash, clashOf, named } from "./clash";

const HEARTBEAT = "spark.executor.heartbeatInterval";
const TIMEOUT = "spark.network.timeout";
const INTERVAL = "spark.network.timeoutInterval";
const EXECUTOR_TIMEOUT = "spark.storage.blockManagerHeartbeatTimeoutMs";
const OLD_EXECUTOR_TIMEOUT = "spark.storage.blockManagerSlaveTimeoutMs";

/** `lowered` is the value that the fix gives `key`, in milliseconds. */
function report(
  group: Group,
  clash: Clash,
  key: string,
  relation: string,
  lowered: bigint,
): Report {
  const value = lowered % 1000n === 0n ? `${lowered / 1000n}s` : `${lowered}ms`;
  const outcome = clash.assumesDefault
    ? "unless the cluster's defaults differ, the context"
    : "the context";
  return {
    ...clash.place,
    severity: clash.assumesDefault ? "warning" : "error",
    message: `${named(key, clash.first)} must be ${relation}: ${outcome} does not start`,
    fixes: () =>
      lowered > 0n
        ? fixBy(
            `Set ${key} to ${value} (a shorter interval than before)`,
            false,
            assign(group, key, clash.first, value),
          )
        : [],
  };
}

function* timeoutReports(group: Group): Iterable<Report> {
  const beat = clashOf(group, [HEARTBEAT, TIMEOUT], (ms, seconds) => ms >= seconds * 1000n);
  if (beat)
    yield report(
      group,
      beat,
      HEARTBEAT,
      `less than ${named(TIMEOUT, beat.second)}`,
      beat.second.amount * 250n,
    );

  // The executors' own timeout, where it is set, takes the network's place.
  for (const key of beat ? [INTERVAL] : [INTERVAL, HEARTBEAT]) {
    const clash = clashOf(group, [key, EXECUTOR_TIMEOUT], (ms, limit) => ms > limit);
    if (clash)
      yield report(
        group,
        clash,
        key,
        `at most ${named(EXECUTOR_TIMEOUT, clash.second)}`,
        clash.second.amount / 2n,
      );
  }
  const check = clashOf(group, [INTERVAL, TIMEOUT], (ms, seconds) => ms > seconds * 1000n);
  const isUnset = (key: string): boolean => isDefault(settingFor(jobStartedWith(group), key));
  if (check && isUnset(EXECUTOR_TIMEOUT) && isUnset(OLD_EXECUTOR_TIMEOUT)) {
    yield report(
      group,
      check,
      INTERVAL,
      `at most ${named(TIMEOUT, check.second)}`,
      check.second.amount * 500n,
    );
  }
}

export const heartbeatTimeout: Rule = {
  id: "config/heartbeat-timeout",
  severity: "error",
  failures: [
    /ms must be greater than the value of (spark\.executor\.heartbeatInterval)/,
    /(spark\.network\.timeoutInterval|spark\.executor\.heartbeatInterval) should be less than or/,
  ],
  docs: {
    summary: "Spark's network timeout is too short for its heartbeats.",
    why: `The context refuses a \`${HEARTBEAT}\` that is not below \`${TIMEOUT}\`. It also refuses a timeout below \`${INTERVAL}\`, which is 60s by default.`,
    example: {
      file: "conf/spark-defaults.conf",
      bad: `${HEARTBEAT} 120s\n${TIMEOUT} 120s\n`,
      good: `${HEARTBEAT} 30s\n${TIMEOUT} 120s\n`,
    },
    fixes: "An unsafe fix shortens the interval. A longer timeout may suit the job better.",
    limits:
      "It is silent where another file, a command or code may set values that fit. In code or a command, a clash with a default is a warning, since the cluster may have defaults of its own.",
  },
  check: eachGroup(timeoutReports),
};
