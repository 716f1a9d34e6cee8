import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../lsp/project";
import { CLI, json, kryolens } from "../support/cli";
import { ipynb } from "../support/notebooks";

const TYPO = "spark.sql.shufle.partitions";
const SET = `spark.conf.set("${TYPO}", 8)`;
const OUTPUTS = [{ output_type: "stream", text: [`${SET}\n`, 'é😀 "]}\\'] }];
const CELLS = [
  { cell_type: "markdown", source: SET },
  { source: `x = 1\n${SET}`, outputs: OUTPUTS },
];
const PRETTY = ipynb(CELLS);
const MINIFIED = JSON.stringify(JSON.parse(PRETTY));

function project(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-notebooks-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return folder;
}

test("a finding has its place in the file and in its cell, and a fix changes no other byte", () => {
  const files = {
    "minified.ipynb": MINIFIED,
    "pretty.ipynb": PRETTY,
    "windows.ipynb": `\uFEFF${PRETTY.replaceAll("\n", "\r\n")}`,
  };
  const folder = project(files);
  const { diagnostics } = json(folder, "check");
  expect(diagnostics.map(({ file }) => file)).toEqual(Object.keys(files));
  for (const { file, line, column, endColumn, cell } of diagnostics) {
    expect(files[file].split("\n")[line - 1].slice(column - 1, endColumn - 1)).toBe(TYPO);
    expect(cell).toEqual({ number: 2, line: 2, column: 17 });
  }
  expect(kryolens(folder, "check", "--fix", "--unsafe-fixes").status).toBe(0);
  for (const [name, text] of Object.entries(files)) {
    const at = text.lastIndexOf("shufle");
    const fixed = `${text.slice(0, at)}shuffle${text.slice(at + "shufle".length)}`;
    expect(readFileSync(join(folder, name), "utf8")).toBe(fixed);
  }
});

test("each format names the cell", () => {
  const folder = project({ "a.ipynb": PRETTY });
  for (const format of ["github", "sarif"])
    expect(kryolens(folder, "check", "--format", format).stdout).toContain("cell 2, line 2: ");
  const { stdout } = kryolens(folder, "check", "a.ipynb");
  expect(stdout).toMatch(/^a\.ipynb:\d+:\d+: warning: cell 2, line 2: /);
  expect(stdout).toContain(`  2 | ${SET}\n    | ${" ".repeat(16)}^`);
  expect(stdout).toContain("Checked 1 file");
});

test("a baseline outlasts new outputs and another layout, and a notebook can be excluded", () => {
  const folder = project({ "a.ipynb": ipynb([SET]) });
  kryolens(folder, "check", "--write-baseline", "baseline.json");
  writeFiles(folder, {
    "a.ipynb": MINIFIED,
    "b.ipynb": PRETTY,
    "kryolens.json": '{"exclude": ["b.ipynb"]}',
  });
  expect(kryolens(folder, "check", "--baseline", "baseline.json")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Left out 1 finding"),
  });
});

test("a diff shows no secret of a cell", () => {
  const secret = 'spark.conf.set("spark.hadoop.fs.s3a.secret.key", "hunter2hunter2")';
  const folder = project({ "a.ipynb": ipynb([`${secret}\n${SET}`]) });
  const { stdout } = kryolens(folder, "check", "--diff", "--unsafe-fixes");
  expect(stdout).toContain("spark.sql.shuffle.partitions");
  expect(stdout).not.toContain("hunter2");
});

test("a damaged notebook gets one line, and the others are checked", () => {
  const cut = PRETTY.slice(0, PRETTY.indexOf("é"));
  const folder = project({
    "cut.ipynb": cut,
    "deep.ipynb": "[".repeat(100_000),
    "empty.ipynb": "",
    "good.ipynb": PRETTY,
    "merge.ipynb": PRETTY.replace("{\n", "{\n<<<<<<< HEAD\n"),
    "other.ipynb": "{}",
    "shape.ipynb": '{"cells": [{"source": 1}]}',
  });
  const { stdout, stderr } = kryolens(folder, "check");
  expect(
    stderr
      .trimEnd()
      .split("\n")
      .map((line) => line.replace(/^.*?skipped /, "")),
  ).toEqual([
    `cut.ipynb: the notebook is not valid JSON at line ${cut.split("\n").length}`,
    "deep.ipynb: the notebook is nested too deeply",
    "merge.ipynb: the notebook holds a merge conflict",
    "other.ipynb: the notebook has no list of cells",
    "shape.ipynb: cell 1 of the notebook has no text as its source",
  ]);
  expect(stdout).toContain("Checked 2 files: 1 warning");
});

test("a notebook with 50 MB of outputs is checked in under 300 MB", () => {
  const text = Array.from({ length: 1_000_000 }, (_, i) => `${String(i).padEnd(42, "|")}\n`);
  const notebook = ipynb([{ source: SET, outputs: [{ output_type: "stream", text }] }]);
  expect(notebook.length).toBeGreaterThan(50 * 2 ** 20);
  const folder = project({
    "big.ipynb": notebook,
    "peak.cjs": 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));',
  });
  // A process that is forked from this one would start with this one's peak.
  const command = ["-c", '"$@"; exit', "sh", process.execPath, "-r", "./peak.cjs", CLI, "check"];
  const { stdout, stderr } = spawnSync("sh", command, { cwd: folder, encoding: "utf8" });
  expect(stdout).toMatch(/^big\.ipynb:10000\d\d:/);
  expect(Number(stderr) / 1024).toBeLessThan(300);
});
