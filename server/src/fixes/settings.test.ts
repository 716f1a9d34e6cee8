import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { RULES } from "../rules";
import { applyEdits } from "../features/edits";
import { findings } from "../features/findings";

const CONFIG_RULES = RULES.filter(({ id }) => id.startsWith("config/"));
const SPARK = "//- conf/spark-defaults.conf\n";
const FLINK = "//- conf/config.yaml\nparallelism.default: 2\n";
const PYTHON = "//- job.py\nfrom pyspark import SparkConf\nfrom pyspark.sql import SparkSession\n";
const scala = (body, members = "") =>
  `//- Job.scala\nimport org.apache.spark._\nimport org.apache.spark.sql.SparkSession\nobject Job {\n${members}\ndef main(args: Array[String]): Unit = {\n${body}\n}\n}\n`;
const java = (body) =>
  `//- Job.java\nimport org.apache.spark.*;\nimport org.apache.spark.sql.SparkSession;\nclass Job { void run(int n) {\n${body}\n} }\n`;

function open(fixture) {
  const workspace = workspaceOf(fixture, { flink: "1.20", spark: "3.5" });
  const found = findings(workspace, CONFIG_RULES);
  return { workspace, found, fixes: found.flatMap((finding) => finding.fixes()) };
}

test.each([
  ["a heap size", `${FLINK}taskmanager.heap.size: 4096m\njobmanager.heap.size: 2048m\n`],
  ["a key that two options read", `${FLINK}state.backend.local-recovery: true\nweb.port: 8081\n`],
  ["a value that Spark converts", `${SPARK}spark.yarn.applicationMaster.waitTries 10\n`],
  [
    "two old names of one key",
    `${FLINK}state.checkpoints.dir: s3://a\nstate.backend.fs.checkpointdir: s3://b\n`,
  ],
  [
    "a misspelling of a key that is set",
    `${SPARK}spark.executor.memroy 2g\nspark.executor.memory 4g\n`,
  ],
  [
    "two misspellings of one key",
    `${FLINK}pipeline.object_reuse: true\npipeline.objectReuse: true\n`,
  ],
  [
    "a dropped line whose key is set",
    "//- flink-conf.yaml\nparallelism.default: 2\nparallelism.default:4\n",
  ],
  [
    "a key that code reads",
    `${SPARK}spark.yarn.executor.memoryOverhead 1024\n${PYTHON}c.get("spark.yarn.executor.memoryOverhead")\n`,
  ],
  [
    "a key that a query reads",
    "//- a.sql\nSET spark.sql.execution.arrow.enabled=true;\nSELECT ${spark.sql.execution.arrow.enabled};\n",
  ],
  ["a city that is no time zone", `${SPARK}spark.sql.session.timeZone Asia/Delhi\n`],
  [
    "a value with an alias",
    `${FLINK}taskmanager.memory.process.size: &size 4Gi\npipeline.name: *size\n`,
  ],
  [
    "a constant with another use",
    scala('new SparkConf().set("spark.speculation", On)\nprintln(On)', 'val On = "yes"'),
  ],
  [
    "a constant in a pattern",
    scala(
      'new SparkConf().set("spark.speculation", On)\nargs(0) match { case On => }',
      'val On = "yes"',
    ),
  ],
  [
    "a variable with another use",
    java('String on = "yes";\nnew SparkConf().set("spark.speculation", on).set("a", on);'),
  ],
  [
    "a dictionary that is imported",
    `${PYTHON}ALL = {"spark.speculation": "yes"}\nSparkConf().setAll(ALL.items())\n//- b.py\nfrom job import ALL\n`,
  ],
  [
    "a value that does something",
    java('new SparkConf().set("spark.task.cpus", next()).set("spark.task.cpus", "2").getAll();'),
  ],
  [
    "a command in a value",
    '//- a.sh\nspark-submit --conf spark.task.cpus="$(count)" --conf spark.task.cpus=2 job.jar\n',
  ],
  [
    "one of two items of a tuple",
    `${PYTHON}SparkConf().setAll((("spark.task.cpus", "1"), ("spark.task.cpus", "2")))\n`,
  ],
])("%s is reported, and has no fix", (_, fixture) => {
  const { found, fixes } = open(fixture);
  expect(found).not.toEqual([]);
  expect(fixes.map(({ title }) => title)).toEqual([]);
});

