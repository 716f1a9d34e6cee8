import { describe, expect, test } from "vitest";
import { check, fileOf, toolkit } from "../../../../../test/support/tester";
import { editedText } from "../../../features/edits";
import { skippedIn } from "../../../features/skipped";
import { changeValue, removeSetting, renameSetting } from "../../../fixes/settings";
import { Workspace } from "../../../project/workspace";
import { completionContextAt, readingOf } from "../../groups";
import { type Change, type Setting, textOf } from "../../setting";

function open(path: string, text: string) {
  const workspace = new Workspace(toolkit);
  workspace.setFile(`/p/${path}`, text);
  return fileOf(workspace, `/p/${path}`);
}

function settingsIn(path: string, text: string): Setting[] {
  return readingOf(open(path, text)).groups.flatMap(({ settings }) => settings);
}

function shown(path: string, text: string): string[] {
  return settingsIn(path, text).map(
    (setting) => `${setting.group.schema} ${setting.key}=${textOf(setting) ?? "?"}`,
  );
}

const CORES = "spark spark.executor.cores=2";
const SLOTS = "flink taskmanager.numberOfTaskSlots=2";

/** Each sample has a file's name, its text, and the settings in it. */
const SAMPLES: Record<string, [string, string, ...string[]]> = {
  "a map under any name": ["values.yaml", "job:\n  conf:\n    spark.executor.cores: 2\n", CORES],
  "Flink's keys among others": [
    "values.yaml",
    'conf:\n  taskmanager.numberOfTaskSlots: "2"\n  rest.port: 80\n  state.backend.type: null\n',
    SLOTS,
    "flink rest.port=80",
  ],
  "nested keys": [
    "values.yaml",
    "flinkConfiguration:\n  taskmanager:\n    numberOfTaskSlots: 2\n",
    SLOTS,
  ],
  "values that are not known": [
    "values.yaml",
    "c:\n  spark.executor.cores: {{ .Values.n }}\n  spark.driver.port: override_me\n  spark.speculation: yes\n  spark.driver.cores: !Ref N\n",
    "spark spark.executor.cores=?",
    "spark spark.driver.port=?",
    "spark spark.speculation=?",
    "spark spark.driver.cores=?",
  ],
  "a map above a syntax error": [
    "a.yaml",
    "conf:\n  spark.executor.cores: 2\nmounts:\n    - a\n  - b\n",
    CORES,
  ],
  "a map that an alias repeats": ["a.yaml", "a: &c\n  spark.executor.cores: 2\nb: *c\n", CORES],
  "a JSON patch": [
    "kustomization.yaml",
    "patches:\n  - patch: |-\n      - op: add\n        path: /spec/sparkConf/spark.executor.cores\n        value: 2\n      - op: remove\n        path: /spec/sparkConf/spark.driver.cores\n",
    CORES,
  ],
  "a manifest in a workflow": [
    "flow.yaml",
    "resource:\n  manifest: |\n    kind: SparkApplication\n    spec:\n      sparkConf:\n        spark.executor.cores: '2'\n",
    CORES,
  ],
  "a ConfigMap": [
    "map.yaml",
    "kind: ConfigMap\ndata:\n  spark-defaults.conf: |\n    spark.executor.cores 2\n  other: x\n",
    CORES,
  ],
  "lines of properties in a string": [
    "map.tf",
    "data = {\n  conf = \"# Cores.\\nspark.executor.cores = 2\\nspark.app.name 'a'\\n\"\n}\n",
    CORES,
    "spark spark.app.name=?",
  ],
  "a container's words": [
    "pod.yaml",
    "command: [spark-submit]\nargs:\n  - --conf\n  - spark.executor.cores=2\n  - a.py\n",
    CORES,
  ],
  "a container's script": [
    "pod.yaml",
    "command: [sh, -c]\nargs:\n  - |\n    cd /x\n    spark-submit \\\n      --conf spark.executor.cores=2 a.py\n",
    CORES,
  ],
  "the command of Flink's image": [
    "pod.yaml",
    "args: [standalone-job, -Dtaskmanager.numberOfTaskSlots=2]\n",
    SLOTS,
  ],
  "a folded Compose command": [
    "compose.yaml",
    "services:\n  job:\n    command: >\n      flink run\n      -Dtaskmanager.numberOfTaskSlots=2 a.jar\n",
    SLOTS,
  ],
  "SQL in an argument": [
    "job.yaml",
    "args: [\"\n  SET 'taskmanager.numberOfTaskSlots' = '2';\n  CREATE TABLE t (a INT)\n  WITH ('connector' = 'datagen');\"]\n",
    "flink-table:connector=datagen connector=datagen",
    SLOTS,
  ],
  "EMR's classifications": [
    "emr.json",
    '[{"Classification": "spark-defaults",\n "Properties": {"spark.executor.cores": "2"}},\n {"Classification": "core-site", "Properties": {"io.file.buffer.size": 1}}]\n',
    CORES,
    "hadoop io.file.buffer.size=1",
  ],
  "EMR's submit parameters": [
    "run.json",
    '{"sparkSubmit": {\n"sparkSubmitParameters": "--conf spark.executor.cores=2"}}\n',
    CORES,
  ],
  "Databricks, which takes Hadoop's keys bare": [
    "job.json",
    '{"spark_conf": {\n"spark.executor.cores": 2, "fs.azure.account.key": "k"}}\n',
    CORES,
  ],
  "Glue's arguments": [
    "glue.tf",
    'resource "aws_glue_job" "a" {\n  default_arguments = {\n    "--conf" = "spark.executor.cores=2 --conf spark.driver.cores=${var.n}"\n  }\n}\n',
    CORES,
    "spark spark.driver.cores=?",
  ],
  "Dataproc's properties": [
    "main.tf",
    'software_config {\n  n = [for x in var.y : "${x["a"]}" if x != 1]\n  override_properties = merge(local.a, {\n    "spark:spark.executor.cores" = 2 # Two.\n    "yarn:yarn.x" = "1"\n  })\n}\n',
    CORES,
  ],
  "JSON in a here-document": [
    "emr.tf",
    'configurations_json = <<EOF\n[{"Classification": "spark-defaults", "Properties": {\n"spark.executor.cores": "2", "spark.driver.cores": ${var.n}}}]\nEOF\n',
    CORES,
    "spark spark.driver.cores=?",
  ],
};

