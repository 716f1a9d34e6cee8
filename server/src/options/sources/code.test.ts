import { expect, test } from "vitest";
import { check, fileOf, workspaceOf } from "../../../../test/support/tester";
import { applyEdits } from "../../features/edits";
import { readingOf, completionContextAt } from "../groups";
import { confObjectOf } from "./code/groups";
import { addSetting, removeSetting } from "../../fixes/settings";

const SPARK = "import org.apache.spark._\nimport org.apache.spark.sql.SparkSession\n";
const FLINK = "import org.apache.flink.configuration.*;\n";

function fileWith(path, text, more = {}) {
  const workspace = workspaceOf("", { flink: "1.20", spark: "3.5" });
  for (const [name, content] of Object.entries({ [path]: text, ...more }))
    workspace.setFile(`/project/${name}`, content as string);
  return fileOf(workspace, path);
}

const scala = (body) =>
  fileWith(
    "Job.scala",
    `${SPARK}object Job {\n  def main(args: Array[String]): Unit = {\n${body}\n  }\n}\n`,
  );
const summary = (file) =>
  readingOf(file).groups.map(({ timing, open, settings }) =>
    [
      timing + (open ? " open" : ""),
      ...settings.map(({ key, value, conditional }) => `${key}=${value}${conditional ? "?" : ""}`),
    ].join(" "),
  );

test.each([
  [
    'val K = "spark.a"; new SparkContext(new SparkConf().set(K + ".b", s"${K}x"))',
    ["start spark.a.b=spark.ax"],
  ],
  [
    'val c = new SparkConf; if (args.isEmpty) c.set("a", "1") else c.set("a", args(0)); new SparkContext(c)',
    ["start a=1? a=undefined?"],
  ],
  ['new SparkContext(new SparkConf().setAll(Seq("a" -> "1", ("b", "2"))))', ["start a=1 b=2"]],
  ['val c = new SparkConf().set("a", "1"); Other.tune(c)', ["start open a=1"]],
  ['val c = new SparkConf().set(args(0), "1"); new SparkContext(c)', ["start open"]],
  [
    'val s = SparkSession.builder.config("a", 5L).getOrCreate\ns.conf.set("b", -1)',
    ["start a=5", "session b=-1"],
  ],
  ['val sc = new SparkContext()\nsc.getConf.set("a", "1")\nsc.stop()', ["copy a=1"]],
  [
    'SparkSession.builder().getOrCreate()\nSparkSession.builder().config("a", true).getOrCreate()',
    ["start", "second-builder a=true"],
  ],
  [
    'SparkSession.builder().getOrCreate().stop()\nSparkSession.builder().config("a", 1).getOrCreate()',
    ["start", "start a=1"],
  ],
  ['val store = new Redis; store.set("spark.executor.memory", "much")', []],
])("Scala: %s", (body, groups) => {
  expect(summary(scala(body))).toEqual(groups);
});

test("Java resolves constants of other files, and typed options", () => {
  const body =
    'Configuration c = new Configuration(); c.setString(Keys.REUSE, "true"); c.set(PipelineOptions.GENERIC_TYPES, false);';
  const keys = 'class Keys { static final String REUSE = "pipeline." + "object-reuse"; }';
  const file = fileWith("Job.java", `${FLINK}class Job { void run() { ${body} } }`, {
    "Keys.java": keys,
  });
  expect(summary(file)).toEqual(["start pipeline.object-reuse=true pipeline.generic-types=false"]);
});

test("changes keep the layout of chains and of statements", () => {
  const changed = (file, change) => {
    applyEdits(file.workspace, change(readingOf(file).groups[0]));
    return file.text;
  };
  const chain = 'val c = new SparkConf()\n  .set("a", "1")\n  .set("b", "2")';
  expect(changed(scala(chain), (group) => addSetting(group, "c", "3"))).toContain(
    `${chain}\n  .set("c", "3")\n`,
  );
  expect(changed(scala(chain), (group) => removeSetting(group.settings[0]))).toContain(
    'new SparkConf()\n  .set("b", "2")',
  );
  const java = () =>
    fileWith(
      "Job.java",
      `${FLINK.trim()}class Job { void run(Configuration c) {\r\n\tc.setString("a", "1");\r\n} }`,
    );
  expect(changed(java(), (group) => addSetting(group, "b", '"'))).toContain(
    '"1");\r\n\tc.setString("b", "\\"");\r\n} }',
  );
  expect(changed(java(), (group) => removeSetting(group.settings[0]))).toContain("c) {\r\n} }");
});

test("a key or a value can be completed before its string is closed", () => {
  const completionContext = (body) => {
    const file = scala(body);
    const found = completionContextAt(file, file.text.indexOf(body) + body.length);
    return found && [found.schema, found.key, file.text.slice(found.span.start, found.span.end)];
  };
  expect(completionContext('new SparkConf().set("spark.exe')).toEqual([
    "spark",
    undefined,
    "spark.exe",
  ]);
  expect(completionContext('SparkSession.builder.config("spark.speculation", "t')).toEqual([
    "spark",
    "spark.speculation",
    "t",
  ]);
  expect(completionContext('println("spark.exe')).toBeUndefined();
});