test.each([
  ["spark.executor.memory 4Gi", true],
  ["spark.executor.memory 1.5g", true],
  ["spark.driver.memory 2gb", true],
  ["spark.sql.shuffle.partitions 1,000", true],
  ["spark.sql.shuffle.partitions 200.0", true],
  ["spark.speculation on", true],
  ["spark.serializer KryoSerializer", true],
  ["spark.master local(4)", true],
  ["spark.sql.session.timeZone America/New York", true],
  ["spark.sql.session.timeZone Europe/Pairs", false],
  ["spark.sql.session.timeZone Etc/GMT5", false],
  ["spark.sql.shuffle.partitions 2.000", false],
  ["spark.executor.memory 1.500g", false],
  ["spark.executor.memory 4096", false],
  ["spark.network.timeout 90.5s", false],
  ["spark.kryoserializer.buffer.max 2g", false],
  ["spark.memory.fraction 60", false],
  ["spark.io.compression.codec snapy", false],
  ["spark.yarn.executor.memoryOverhead 1024", false],
])("the fix of %s is safe: %s", (line, safe) => {
  const { fixes } = open(`${SPARK}${line}\n`);
  expect(fixes[0]).toMatchObject({ safe });
});

const OPTIONS = '"spark.executor.extraJavaOptions"';

test.each([
  [
    "its own earlier value",
    scala(
      `val c = new SparkConf()\nc.set(${OPTIONS}, "a")\nc.set(${OPTIONS}, c.get(${OPTIONS}) + "b")\nnew SparkContext(c)`,
    ),
  ],
  [
    "a local function",
    scala(
      `val c = new SparkConf()\ndef old = c.get(${OPTIONS})\nc.set(${OPTIONS}, "a")\nc.set(${OPTIONS}, old)\nnew SparkContext(c)`,
    ),
  ],
  [
    "a read between",
    java(
      `SparkConf c = new SparkConf();\nc.set(${OPTIONS}, "a");\nc.set("x", c.get(${OPTIONS}));\nc.set(${OPTIONS}, "b");`,
    ),
  ],
  [
    "Python's own earlier value",
    `${PYTHON}c = SparkConf()\nc.set(${OPTIONS}, "a")\nc.set(${OPTIONS}, f"{c.get('k')} b")\n`,
  ],
  [
    "a value after -D KEY",
    "//- a.sh\nflink run -D parallelism.default 4 -D pipeline.object-reuse -d job.jar\n",
  ],
  [
    "a described property",
    "//- yarn-site.xml\n<configuration><property><description>a</description><name>b</name></property></configuration>\n",
  ],
])("%s draws nothing", (_, fixture) => {
  expect(open(fixture).found).toEqual([]);
});

test("an override is renamed before the setting that it overrides", () => {
  const { fixes } = open(
    `${FLINK}state.checkpoints.dir: s3://a\n//- run.sh\nflink run -Dstate.checkpoints.dir=s3://b job.jar\n`,
  );
  expect(fixes.flatMap((fix) => fix.edits().map(({ file }) => file))).toEqual(["/project/run.sh"]);
});

test("a list item at the wrong indentation is named as such", () => {
  const { found } = open(
    "//- a.yaml\nkind: SparkApplication\nspec:\n  mounts:\n    - name: a\n      path: b\n  - name: c\n    path: d\n",
  );
  expect(found.map(({ message }) => message)).toEqual([
    expect.stringContaining("indented less than the item before it"),
  ]);
});

