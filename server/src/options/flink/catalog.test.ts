import { describe, expect, test } from "vitest";
import { toolkit } from "../../../../test/support/tester";
import type { Medium, Setting, SettingValue } from "../setting";
import { flinkCatalog } from "./catalog";
import { flinkOptionKey } from "./options";

const catalog = (version: string) => flinkCatalog(toolkit, version);
const setting = (key: string, value: SettingValue, medium: Medium = "config.yaml") =>
  ({ key, value, group: { medium } }) as Setting;

describe("keys", () => {
  test("a renamed key leads to its name in each version", () => {
    const [old, renamed] = ["state.checkpoints.dir", "execution.checkpointing.dir"];
    expect(catalog("1.19").find(old)?.deprecated).toBeUndefined();
    expect(catalog("1.20").find(old)?.deprecated).toEqual({ since: "1.20", replacement: renamed });
    expect(catalog("1.20").find(renamed)?.since).toBe("1.20");
    expect(catalog("1.19").absence(renamed)).toEqual({
      versions: ["1.20", "2.3"],
      removed: false,
      replacement: old,
    });
    expect(catalog("1.17").absence("pekko.ask.timeout")?.replacement).toBe("akka.ask.timeout");
  });

  test("a key that was read by its name before it became an option is known then", () => {
    expect(catalog("1.18").find("local.number-taskmanager")).toMatchObject({
      type: "string",
      deprecated: undefined,
    });
    expect(catalog("1.18").absence("minicluster.number-of-taskmanagers")?.replacement).toBe(
      "local.number-taskmanager",
    );
  });

  test("a key with a live option is not deprecated", () => {
    expect(catalog("1.20").find("execution.checkpointing.interval")).toMatchObject({
      type: "duration",
      deprecated: undefined,
    });
  });

  test("a removed key has its last version", () => {
    expect(catalog("2.2").absence("pipeline.time-characteristic")).toMatchObject({
      versions: ["1.17", "1.20"],
      removed: true,
    });
    expect(catalog("2.2").absence("pipeline.registered-kryo-types")?.replacement).toBe(
      "pipeline.serialization-config",
    );
  });

  test.each([
    ["metrics.reporter.prom.interval", "duration"],
    ["metrics.reporter.prom.any.thing", "string"],
    ["containerized.taskmanager.env.TZ", "string"],
    ["pipeline.global-job-parameters.env", "string"],
    ["external-resource.gpu.amount", "integer"],
    ["s3.connection.maximum", "string"],
    ["sql-gateway.endpoint.rest.port", "integer"],
    ["kubernetes.operator.periodic.savepoint.interval", "string"],
    ["job.autoscaler.enabled", "boolean"],
    ["connector", undefined],
    ["sink.parallelism", undefined],
    ["constructor", undefined],
  ])("%s is of type %s", (key, type) => {
    expect(catalog("2.3").find(key)?.type).toBe(type);
  });

  test("a constant follows its option through a rename", () => {
    const constant = "CheckpointingOptions.CHECKPOINTS_DIRECTORY";
    expect(flinkOptionKey(toolkit, constant)).toBe("execution.checkpointing.dir");
    expect(flinkOptionKey(toolkit, constant, "1.18")).toBe("state.checkpoints.dir");
    expect(flinkOptionKey(toolkit, "PipelineOptions.toString")).toBeUndefined();
  });
});

describe("values", () => {
  test.each([
    ["2.3", "taskmanager.memory.process.size", "4Gi", "read", ["4g"]],
    ["2.3", "taskmanager.memory.process.size", "1.5g", "read", ["1536m"]],
    ["2.3", "taskmanager.memory.process.size", "2,048m", "read", ["2048m"]],
    ["2.3", "execution.checkpointing.interval", "5mins", "read", ["5min"]],
    ["2.0", "execution.checkpointing.interval", "PT90S", "read", ["90s"]],
    ["1.18", "heartbeat.timeout", "2min", "read", ["120000"]],
    ["2.3", "execution.checkpointing.mode", "exactly-once", "read", ["EXACTLY_ONCE"]],
    ["2.3", "pipeline.object-reuse", "yes", "read", ["true"]],
    ["1.18", "taskmanager.numberOfTaskSlots", '"4"', "read", ["4"]],
    ["2.3", "pipeline.global-job-parameters", "env=prod", "read", ["env:prod"]],
    ["2.3", "taskmanager.memory.managed.fraction", "40%", "read", ["0.4"]],
    ["2.3", "taskmanager.memory.managed.fraction", "40", "start", ["0.4"]],
    ["2.3", "restart-strategy", "fixed_delay", "start", ["fixed-delay"]],
    ["2.3", "state.backend.type", "filesystem", "start", ["hashmap"]],
    ["2.3", "high-availability.type", "zookeper", "start", ["zookeeper"]],
  ])("Flink %s refuses %s: %s", (version, key, value, when, corrections) => {
    expect(catalog(version).refusal(setting(key, value))).toMatchObject({ when, corrections });
  });

  test.each([
    ["2.1", "execution.checkpointing.interval", "PT90S"],
    ["1.20", "state.backend.type", "filesystem"],
    ["2.3", "state.backend.type", "com.acme.Factory"],
    ["2.3", "metrics.reporter.prom.port", "9250-9260"],
  ])("Flink %s takes %s: %s", (version, key, value) => {
    expect(catalog(version).refusal(setting(key, value))).toBeUndefined();
  });

  test("sizes and times in plain units", () => {
    expect(catalog("2.3").plain(setting("taskmanager.memory.process.size", "1536 mb"))).toBe(
      "1.5 GiB",
    );
    expect(catalog("1.18").plain(setting("heartbeat.timeout", "90000"))).toBe("1 min 30 s");
  });
});
