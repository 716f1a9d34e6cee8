import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { completionsAt } from "./completion";

const APP = "kind: SparkApplication\nspec:\n  sparkConf:\n    ";
const FLINK = "kind: FlinkDeployment\nspec:\n  flinkConfiguration:\n    ";
const VALUES = "job:\n  conf:\n    spark.executor.cores: '2'\n    ";

test.each([
  ["a.yaml", `${APP}spark.speculation: ‸`, "true", '"true"'],
  ["a.yaml", `${APP}spark.speculation: t‸`, "true", '"true"'],
  ["a.yaml", `${APP}spark.speculation: "‸"`, "true", "true"],
  ["a.yaml", `${APP}spark.speculation: 't‸'`, "true", "true"],
  ["a.yaml", `${APP}spark.sql.shuffle.partitions: ‸`, "200", '"200"'],
  ["a.yaml", `${APP}spark.scheduler.mode: ‸`, "FAIR", "FAIR"],
  ["a.yaml", `${FLINK}pipeline.object-reuse: ‸`, "false", '"false"'],
  ["values.yaml", `${VALUES}spark.speculation: ‸`, "true", '"true"'],
  ["values.yaml", `${VALUES}spark.speculation: t‸`, "true", '"true"'],
  ["flink-conf.yaml", "pipeline.object-reuse: ‸", "true", "true"],
  [
    "conf/config.yaml",
    "taskmanager.numberOfTaskSlots: 1\npipeline.object-reuse: ‸",
    "true",
    "true",
  ],
  ["a.yaml", "FLINK_PROPERTIES: |\n  pipeline.object-reuse: ‸", "true", "true"],
])("in %s, %j completes %s as %s", (name, marked, label, text) => {
  const workspace = workspaceOf("");
  workspace.setFile(`/project/${name}`, `${marked.replace("‸", "")}\n`);
  const { items } = completionsAt(fileOf(workspace, name), marked.indexOf("‸"));
  expect(items.find((item) => item.label === label).text).toBe(text);
});
