import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { json, kryolens } from "../support/cli";
import { scratch } from "../support/scratch";

const BAD = "# kryolens-ignore project/unknown-rul\n";
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const accepted = (folder) =>
  JSON.parse(read(folder, "b.json")).findings.map(({ file, count }) => `${file} ${count}`);

test("a baseline survives moved lines, indenting, CRLF, a BOM, another checkout and another working folder", () => {
  const [first, second] = [scratch(), scratch()];
  cpSync("examples/flink", first, { recursive: true });
  expect(kryolens(first, "check", "--write-baseline", "ci/b.json")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Left out 2 findings"),
  });
  const copy = join(second, "copy");
  cpSync(first, copy, { recursive: true });
  symlinkSync(copy, join(second, "link"));
  for (const name of [
    "ci/b.json",
    ...JSON.parse(read(copy, "ci/b.json")).findings.map(({ file }) => `ci/${file}`),
  ]) {
    const moved = `\uFEFF\n\n${read(copy, name)}`.replace(/^ */gm, "$&$&").replace(" {\n", "{\n");
    writeFileSync(join(copy, name), moved.replaceAll("\n", "\r\n\t"));
  }
  expect(json(copy, "check").diagnostics).toHaveLength(2);
  expect(
    json(join(copy, "src/main"), "check", "--baseline", join(second, "link/ci/b.json")).diagnostics,
  ).toEqual([]);
});

test("one more of the same finding is new, and only it is fixed", () => {
  const folder = scratch({ "a.sh": BAD + BAD });
  kryolens(folder, "check", "--write-baseline", "b.json");
  expect(accepted(folder)).toEqual(["a.sh 2"]);
  writeFileSync(join(folder, "a.sh"), BAD.repeat(3));
  expect(json(folder, "check", "--baseline", "b.json").diagnostics).toMatchObject([{ line: 3 }]);
  expect(kryolens(folder, "check", "--baseline", "b.json", "--fix").status).toBe(0);
  expect(read(folder, "a.sh")).toBe(BAD + BAD + BAD.replace("rul\n", "rule\n"));
  writeFileSync(join(folder, "kryolens.json"), '{"rules": {"project/unknown-rule": "error"}}');
  expect(kryolens(folder, "check", "--baseline", "b.json").status).toBe(1);
});

test("writing for some paths keeps the entries of the others, and drops those that are gone", () => {
  const folder = scratch({ "z/a.sh": BAD, "y/a.sh": BAD, "x/a.sh": BAD, "x/b.sh": BAD });
  kryolens(folder, "check", "--write-baseline", "b.json");
  writeFileSync(join(folder, "x/b.sh"), "");
  rmSync(join(folder, "y"), { recursive: true });
  expect(kryolens(folder, "check", "x", "--baseline", "b.json").stdout).toContain(
    "It accepts 2 more",
  );
  kryolens(folder, "check", "x", "--write-baseline", "b.json");
  expect(accepted(folder)).toEqual(["x/a.sh 1", "z/a.sh 1"]);
});

test.each([
  ["{", "it is not valid JSON"],
  ["{\n<<<<<<< HEAD\n", "it holds a merge conflict"],
  ['{"name": "mine"}', "it is not a baseline"],
  ['{"kryolensBaseline": 2}', "format 2 is of a newer kryolens"],
  [
    '{"kryolensBaseline": 1, "findings": [{"file": "a", "rule": "b", "severity": "Error"}]}',
    "damaged at findings.0.severity",
  ],
])("%j gets one line, and is not replaced", (text, reason) => {
  const folder = scratch({ "b.json": text });
  for (const flag of ["--baseline", "--write-baseline"]) {
    const result = kryolens(folder, "check", flag, "b.json");
    expect(result).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(`^kryolens: .*b.json: .*${reason}.*\n$`),
    });
  }
  expect(read(folder, "b.json")).toBe(text);
});
