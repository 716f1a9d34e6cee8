// The parsers that the project wrote, on damaged input. Each may refuse it in its own way, and in
// no other.
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Baseline } from "../../server/src/cli/baseline";
import {
  addSetting,
  changeValue,
  removeSetting,
  renameSetting,
} from "../../server/src/fixes/settings";
import { readingOf, completionContextAt } from "../../server/src/options/groups";
import { refusalOf } from "../../server/src/jobs/refusals";
import { Scanner } from "../../server/src/logs/scanner";
import { catalogFor } from "../../server/src/options/schemas";
import { SignatureReader } from "../../server/src/semantic/symbols/signature";
import { show } from "../../server/src/semantic/symbols/types";
import { ClassFileError, readClassFile } from "../../server/src/syntax/classfile";
import { engineVersion } from "../../server/src/project/engines";
import { suppressionsOf } from "../../server/src/project/suppressions";
import { Workspace } from "../../server/src/project/workspace";
import type { Random } from "../oracle/shapes/random";
import { classFile } from "../support/jars";
import { scratch } from "../support/scratch";
import { ROOT, toolkit } from "../support/tester";
import { distinctResults, requireInside } from "./damaged";
import { MONOREPO } from "./history";

/** Loads the project that holds a file, and returns a function that gives that file a new text. */
function projectWith(name: string) {
  const workspace = new Workspace(toolkit);
  const folder = name.slice(0, name.indexOf("/") + 1);
  for (const [path, text] of MONOREPO)
    if (path.startsWith(folder)) workspace.setFile(`${ROOT}/${path}`, text);
  const file = workspace.file(`${ROOT}/${name}`);
  return (text: string) => (workspace.setFile(file.path, text), file);
}

const SIGNATURES = [
  "<K::Ljava/lang/Comparable<-TK;>;V:Ljava/lang/Object;>(TK;[[IJLa/B<*+TV;>.C<[TK;>;)La/D<TK;TV;>;^Ljava/io/IOException;",
  "<T:TU;U:TT;>La/B<TT;>;Ljava/io/Serializable;",
];

test("class files", () => {
  const seed = classFile("a.B", {
    signature: SIGNATURES[1],
    fields: { id: "J", "-tags": "[La/C;" },
    constants: ["x"],
  });
  const damage = (bytes: Buffer, random: Random) => {
    const copy = Buffer.from(
      bytes.subarray(0, random.mostly(bytes.length, 0.1, [random.below(bytes.length)])),
    );
    for (let left = 1 + random.below(3); left > 0; left--)
      copy[random.below(copy.length)] = random.pick([0, 255, random.below(21), random.below(256)]);
    return copy;
  };
  const read = (bytes: Buffer) => {
    try {
      return JSON.stringify(readClassFile(bytes));
    } catch (error) {
      if (!(error instanceof ClassFileError)) throw error;
    }
  };
  expect(distinctResults([seed], 1000, read, damage)).toBeGreaterThan(100);
});

test("generic signatures", () => {
  const nothing = () => undefined;
  const read = (text: string) => {
    const { typeParams, params, result } = new SignatureReader(text, nothing, nothing).method();
    return [...typeParams.map((variable) => variable.bound()), ...params, result].map((type) =>
      show(type),
    );
  };
  expect(distinctResults(SIGNATURES, 2000, read)).toBeGreaterThan(200);
});

test.each([
  "batch/conf/spark-defaults.conf",
  "batch/report.py",
  "batch/submit.sh",
  "deploy/clicks.yaml",
  "deploy/hdfs-site.xml",
  "jobs/conf/config.yaml",
  "legacy/conf/flink-conf.yaml",
  "legacy/report.sql",
])("the settings in %s, and the place that is being typed", (name) => {
  const fileWith = projectWith(name);
  const read = (text: string, random: Random) => {
    const file = fileWith(text);
    const { groups, problems } = readingOf(file);
    const settings = groups.flatMap((group) => group.settings);
    const completionContext = completionContextAt(file, random.below(text.length + 1));
    const changes = [
      ...settings.flatMap((each) => [
        renameSetting(each, "a.b"),
        changeValue(each, "c d"),
        removeSetting(each),
      ]),
      ...groups.map((group) => addSetting(group, "a.b", "c d")),
      ...problems.map(({ repair }) => repair?.change()),
    ];
    requireInside(text, [
      ...settings.flatMap(({ keySpan, valueSpan }) => [keySpan, valueSpan]),
      ...[...problems, ...(completionContext ? [completionContext] : [])].map(({ span }) => span),
      ...changes.flatMap((change) => change ?? []),
    ]);
    return settings.map(({ key, value }) => [key, value]);
  };
  expect(distinctResults([MONOREPO.get(name)], 200, read)).toBeGreaterThan(10);
});

const VALUES = [
  "1",
  "-1.5e3",
  "0x1F",
  "true",
  "64 mb",
  "2g",
  "10 min",
  "PT1H30M",
  "a;'b;c'",
  "a:1,b:2",
  "[a, {b: c}]",
  "1-9,20",
];

