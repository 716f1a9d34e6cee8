import { execFileSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch";
import { toolkit } from "../../../test/support/tester";
import { Workspace } from "../project/workspace";
import { Drafts, editedBytes } from "./drafts";
import { loadFolder } from "./files";
import { MAX_FILE_MEGABYTES } from "./text";
import { loadProject } from "./project";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

function loaded(folder, load = (workspace) => loadFolder(workspace, folder)) {
  const workspace = new Workspace(toolkit);
  const skipped = load(workspace).map(({ path, reason }) => `${relative(folder, path)}: ${reason}`);
  return {
    paths: workspace.files().map(({ path }) => relative(folder, path)),
    skipped: skipped.sort(),
  };
}

test("a project is its sources and settings, without what is ignored or built", () => {
  const kept = [
    "Dockerfile",
    "a/keep.sql",
    "build/pom.xml",
    "pom.xml",
    "src/main/java/build/A.java",
    "src/main/java/target/A.java",
    "target/generated-sources/avro/A.java",
  ];
  const folder = scratch({
    ...empty(
      ...kept,
      "README.md",
      "a/drop.sql",
      "old/A.java",
      "target/classes/a.yaml",
      "target/generated-sources/a.yaml",
      "node_modules/a.sh",
      "env/pyvenv.cfg",
      "env/a.py",
    ),
    ".gitignore": "\uFEFF/old/\r\n*.sql\r\n/target\r\n",
    "a/.gitignore": "!keep.sql",
  });
  expect(loaded(folder)).toEqual({ paths: kept, skipped: [] });
});

test("files that cannot be read are named, and links lead nowhere twice", () => {
  const top = scratch({
    ...empty("p/A.java", "p/Huge.java", "shared/B.java"),
    "p/Wide.java": Buffer.from("class A {}", "utf16le"),
  });
  const folder = join(top, "p");
  truncateSync(join(folder, "Huge.java"), MAX_FILE_MEGABYTES * 2 ** 20 + 1);
  for (const [name, target] of Object.entries({
    self: ".",
    up: "..",
    "Loop.java": "Loop.java",
    "Twin.java": "A.java",
    lib: "../shared",
  }))
    symlinkSync(target, join(folder, name));
  expect(loaded(folder)).toEqual({
    paths: ["A.java", "lib/B.java"],
    skipped: [
      /^Huge.java: .*larger/,
      /^Loop.java: too many/,
      /^Wide.java: .*UTF-16/,
      /^up: .*holds the project/,
    ].map((reason) => expect.stringMatching(reason)),
  });
});

test("Scala and shell files whose lines end in CR alone are named", () => {
  const folder = scratch({
    "A.java": "package p;\rclass A {}\r",
    "B.scala": "package p\rclass B\r",
    "C.scala": "package p\r\nclass C\r\n",
    "D.scala": "class D\r",
    "run.sh": "#!/bin/sh\rspark-submit job.jar\r",
  });
  expect(loaded(folder)).toEqual({
    paths: ["A.java", "C.scala", "D.scala"],
    skipped: ["B.scala", "run.sh"].map(
      (name) => `${name}: its lines end in CR alone; save it with LF or CRLF`,
    ),
  });
});

/** Root may read and write everything, so it takes another user's part. */
function asUser(work) {
  if (process.geteuid() !== 0) return work();
  process.seteuid(65534);
  try {
    return work();
  } finally {
    process.seteuid(0);
  }
}

test("a file or folder without permission is named, and so is a pipe, which is not waited for", () => {
  const folder = scratch(empty("A.java", "Secret.java", "closed/B.java"));
  execFileSync("mkfifo", [join(folder, "pipe.sql")]);
  chmodSync(folder, 0o755);
  for (const name of ["Secret.java", "closed"]) chmodSync(join(folder, name), 0);
  const found = asUser(() => loaded(folder));
  chmodSync(join(folder, "closed"), 0o755);
  expect(found).toEqual({
    paths: ["A.java"],
    skipped: [
      "Secret.java: permission denied",
      "closed: permission denied",
      "pipe.sql: it is not a regular file",
    ],
  });
});

test("a path brings in the build that holds it, and nothing beside that", () => {
  const build = ["shop/job/pom.xml", "shop/job/src/A.java", "shop/model/B.java", "shop/pom.xml"];
  const folder = scratch({
    ...empty(
      ...build,
      "other/C.java",
      "shop/sample/pom.xml",
      "shop/sample/D.java",
      "shop/old/E.java",
    ),
    "shop/pom.xml": "<project><modules><module>job</module></modules></project>",
    "shop/.gitignore": "old",
  });
  const from = (path) =>
    loaded(folder, (workspace) => loadProject(workspace, [join(folder, path)])).paths;
  expect(from("shop/job/src/A.java")).toEqual([
    ...build,
    "shop/sample/D.java",
    "shop/sample/pom.xml",
  ]);
  expect(from("shop/sample")).toEqual([
    "shop/pom.xml",
    "shop/sample/D.java",
    "shop/sample/pom.xml",
  ]);
  expect(from("shop/old")).toContain("shop/old/E.java");
  expect(from("other/C.java")).toEqual(["other/C.java"]);
});

test.each([
  ["latin1", "é ñé\xE2\x82 x é y"],
  ["utf8", "\uFEFFé😀 x é y"],
])("edits change no other byte of %s", (encoding, text) => {
  const bytes = Buffer.from(text, encoding);
  const edits = ["x", "y"].map((letter) => ({
    start: bytes.toString().indexOf(letter),
    end: bytes.toString().indexOf(letter) + 1,
    text: "new",
  }));
  expect(editedBytes(bytes, edits)).toEqual(Buffer.from(text.replace(/[xy]/g, "new"), encoding));
});

test("saving keeps links and modes, and writes nothing if a file has changed meanwhile", () => {
  const folder = scratch({ "a.sh": "a", "b.sh": "b" });
  const [a, b, link] = ["a.sh", "b.sh", "link.sh"].map((name) => join(folder, name));
  chmodSync(a, 0o751);
  symlinkSync(a, link);
  const drafts = new Drafts();
  drafts.edit(link, "a", [{ start: 1, end: 1, text: "!" }]);
  drafts.edit(b, "b", [{ start: 1, end: 1, text: "!" }]);
  expect(() => drafts.admit({ file: a, create: true, text: "" })).toThrow("exists");

  writeFileSync(b, "typed");
  expect(() => drafts.save()).toThrow("changed during the check");
  expect([readFileSync(a, "utf8"), readdirSync(folder).length]).toEqual(["a", 3]);
  writeFileSync(b, "b");
  drafts.save();
  expect([
    readFileSync(a, "utf8"),
    statSync(a).mode & 0o777,
    lstatSync(link).isSymbolicLink(),
  ]).toEqual(["a!", 0o751, true]);
});

test("JSON and Terraform are loaded only where they may hold settings", () => {
  const settings = '{"spark.executor.cores": 2}';
  const folder = scratch({
    "job.json": settings,
    "main.tf": `a = ${settings}`,
    "package.json": '{"name": "spark"}',
    "binary.json": "\0",
    "large.json": settings.padEnd(2 ** 20),
    "data.json": "[]".padEnd(2 ** 20),
    "events.json": `{"Event": "SparkListenerEnvironmentUpdate", "Spark Properties": ${settings}}`,
    "report.json": `{"diagnostics": [${settings}]}`,
  });
  const { paths, skipped } = loaded(folder);
  expect(paths).toEqual(["job.json", "main.tf"]);
  expect(JSON.stringify(skipped)).toMatch(/^[^,]*large\.json.*larger than 512 KB[^,]*$/);
});

test("a large SQL file is kept only if it shows an engine", () => {
  const rows = "INSERT INTO orders VALUES (1);\n".repeat(20_000);
  const folder = scratch({
    "dump.sql": rows,
    "job.sql": `${rows}SET 'parallelism.default' = '2';`,
    "small.sql": "SELECT 1;",
  });
  expect(loaded(folder)).toEqual({ paths: ["job.sql", "small.sql"], skipped: [] });
});
