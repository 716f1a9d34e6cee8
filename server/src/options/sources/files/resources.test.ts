import { expect, test } from "vitest";
import { workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { CONFIG_RULES } from "../../../rules/config";

function found(text: string, path = "app.yaml"): string[] {
  const workspace = workspaceOf(`//- ${path}\n${text}\n`, { flink: "1.20", spark: "3.5" });
  return findings(workspace, CONFIG_RULES).map(({ message }) => message);
}

const spark = (spec: string, kind = "SparkApplication") => `kind: ${kind}\nspec: {${spec}}`;
const flink = (fields: string) =>
  `kind: FlinkDeployment\nspec:\n  flinkConfiguration: {taskmanager.memory.managed.size: 3g}\n  taskManager: {${fields}}`;
const cdc = (rest: string) => `source:\n  type: mysql\nsink:\n  type: doris\n${rest}`;
const BOUNDS =
  'sparkConf: {spark.dynamicAllocation.minExecutors: "9", spark.dynamicAllocation.maxExecutors: "4"}';

test.each([
  [spark("driver: {memory: 4Gi}"), "spark.driver.memory"],
  [spark("server: {memory: 4Gi}", "SparkConnect"), "spark.driver.memory"],
  [spark("dynamicAllocation: {enabled: true, minExecutors: 9, maxExecutors: 4}"), "is above"],
  [flink("resources: {limits: {memory: 2Gi}}, resource: {memory: 16g}"), "memory"],
  [cdc("pipeline:\n  paralelism: 2"), "did you mean parallelism?"],
  [cdc("pipeline:\n  schema.change.behavior: evolved"), "Flink CDC expects one of"],
  [cdc("transform:\n  - source-table: a.b\n    primary-key: id"), "primary-keys"],
])("%j is reported", (text, words) => {
  expect(found(text)).toEqual([expect.stringContaining(words)]);
});

test.each([
  spark(`${BOUNDS}, dynamicAllocation: {enabled: true, maxExecutors: 40}`),
  spark("dynamicAllocation: {enabled: false, minExecutors: 9, maxExecutors: 4}"),
  flink("resources: {requests: {memory: 16Gi}, limits: {memory: 2Gi}}"),
  cdc("pipeline:\n  schema.change.behavior: try_evolve\n  vendor.option: 1"),
  cdc("schedule: daily\npipeline:\n  paralelism: 2"),
])("%j is left alone", (text) => {
  expect(found(text)).toEqual([]);
});

test("a config.yaml fails on undecodable bytes, and not on a replacement character", () => {
  const withComment = (text: string) =>
    found(`parallelism.default: 2\n# ${text}`, "conf/config.yaml");
  expect(withComment("\uFFFF")).toEqual([expect.stringContaining("UTF-8")]);
  expect(withComment("\uFFFD")).toEqual([]);
});