test("options after -D KEY VALUE are read too", () => {
  const { found } = open(
    "//- a.sh\nflink run -D pipeline.name shop -D parallelism.default four job.jar\n",
  );
  expect(found.map(({ message }) => message)).toEqual([
    expect.stringContaining('"four" is not valid for parallelism.default'),
  ]);
});

test.each([
  [`${FLINK}table.exec.mini-batch.latency: 2s\n`, ["table.exec.mini-batch.allow-latency"]],
  [
    `${FLINK}state.backend.rocksdb.incremental: true\nstate.checkpoints.interval: 10s\n`,
    /^(?:state|execution)\./,
  ],
  [`${SPARK}spark.kryo.buffer.max 1g\nspark.kryo.registration.enabled true\n`, /^spark\.kryo/],
  [`${SPARK}spark.executorenv.TZ UTC\n`, ["spark.executorEnv.TZ"]],
])("%j draws real keys only", (fixture, expected) => {
  const { found, fixes } = open(fixture);
  const keys = fixes.flatMap(({ title }) => /^Change to (\S+)/.exec(title)?.[1] ?? []);
  expect(found).not.toEqual([]);
  if (Array.isArray(expected)) expect(keys).toEqual(expected);
  else expect(keys.filter((key) => !expected.test(key))).toEqual([]);
});

const LATE = '.set("spark.executor.memory", "4g")';
const BUILD = "SparkSession.builder().getOrCreate()";

test.each([
  [java(`SparkSession s = ${BUILD};\ns.conf()${LATE};`), true],
  [java(`SparkSession s = ${BUILD};\nif (n > 0) { s.conf()${LATE}; }`), false],
  [java(`SparkSession s = ${BUILD};\nif (n > 0) return;\ns.conf()${LATE};`), false],
  [java(`SparkSession s = ${BUILD};\nswitch (n) { case 1: s.conf()${LATE}; }`), false],
  [java(`if (n > 0) { SparkSession s = ${BUILD};\ns.conf()${LATE}; }`), true],
  [scala(`val s = ${BUILD}\ns.conf${LATE}`), true],
  [scala(`val s = ${BUILD}\nfor (a <- args) s.conf${LATE}`), false],
  [scala(`val s = ${BUILD}\ns.conf${LATE}\ns.conf${LATE}`), false],
  [scala(`val s = ${BUILD}`, `def other(s: SparkSession): Unit = { s.conf${LATE} }`), false],
  [
    `${PYTHON}def a():\n  spark = SparkSession.builder.appName("a").getOrCreate()\ndef b(spark):\n  spark.conf${LATE}\n`,
    false,
  ],
  [
    `${PYTHON}def a(n):\n  spark = SparkSession.builder.appName("a").getOrCreate()\n  if n: return\n  spark.conf${LATE}\n`,
    false,
  ],
])("a late setting moves only where it runs with the builder: %j", (fixture, moves) => {
  const { found, fixes } = open(fixture);
  expect(found).not.toEqual([]);
  expect(fixes.some(({ title }) => title.startsWith("Set it before"))).toBe(moves);
});

test.each([
  [
    `${FLINK}state:  # a\n  # b\n  checkpoints:\n    # c\n    dir: s3://x # d\n`,
    "parallelism.default: 2\n# a\n# b\n# c\nexecution.checkpointing.dir: s3://x # d\n",
  ],
  [
    scala('new SparkConf().set("spark.executor.memory", Heap)', 'val Heap = "4Gi"'),
    'val Heap = "4g"',
  ],
  [
    `${PYTHON}b = SparkSession.builder\nb.appName("a").config("spark.sql.scripting.enabled", "true")\n`,
    'b.appName("a")\n',
  ],
])("%j is fixed", (fixture, expected) => {
  const { workspace, fixes } = open(fixture);
  applyEdits(workspace, fixes[0].edits());
  expect(workspace.files()[0].text).toContain(expected);
});