test.each([
  ["flink", "jobs/conf/config.yaml"],
  ["flink", "legacy/conf/flink-conf.yaml"],
  ["spark", "batch/conf/spark-defaults.conf"],
  ["hadoop", "deploy/hdfs-site.xml"],
] as const)("values for the keys of %s, as in %s", (schema, name) => {
  const file = projectWith(name)(MONOREPO.get(name));
  const keys = catalogFor(file, schema).keys();
  const [{ group, keySpan, valueSpan }] = readingOf(file).groups[0].settings;
  const read = (value: string, random: Random) =>
    refusalOf({ group, keySpan, valueSpan, key: random.pick(keys).key, value })?.reason;
  expect(distinctResults(VALUES, 1500, read)).toBeGreaterThan(2);
});

test.each([
  ["flink", "pom.xml", "jobs/conf/config.yaml"],
  ["spark", "alerts/gradle/libs.versions.toml", "alerts/src/main/java/shop/Total.java"],
  ["flink", "legacy/Dockerfile", "legacy/report.sql"],
  ["spark", "batch/build.sbt", "batch/src/main/scala/batch/Sales.scala"],
  ["spark", "batch/requirements.txt", "batch/report.py"],
] as const)("the version of %s in %s", (engine, name, asker) => {
  const fileWith = projectWith(name);
  const read = (text: string) =>
    JSON.stringify(engineVersion(fileWith(text).workspace.file(`${ROOT}/${asker}`), engine));
  expect(distinctResults([MONOREPO.get(name)], 200, read)).toBeGreaterThan(1);
});

test("the version in a Gradle script", () => {
  const fileWith = projectWith("alerts/build.gradle");
  const read = (text: string) => JSON.stringify(engineVersion(fileWith(text), "flink"));
  const seed = `ext { v = '1.20.1' }
def scala = "2.12"
dependencies {
  implementation(platform("org.apache.flink:flink-clients:\${v}")) { exclude group: 'a', module: 'b' } // why
  compileOnly group: 'org.apache.flink', name: "flink-scala_$scala", version: v
}
subprojects { apply from: "other.gradle"; dependencies { api project(":a") } }
`;
  expect(distinctResults([seed], 300, read)).toBeGreaterThan(2);
});

test("suppression comments", () => {
  const fileWith = projectWith("batch/submit.sh");
  const read = (text: string) => {
    const found = suppressionsOf(fileWith(text));
    requireInside(
      text,
      found.flatMap(({ marker, rules }) => [marker, ...rules]),
    );
    return found.flatMap(({ rules }) => rules.map(({ id }) => id));
  };
  const seed =
    '# kryolens-ignore-file a/b, c/d: why\necho "# no" # kryolens-ignore e/f\n<!-- kryolens-ignore g/h -->\n';
  expect(distinctResults([seed], 500, read)).toBeGreaterThan(20);
});

const LOG = `24/01/01 10:00:00 ERROR Executor: Exception in task 0.0
com.esotericsoftware.kryo.KryoException: java.lang.IllegalArgumentException: Class is not registered: shop.Price[]
Serialization trace:
price (shop.Sale)
\tat com.esotericsoftware.kryo.Kryo.getRegistration(Kryo.java:503)
\tat shop.Sales$.main(Sales.scala:10)
org.apache.spark.SparkException: Task not serializable
\tat shop.Sales$.run(Sales.scala:12)
Caused by: java.io.NotSerializableException: shop.Rates
Serialization stack:
\t- field (class: shop.Sales, name: rates, type: class shop.Rates)
{"level":"ERROR","msg":"Kryo serialization failed: Buffer overflow. Available: 0, required: 8\\n\\tat shop.A.b(A.java:1)"}
java.lang.UnsupportedOperationException: Generic types have been disabled in the ExecutionConfig and type shop.Click is treated as a generic type.
`;

test("logs, which give the same failures wherever they are cut into pieces", () => {
  const scan = (...pieces: string[]) => {
    const scanner = new Scanner(() => true);
    for (const piece of pieces) scanner.write(piece);
    return scanner.end().failures;
  };
  expect(scan(LOG)).toHaveLength(4);
  const read = (text: string, random: Random) => {
    const cut = random.below(text.length);
    expect(scan(text.slice(0, cut), text.slice(cut))).toEqual(scan(text));
    return JSON.stringify(scan(text));
  };
  expect(distinctResults([LOG], 500, read)).toBeGreaterThan(50);
});

test("baselines", () => {
  const path = `${scratch()}/baseline.json`;
  const findings = [
    {
      file: "a/B.java",
      rule: "flink/kryo-fallback",
      severity: "warning",
      code: "List<A> a;",
      count: 2,
    },
  ];
  const read = (text: string) => {
    writeFileSync(path, text);
    try {
      Baseline.read(path);
    } catch ({ message }) {
      expect(message).toMatch(
        /baseline.json: (it is not (valid JSON|a baseline)|it is damaged at|it holds a merge|its format)/,
      );
      return message;
    }
  };
  expect(
    distinctResults([JSON.stringify({ kryolensBaseline: 1, findings }, null, 2)], 300, read),
  ).toBeGreaterThan(3);
});
