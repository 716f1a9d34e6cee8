// A file in which the CLI finds something starts the extension, and other projects do not.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { showsEngine } from "../server/src/documents/kinds";
import { findings } from "../server/src/features/findings";
import { loadFolder } from "../server/src/host/files";
import { Workspace } from "../server/src/project/workspace";
import { RULES } from "../server/src/rules";
import { toolkit } from "./support/tester";

type File = readonly [path: string, text: string];

const starts = ([path, text]: File) => showsEngine(path, () => text);

function drawsFindingAlone([path, text]: File) {
  const workspace = new Workspace(toolkit);
  workspace.setFile(path, text);
  return findings(workspace).length > 0;
}

const inProject = (files: readonly File[]) =>
  files.map(([name, text]): File => [`/project/${name}`, text]);

function filesIn(folder: string) {
  const files: File[] = [];
  loadFolder({ setFile: (path, text) => void files.push([path, text]) }, folder);
  return files;
}

const EXAMPLES = inProject(
  RULES.flatMap(({ docs }) => docs.example ?? []).map(({ file, bad }) => [file, bad]),
);

test.each([
  ["the rules' examples", () => EXAMPLES],
  [
    "the fixtures",
    () => ["examples", "test/fuzz/fixtures", "test/oracle/fixtures"].flatMap(filesIn),
  ],
])("each of %s that draws a finding on its own starts the extension", (_, load) => {
  const files = load().flatMap(([path, text]): File[] => [
    [path, text],
    [path, `\uFEFF${text.replace(/\r?\n/g, "\r\n")}`],
  ]);
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((file) => !starts(file) && drawsFindingAlone(file))).toEqual([]);
});

test("each of Flink's keys starts it from conf/config.yaml, nested or not", () => {
  const keys = Object.keys(JSON.parse(readFileSync("data/config/flink.json", "utf8")).keys);
  const nested = (key: string) => key.replace(".", ":\n  ");
  const texts = keys.flatMap((key) => [`${key}: 1\n`, `${nested(key)}: 1\n`]);
  expect(texts.filter((text) => !starts(["/project/conf/config.yaml", text]))).toEqual([]);
});

test.each(
  inProject([
    ["conf/config.yaml", "rest:\n  port: eighty\n"],
    ["values.yaml", "flinkConfiguration:\n  execution:\n    checkpointng:\n      interval: 10s\n"],
    [
      "pod.yaml",
      "args:\n  - --conf\n  - spark.kubernetes.executor.request.core=500m\ncommand: [spark-submit]\n",
    ],
    ["a.sql", "CREATE TABLE a USING csv OPTIONS (headers true);\n"],
    ["a.sql", "create table a (id int) with ('conector' = 'kafka', 'topic' = 'a');\n"],
    ["a.sql", "set 'pipeline.max-paralelism' = '4';\n"],
    ["a.sql", "SET spark.sql.shufle.partitions=8;\n"],
    ["submit", "#!/bin/bash\nspark3-submit --conf spark.executor.coers=4 a.jar\n"],
    ["run.sh", "$SPARK_SUBMIT --executor-memory 4gg a.jar\n"],
    ["run.sh", "$FLINK run -Dpipeline.max-paralelism=4 a.jar\n"],
    ["run.sh", "./launch --conf spark.executor.coers=4\n"],
    ["job.json", '{"conf": {"spark.serializer": "a", "spark.kryo.unsafe": "ja"}}'],
    ["main.tf", 'resource "a" "b" {\n  p = { "parallelism.default" = "many" }\n}\n'],
    ["Dockerfile", "FROM flink:1.15.4\n"],
    ["requirements.txt", "apache-flink==1.16.3\n"],
    ["pyproject.toml", '[project]\ndependencies = ["pyspark==2.4.8"]\n'],
    ["build.gradle", "ext {\n  flinkVersion = '1.14.3'\n}\n"],
    ["core-site.xml", "<configuratio"],
    [
      "dag.py",
      'from airflow.providers.apache.spark.operators.spark_submit import SparkSubmitOperator\nSparkSubmitOperator(executor_memory="4gg")\n',
    ],
    [
      "Ddl.java",
      `class Ddl { String a = "CREATE TABLE a (id INT) WITH ('connector' = 'datagen', 'rows-per-secnd' = '1')"; }`,
    ],
    ["A.java", "// kryolens-ignore config/sintax\nclass A {}\n"],
  ]),
)("%s with %j draws a finding, and starts it", (...file) => {
  expect([drawsFindingAlone(file), starts(file)]).toEqual([true, true]);
});

test.each(
  inProject([
    ["conf/config.yaml", "defaults:\n  - db: mysql\nenv:\n  seed: 1\n"],
    ["config.yaml", "rest:\n  port: 80\n"],
    ["rules.yaml", "state:\n  name: open\ntable:\n  rows: 3\nsink:\n  type: file\n"],
    ["NOTES", "Try spark-submit one day.\n"],
    ["configure", "#!/bin/sh\ncp --reflink config.yaml /etc\n"],
    ["a.sql", "CREATE TABLE a (id int) WITH (fillfactor = 70);\nSET search_path = shop;\n"],
    ["package.json", '{"main": "spark.min.js", "homepage": "https://spark.example.com"}'],
    ["requirements.txt", "sparklines==0.4\n"],
    ["Store.java", "class Store { Object backend() { return state.backend; } }"],
  ]),
)("%s with %j does not start it", (...file) => {
  expect(starts(file)).toBe(false);
});
