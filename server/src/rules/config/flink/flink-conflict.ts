import type { Lookup } from "../../../engines/flink/config/lookup";
import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";
import { type Constraint, notBelow, violations } from "./constraints";

const TYPE = "restart-strategy.type";
const BACKLOG = "execution.checkpointing.interval-during-backlog";
const OUTCOME = "the job does not start";

function restartsBy(strategy: string): (lookup: Lookup) => boolean {
  return (lookup) =>
    [strategy, strategy.replace("-", "")].includes(lookup.value(TYPE)?.toLowerCase() ?? "");
}

/** A strategy checks its parameters only when it is the one in use. */
function parameter(
  strategy: string,
  name: string,
  bounds: string,
  holds: (amount: number) => boolean,
): Constraint {
  const key = `restart-strategy.${strategy}.${name}`;
  return {
    keys: [key, TYPE],
    fault(lookup) {
      const amount = lookup.amount(key);
      if (amount === undefined || holds(amount) || !restartsBy(strategy)(lookup)) return undefined;
      return `The ${strategy} strategy needs ${key} to be ${bounds}, not "${lookup.value(key)}", so ${OUTCOME}`;
    },
  };
}

const EXPONENTIAL = "exponential-delay";

const CONSTRAINTS = [
  notBelow(
    `restart-strategy.${EXPONENTIAL}.max-backoff`,
    `restart-strategy.${EXPONENTIAL}.initial-backoff`,
    OUTCOME,
    restartsBy(EXPONENTIAL),
  ),
  parameter(EXPONENTIAL, "initial-backoff", "at least 1 ms", (millis) => millis >= 1),
  parameter(EXPONENTIAL, "reset-backoff-threshold", "at least 1 ms", (millis) => millis >= 1),
  parameter(EXPONENTIAL, "backoff-multiplier", "above 1", (factor) => factor > 1),
  parameter(EXPONENTIAL, "jitter-factor", "from 0 to 1", (factor) => factor >= 0 && factor <= 1),
  parameter(EXPONENTIAL, "attempts-before-reset-backoff", "at least 1", (count) => count >= 1),
  parameter("fixed-delay", "attempts", "at least 0", (count) => count >= 0),
  parameter("failure-rate", "max-failures-per-interval", "at least 1", (count) => count >= 1),
  parameter("failure-rate", "failure-rate-interval", "at least 1 ms", (millis) => millis >= 1),
  notBelow(
    BACKLOG,
    "execution.checkpointing.interval",
    OUTCOME,
    (lookup) => lookup.amount(BACKLOG) !== 0,
  ),
];

export const flinkConflict: Rule = {
  id: "config/flink-conflict",
  severity: "error",
  failures: [
    { pattern: /Initial backoff cannot be higher than maximum backoff/, subject: "max-backoff" },
    { pattern: /Initial backoff must be at least/, subject: "initial-backoff" },
    {
      pattern: /duration for exponential backoff reset must be/,
      subject: "reset-backoff-threshold",
    },
    { pattern: /Backoff multiplier must be greater than 1/, subject: "backoff-multiplier" },
    { pattern: /Jitter factor must be/, subject: "jitter-factor" },
    { pattern: /The attemptsBeforeResetBackoff must be/, subject: "attempts-before-reset-backoff" },
    { pattern: /Maximum number of restart attempts must be/, subject: "fixed-delay.attempts" },
    { pattern: /restart attempts per time unit must be/, subject: "max-failures-per-interval" },
    { pattern: /Failures interval must be greater/, subject: "failure-rate-interval" },
    { pattern: /Checkpoint interval during backlog must be larger/, subject: BACKLOG },
  ],
  docs: {
    summary: "Flink refuses a job's restart or checkpoint settings when it takes them together.",
    why:
      "The restart strategy in use checks its own parameters when the job is submitted: a first backoff above the largest one, or a multiplier of 1, fails the job. " +
      "So does a checkpoint interval during backlog that is shorter than the ordinary one.",
    example: {
      file: "conf/config.yaml",
      flink: "2.3",
      bad: "restart-strategy.type: exponential-delay\nrestart-strategy.exponential-delay.initial-backoff: 2 min\n",
      good: "restart-strategy.type: exponential-delay\nrestart-strategy.exponential-delay.initial-backoff: 2 s\n",
    },
    limits:
      "A strategy's parameters are judged only where the same place chooses that strategy. In code, SQL and commands it is a warning.",
  },
  check: eachGroup((group) => violations(group, CONSTRAINTS)),
};