test("a misspelled constant is mended where it is declared", () => {
  const fixed = check(
    `
    //- Job.scala
    import org.apache.spark.SparkConf
    object Job {
      val Limit = "spark.driver.maxResultsSize"
      val conf = new SparkConf().set(Limit, "2g")
      //                             ^^^^^ warning: spark.driver.maxResultSize
    }
  `,
    { spark: "3.5" },
  ).fix("");
  expect(fixed["Job.scala"]).toContain('val Limit = "spark.driver.maxResultSize"');
});

const python = (body) =>
  fileWith("job.py", `from pyspark import *\nfrom pyspark.sql import SparkSession\n${body}\n`);
const java = (body) =>
  fileWith(
    "Job.java",
    `${FLINK}import java.util.*;\nimport org.apache.flink.table.api.*;\nclass Job { void run(TableEnvironment t) { ${body} } }`,
  );
const LOOP = "b = SparkSession.builder\nfor k, v in M.items():\n";

test.each([
  ['SparkSession.\\\n  builder.\\\n  config("a", 1).\\\n  getOrCreate()', ["start a=1"]],
  ['c = SparkConf()\nSparkContext(conf=c)\nc.set("a", "1")', ["start", "spent a=1"]],
  ['sc._jsc.hadoopConfiguration().set("a", "1")', ["start open a=1"]],
  ['spark.conf.set(value=1, key="a")\nif x:\n  spark.conf.set("b", 2)', ["session a=1 b=2?"]],
  [`M = {"a": 1}\n${LOOP}  b = b.config(k, v)\nb.getOrCreate()`, ["start a=1?"]],
  [`M = {"a": 1}\n${LOOP}  if k.startswith("s"):\n    b.config(k, v)`, ["start open"]],
  [`M = {"a": 1}\n${LOOP}  b.config(k, v + "g")`, ["start a=undefined?"]],
  ['M = {"a": ""}\nM["a"] = 2\nSparkConf().setAll(M.items())', ["start a=2"]],
  ['M = {"a": 1}\nM.update(x)\nSparkConf().setAll(M.items())', ["start open a=1?"]],
  ['M = {"a": 1}\ndel M["a"]\nSparkConf().setAll(M.items())', ["start open"]],
  [
    'with SparkSession.builder.getOrCreate(): pass\nSparkSession.builder.config("a", 1).getOrCreate()',
    ["start", "start a=1"],
  ],
  [
    'def reset(s): s.stop()\nreset(SparkSession.builder.getOrCreate())\nSparkSession.builder.config("a", 1).getOrCreate()',
    ["start", "start a=1"],
  ],
])("Python: %j", (body, groups) => {
  expect(summary(python(body))).toEqual(groups);
});

test.each([
  [
    'Map<String, String> m = new HashMap<>(); m.put("a", "1"); Configuration.fromMap(m);',
    "start a=1",
  ],
  ['t.getConfig().getConfiguration().setString("a", "1");', "start open a=1"],
  [
    'var c = new Configuration(); Map.of("a", "1").forEach((k, v) -> c.setString(k, v));',
    "start a=1?",
  ],
  [
    'var c = new Configuration(); var m = Map.of("a", "1"); for (var e : m.entrySet()) c.setString(e.getKey(), e.getValue());',
    "start a=1?",
  ],
])("Java: %s", (body, group) => {
  expect(summary(java(body))).toEqual([group]);
});

test.each([
  "m.foreach { case (k, v) => b = b.config(k, v) }",
  "for ((k, v) <- m) b = b.config(k, v)",
])("Scala applies a map in a loop: %s", (loop) => {
  const body = `val m = Map("a" -> "1")\nvar b = SparkSession.builder\n${loop}\nb.getOrCreate()`;
  expect(summary(scala(body))).toEqual(["start a=1?"]);
});

test("a file whose only setter implies its key is read", () => {
  const code = 'class T { void tune(org.apache.spark.SparkConf c) { c.setMaster("x"); } }';
  expect(summary(fileWith("T.java", code))).toEqual(["start open spark.master=x"]);
});

test.each([
  ["", false],
  ["com.acme.Tuning.configure(conf)", true],
])("a parameter that meets %j may get settings from a library: %s", (use, opaque) => {
  const body = `conf.set("spark.app.name", "a")\n${use}`;
  const file = fileWith(
    "Job.scala",
    `${SPARK}object Job { def tune(conf: SparkConf) = {\n${body}\n} }`,
  );
  expect(confObjectOf(readingOf(file).groups[0])?.opaque).toBe(opaque);
});
