import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { readingOf, completionContextAt } from "../groups";
import type { Change } from "../setting";
import { addSetting, changeValue, removeSetting, renameSetting } from "../../fixes/settings";

const open = (name: string, text: string) => fileOf(workspaceOf(`//- ${name}\n${text}`), name);
const PY = "from pyspark import SparkConf\nfrom pyspark.sql import SparkSession\n";

test.each([
  [
    "a.sh",
    `M=4g\nexec "$H"/bin/spark-submit --driver-memory $M -c "a=b c" --conf=d=$X app.jar --conf e=f`,
    "start a=b c,d=undefined,spark.driver.memory=4g",
  ],
  ["a.sh", "flink run -d -Da=1 \\\r\n -D b='x y' job.jar -Dc=3", "start a=1,b=x y"],
  ["a.sh", "echo spark-submit --conf a=b\ncat <<E\nspark-submit --conf a=b\nE\n", ""],
  [
    "a.sql",
    "-- SET 'x.y' = '1';\nset 'pipeline.name' = 'a;''b';\nSET table.exec.x=2 s;",
    "start pipeline.name=a;'b,table.exec.x=2 s",
  ],
  ["a.sql", "SET spark.sql.a = 4; SET hive.b=1; UPDATE t SET t.a = 1;", "session spark.sql.a=4"],
  [
    "a.py",
    `${PY}K = "a"\nc = SparkConf().setAll([(K, True)])\ns = SparkSession.builder.config(conf=c).config(map={"b": 2 * 3}).getOrCreate()\ns.conf.set("c", f"{K}g")`,
    "start a=True|start b=6|session c=ag",
  ],
  [
    "a.py",
    `${PY}SparkSession.builder.getOrCreate()\nSparkSession.builder.config("a", 1).getOrCreate()\nspark.sparkContext.getConf().set("b", 2)\nstore.set("c", 3)`,
    "start |second-builder a=1|copy b=2",
  ],
  [
    "a.py",
    `from pyflink.common import Configuration\nc = Configuration()\nc.set_integer("a", 1)`,
    "start a=1",
  ],
])("%s: %j", (name, text, expected) => {
  const { groups } = readingOf(open(name, text));
  expect(
    groups
      .map(
        ({ timing, settings }) =>
          `${timing} ${settings.map(({ key, value }) => `${key}=${value}`).join()}`,
      )
      .join("|"),
  ).toBe(expected);
});

test.each([
  ["a.sh", `"$H/bin/spark-submit" \\\n --conf "spark.ex`, "spark.ex", undefined],
  ["a.sh", "flink run -Da.b=", "", "a.b"],
  ["a.sql", "SET 'pipeline.na", "pipeline.na", undefined],
  ["a.py", `${PY}s = (SparkSession.builder.config("spark.ex`, "spark.ex", undefined],
  ["a.py", `${PY}spark.conf.set("a", 'tr`, "tr", "a"],
])("half-typed %s: %j", (name, text, typed, key) => {
  const completionContext = completionContextAt(open(name, text), text.length);
  expect(
    completionContext && [
      text.slice(completionContext.span.start, completionContext.span.end),
      completionContext.key,
    ],
  ).toEqual([typed, key]);
});

test.each([
  ["a.sh", "spark-submit \\\n  --conf \"spark.a=1\" \\\n  --conf spark.b='2' \\\n  app.jar\n"],
  ["a.sql", "SET spark.a=1;\r\nSET spark.b=2;\r\n"],
  ["a.py", `${PY}c = SparkConf()\nc.set("spark.a", 1)\nc.set('spark.b', "2")\n`],
  [
    "a.py",
    `${PY}b = SparkSession.builder \\\n  .config("spark.a", 1) \\\n  .config("spark.b", 2)\n`,
  ],
])("changes read back in %s: %j", (name, text) => {
  const file = open(name, text);
  const group = () => readingOf(file).groups[0];
  const apply = (change: Change) => {
    for (const { start, end, text } of change!)
      file.content.set(file.text.slice(0, start) + text + file.text.slice(end));
  };
  apply(renameSetting(group().settings[1], "spark.c"));
  apply(changeValue(group().settings[1], "x $ y"));
  apply(removeSetting(group().settings[0]));
  apply(addSetting(group(), "spark.d", "4 g"));
  expect(Object.fromEntries(group().settings.map(({ key, value }) => [key, value]))).toEqual({
    "spark.c": "x $ y",
    "spark.d": "4 g",
  });
});

test.each(["\\ # why\n", "\\\n  # why\n"])("a comment after %j moves above the command", (gap) => {
  const file = open("a.sh", `spark-submit ${gap}  --conf a=b app.jar\n`);
  const edits = readingOf(file).problems[0].repair!.change()!;
  const fixed = edits.reduceRight(
    (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
    file.text,
  );
  expect(fixed).toBe("# why\nspark-submit \\\n  --conf a=b app.jar\n");
});

test.each(["\r", "\r\n"])("Python's lines may end in %j", (eol) => {
  const file = open(
    "a.py",
    `${PY}# why\nV = "1"\nc = SparkConf()\nc.set("a", V)\n`.replaceAll("\n", eol),
  );
  expect(readingOf(file).groups[0].settings.map(({ key, value }) => [key, value])).toEqual([
    ["a", "1"],
  ]);
});
