import { test } from "vitest";
import { check } from "../../../../../test/support/tester";
import { FLINK_RULES } from ".";

const options = { flink: "2.3", rules: FLINK_RULES };

test("only the strategy in use checks its parameters", () => {
  check(
    `
    //- conf/config.yaml
    restart-strategy.type: exponential-delay
    restart-strategy.exponential-delay.backoff-multiplier: 1
    #                                                      ^ error: to be above 1, not "1"
    restart-strategy.fixed-delay.attempts: -1
    `,
    options,
  );
});

test("the interval during backlog is no shorter than the ordinary one, or is off", () => {
  check(
    `
    //- a/conf/config.yaml
    execution.checkpointing.interval: 1 min
    execution.checkpointing.interval-during-backlog: 30s
    #                                                ^^^ error: is below execution.checkpointing.interval (1 min)
    //- b/conf/config.yaml
    execution.checkpointing.interval: 1 min
    execution.checkpointing.interval-during-backlog: 0
    `,
    options,
  );
});