describe.each(Object.entries(SAMPLES))("%s", (_, [path, text, ...expected]) => {
  const withoutVariant = (all: string[]) => all.map((each) => each.replace(/:\S+/, ""));

  test("is read, however the file is saved", () => {
    for (const saved of [text, `\uFEFF${text}`, text.replaceAll("\n", "\r\n"), `\n\n${text}`])
      expect(withoutVariant(shown(path, saved))).toEqual(withoutVariant(expected));
  });

  test("has each key at its place", () => {
    for (const { key, keySpan } of settingsIn(path, text))
      expect(key.endsWith(text.slice(keySpan.start, keySpan.end) || "?")).toBe(true);
  });

  test("can be half typed", () => {
    for (let end = 0; end < text.length; end += 5) {
      const file = open(path, text.slice(0, end));
      expect(() => [readingOf(file), completionContextAt(file, end)]).not.toThrow();
    }
  });
});

test.each([
  ["values.yaml", "taskmanager:\n  memory: 2Gi\nnote: see taskmanager.memory.process.size\n"],
  ["pod.yaml", "labels:\n  spark.executor.cores: two\n"],
  ["a.yaml", "versions:\n  spark.version: 3.5.1\n"],
  ["a.yaml", "description: spark-submit --conf spark.executor.cores=2 a.py\n"],
  ["logstash.yml", "pipeline.workers: 2\npipeline.name: a\n# spark.executor.cores\n"],
  ["src/main/resources/application.yml", "spark.executor.cores: 2\n"],
  ["a.json", '{"spark.executor.cores": "2"'],
  ["a.json", `${"[".repeat(9000)}{"spark.executor.cores": 2}${"]".repeat(9000)}`],
  ["a.tf", `a = ${"[".repeat(9000)}{"spark.executor.cores" = 2}${"]".repeat(9000)}`],
  ["a.tf", '# a = { "spark.executor.cores" = 2 }\n'],
])("%s holds no settings (%#)", (path, text) => {
  expect(readingOf(open(path, text))).toMatchObject({ groups: [], problems: [] });
});

