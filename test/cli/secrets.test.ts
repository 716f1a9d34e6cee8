import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { json, kryolens } from "../support/cli";
import { commit, git } from "../support/repository";
import { scratch } from "../support/scratch";

// Every secret holds HUSH, and each file draws a finding on or beside one.
const SUBMIT =
  "spark-submit --conf spark.hadoop.fs.s3a.secret.key=HUSH1 --conf spark.executor.memroy=2g a.jar";
const property = (value) =>
  `<property>\n<name>fs.s3a.secret.key</name>\n<value>${value}</value>\n</property>\n`;
const PROJECT = {
  "kryolens.json": '{"flink": "1.20", "spark": "3.5"}',
  "submit.sh": `${SUBMIT}\n`,
  "core-site.xml": `<configuration>\n${property("HUSH2")}${property('"HUSH3"')}</configuration>\n`,
  "old/flink-conf.yaml": "s3.secret-key: HUSH#HUSH\nsecurity.ssl.key-password:HUSH4\n",
  "conf/config.yaml":
    "parallelism.default: 2\ns3.secret.key: HUSH5\ns3:\n  secret:\n    key: HUSH6\n",
  "spark-defaults.conf": [
    "spark.ssl.keyPassword HUSH7",
    `spark.ssl.keyPassword ${"HUSH".repeat(30)}`,
    'spark.authenticate.secret "HUSH8"',
    "spark.ssl.trustStorePassword HUSH\\tHUSH\\q",
    "spark.ssl.keyStorePassword HUSH #HUSH",
    "spark.driver.extraJavaOptions -Ddb.password=HUSH9",
    "spark.driver.extraJavaOptions -Ddb.url=postgres://me:HUSH@db",
    "",
  ].join("\n"),
  "job.py": [
    "from pyspark import SparkConf",
    'A = "HUSH10"',
    'conf = SparkConf().set("spark.ssl.keyPassword", A).set("spark.ssl.keyPassword", "HUSH11")',
    "",
  ].join("\n"),
};

test("no output of check holds a secret", () => {
  const folder = scratch(PROJECT);
  const files = new Set(json(folder, "check").diagnostics.map(({ file }) => file));
  expect([...files].sort()).toEqual(
    Object.keys(PROJECT)
      .filter((name) => name !== "kryolens.json")
      .sort(),
  );
  const runs = [
    ...["text", "json", "sarif", "github"].map((format) => ["--format", format]),
    ["--diff", "--unsafe-fixes"],
  ];
  for (const flags of runs) {
    const { status, stdout, stderr } = kryolens(folder, "check", ...flags);
    expect([status, (stdout + stderr).split("\n").filter((line) => line.includes("HUSH"))]).toEqual(
      [1, []],
    );
  }
  kryolens(folder, "check", "--write-baseline", "b.json");
  expect(readFileSync(join(folder, "b.json"), "utf8")).not.toContain("HUSH");
  expect(json(folder, "check", "--baseline", "b.json").diagnostics).toEqual([]);
});

test("a baseline that holds whole lines still accepts them, and loses its secrets when it is written again", () => {
  const folder = scratch({
    "kryolens.json": PROJECT["kryolens.json"],
    "submit.sh": SUBMIT,
    "core-site.xml": PROJECT["core-site.xml"],
  });
  const findings = json(folder, "check").diagnostics.map(({ file, rule, severity, line }) => ({
    ...{ file, rule, severity, count: 1 },
    code: PROJECT[file].split("\n")[line - 1],
  }));
  expect(findings.map(({ code }) => code)).toEqual(
    expect.arrayContaining([SUBMIT, '<value>"HUSH3"</value>']),
  );
  writeFileSync(join(folder, "b.json"), JSON.stringify({ kryolensBaseline: 1, findings }));
  expect(kryolens(folder, "check", "--baseline", "b.json").status).toBe(0);
  kryolens(folder, "check", "core-site.xml", "--write-baseline", "b.json");
  expect(readFileSync(join(folder, "b.json"), "utf8")).not.toContain("HUSH");
  expect(kryolens(folder, "check", "--baseline", "b.json").status).toBe(0);
});

test("a diff shows fewer lines to keep a secret out, and says so where that is not enough", () => {
  const fault = "# kryolens-ignore project/unknown-rul\n";
  const folder = scratch({
    "far.sh": `${fault}echo\nPASSWORD=HUSH\n`,
    "near.sh": `${fault}PASSWORD=HUSH\n`,
  });
  commit(folder);
  const far = kryolens(folder, "check", "far.sh", "--diff", "--unsafe-fixes");
  const patch = join(scratch({ patch: far.stdout }), "patch");
  git(folder, "apply", patch);
  expect([far.stdout.includes("PASSWORD"), git(folder, "status", "--porcelain").trim()]).toEqual([
    false,
    "M far.sh",
  ]);
  expect(kryolens(folder, "check", "near.sh", "--diff", "--unsafe-fixes")).toMatchObject({
    stdout: expect.stringContaining("\n PASSWORD=****\n"),
    stderr: expect.stringContaining("the diff hides a secret of near.sh"),
  });
});

test("explain hides the secrets of a log's line", () => {
  const folder = scratch({ "job.log": "Class is not registered: lib.Client token=HUSH\n" });
  expect(kryolens(folder, "explain", "job.log").stdout).toContain("lib.Client token=****\n");
});
