import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, json } from "../support/cli";
import { scratch } from "../support/scratch";

test("a write that fails halfway leaves every file as it was, and nothing beside them", () => {
  const typo = "# kryolens-ignore config/invalid-valu\n";
  const files = { "a.sh": typo, "b.sh": typo + "echo\n".repeat(10_000) };
  const folder = scratch(files);
  // No file may grow past 8 blocks, as if the disk were full.
  const args = ["-c", 'ulimit -f 8 && exec "$@"', "sh", process.execPath, CLI, "check", "--fix"];
  const { status, stderr } = spawnSync("sh", args, { cwd: folder, encoding: "utf8" });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/b\.sh: file too large.* No file was changed/),
  ]);
  expect(
    Object.fromEntries(
      readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
    ),
  ).toEqual(files);
});

test("classes that extend each other are listed as unknown, with their files", () => {
  const folder = scratch({
    "A.java": "public class A extends B { public int a; }",
    "B.java": "public class B extends A {}",
  });
  expect(json(folder, "types").types).toMatchObject([
    { class: "A", file: "A.java", kind: "unknown" },
    { class: "B", file: "B.java", kind: "unknown" },
  ]);
});