test("a null in a patch sets nothing", () => {
  const patch = "kind: FlinkDeployment\nspec:\n  flinkConfiguration:\n    state.backend: null\n";
  expect(shown("patch.yaml", patch)).toEqual([]);
});

test("a file that does not parse is listed as skipped, unless it is a template", () => {
  const reasons = (path: string, text: string) =>
    skippedIn(open(path, text)).map(({ reason }) => reason);
  expect(reasons("a.json", '{"spark.executor.cores": 2')).toEqual([
    "a syntax error hides the settings",
  ]);
  expect(reasons("a.json", '{"spark.executor.cores": 2}')).toEqual([]);
  expect(reasons("a.yaml", "{{ if .a }}\nspark.executor.cores: [\n{{ end }}\n")).toEqual([]);
});

test("a typo in a parent of a chart's nested keys is marked on that parent", () => {
  check(`
//- values.yaml
flinkConfiguration:
  execution:
    checkpointng:
#   ^^^^^^^^^^^^ warning: checkpointing
      interval: 10s
      timeout: 1min
`);
});

describe("edits", () => {
  const edited = (path: string, text: string, change: (last: Setting) => Change) => {
    const last = settingsIn(path, text).at(-1);
    const edits = last && change(last);
    return edits && editedText(text, edits);
  };

  test("obey the quotes of each format around them", () => {
    const text = String.raw`a = "{\"spark.app.name\": \"x\", \"spark.master\": \"y\"}"`;
    expect(edited("a.tf", text, (last) => changeValue(last, 'b"c'))).toBe(
      String.raw`a = "{\"spark.app.name\": \"x\", \"spark.master\": \"b\\\"c\"}"`,
    );
    expect(edited("a.json", '{"spark.driver.memory": 4}', (last) => changeValue(last, "4g"))).toBe(
      '{"spark.driver.memory": "4g"}',
    );
  });

  test("keep Dataproc's prefix", () => {
    const rename = (last: Setting) => renameSetting(last, "spark.driver.cores");
    expect(edited("a.json", '{"spark:spark.driver.core": "1"}', rename)).toBe(
      '{"spark:spark.driver.cores": "1"}',
    );
  });

  test.each([
    ["a.json", '{"spark.master": "a", "spark.app.name": "b"}', '{"spark.master": "a"}'],
    ["a.yaml", "spark.master: a\nspark.app.name: b\n", "spark.master: a\n"],
    ["a.yaml", "spark.master: a\nspark.app.name: b # Why.\n", undefined],
    ["a.yaml", "a: &a\n  spark.master: a\n  spark.app.name: b\n", undefined],
    ["a.tf", 'a = {\n  "spark.master" = "a"\n}\n', "a = {\n}\n"],
  ])("remove a setting of %s where that is harmless (%#)", (path, text, expected) => {
    expect(edited(path, text, removeSetting)).toBe(expected);
  });
});

test.each([
  ["a.yaml", "conf:\n  spark.executor.cores: 2\n  spark.dri‸\n", "spark", undefined],
  ["a.yaml", "app:\n  flinkConfiguration:\n    exec‸\n", "flink", undefined],
  ["a.yaml", "conf:\n  spark.speculation: t‸\n", "spark", "spark.speculation"],
  ["a.yaml", "args:\n  - --conf\n  - spark.dri‸\n", "spark", undefined],
  ["a.json", '{"spark_conf": {\n  "spark.dri‸"\n}}', "spark", undefined],
  [
    "a.tf",
    'a = {\n  "spark.master" = "a"\n  "spark.speculation" = "‸\n}',
    "spark",
    "spark.speculation",
  ],
  ["a.yaml", "spark:\n  replicas: 1\n  ima‸\n", undefined, undefined],
])("completes in %s (%#)", (path, marked, schema, key) => {
  const context = completionContextAt(open(path, marked.replace("‸", "")), marked.indexOf("‸"));
  expect([context?.schema, context?.key]).toEqual([schema, key]);
});
