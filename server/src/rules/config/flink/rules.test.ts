import { describe, expect, test } from "vitest";
import { check, fileOf, workspaceOf } from "../../../../../test/support/tester";
import { memoryTable } from "../../../features/hovers/flink-memory";
import { readingOf } from "../../../options/groups";
import { FLINK_RULES } from ".";

const options = { flink: "2.3", rules: FLINK_RULES };

describe("config/flink-memory", () => {
  test("a process that is too small gets the nearest size that works", () => {
    const { fix } = check(
      `
      //- conf/config.yaml
      taskmanager.memory.process.size: 768m
      #                                ^^^^ error: 448 MiB is needed for framework heap (128 MiB), framework off-heap (128 MiB), managed (128 MiB) and network (64 MiB), more than the 320 MiB
      `,
      options,
    );
    expect(fix("Set")["conf/config.yaml"]).toBe("taskmanager.memory.process.size: 1g\n");
  });

  test("two totals must leave an overhead within its limits", () => {
    check(
      `
      //- conf/config.yaml
      taskmanager.memory.process.size: 4g
      #                                ^^ error: for JVM overhead, which is above its maximum of 1 GiB
      taskmanager.memory.flink.size: 2g
      jobmanager.memory.process.size: 4g
      jobmanager.memory.flink.size: 3g
      `,
      options,
    );
  });

  test("old names count", () => {
    check(
      `
      //- conf/flink-conf.yaml
      taskmanager.memory.process.size: 4g
      taskmanager.network.memory.min: 512m
      #                               ^^^^ error: the minimum of network memory, 512 MiB, is above its maximum, 256 MiB
      taskmanager.memory.network.max: 256m
      `,
      { ...options, flink: "1.18" },
    );
  });

  test.each([
    "taskmanager.memory.jvm-metaspace.size: ${METASPACE}",
    "taskmanager.memory.managed.fraction: 40",
  ])("silent with %s", (line) => {
    check(`//- conf/config.yaml\ntaskmanager.memory.process.size: 768m\n${line}\n`, options);
  });

  test("silent where a command sets it right", () => {
    check(
      `
      //- conf/config.yaml
      taskmanager.memory.process.size: 768m
      //- run.sh
      flink run -Dtaskmanager.memory.process.size=2g job.jar
      `,
      options,
    );
  });

  test("the hover shows the division", () => {
    const workspace = workspaceOf(
      "//- conf/config.yaml\ntaskmanager.memory.process.size: 1728m\nrest.port: 1\n",
      options,
    );
    const [memory, port] = readingOf(fileOf(workspace, "conf/config.yaml")).groups[0].settings;
    expect(memoryTable(memory)).toContain("| task heap | 384 MiB | 22% |");
    expect(memoryTable(memory)).toContain("| **Flink size** | **1.25 GiB** | **74%** |");
    expect(memoryTable(port)).toBeUndefined();
  });
});

describe("config/flink-heartbeat", () => {
  test("a timeout below the default interval, as a number of milliseconds", () => {
    check(
      `
      //- conf/flink-conf.yaml
      jobmanager.rpc.address: master
      heartbeat.timeout: 5000
      #                  ^^^^ error: heartbeat.timeout (5 s) is below heartbeat.interval (10 s by default)
      `,
      { ...options, flink: "1.18" },
    );
  });

  test("equal values start", () => {
    check("//- conf/config.yaml\nheartbeat.timeout: 1 min\nheartbeat.interval: 60s\n", options);
  });
});

describe("config/flink-conflict", () => {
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
});
