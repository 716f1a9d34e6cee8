import { expect, test } from "vitest";
import { check, fileOf, workspaceOf } from "../../../../../test/support/tester";
import { memoryTable } from "../../../features/hovers/flink-memory";
import { readingOf } from "../../../options/groups";
import { FLINK_RULES } from ".";

const options = { flink: "2.3", rules: FLINK_RULES };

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
