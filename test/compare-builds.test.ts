import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch";

function compare(...args: string[]) {
  const command = ["--import", "tsx", "scripts/compare-builds.ts", ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  return { status, lines: stdout.split("\n").slice(0, -1), stderr };
}

/** The real build, with one rule under another name. */
function otherBuild() {
  const folder = scratch();
  cpSync("dist", join(folder, "dist"), { recursive: true });
  for (const name of ["data", "grammars"]) symlinkSync(resolve(name), join(folder, name));
  const bundle = join(folder, "dist/commands.js");
  // The bundler may break a line inside a string.
  const id = new RegExp([..."config/unknown-key"].join(String.raw`(?:\\\n)?`), "g");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace(id, "config/old-name"));
  return join(folder, "dist/cli.js");
}

test("only the findings that changed are printed, by project", () => {
  const folder = scratch({
    "a/spark-defaults.conf": "spark.executor.cores two\nspark.executor.memroy 2g\n",
    "b/spark-defaults.conf": "spark.executor.cores two\n",
    "notes.txt": "",
  });
  expect(compare(otherBuild(), "dist/cli.js", folder)).toEqual({
    status: 1,
    stderr: "",
    lines: [
      `${folder}/a: 1 gone, 1 new, 1 the same`,
      expect.stringMatching(
        /^- spark-defaults.conf:2:1: warning config\/old-name: .*\[Change to spark.executor.memory/,
      ),
      expect.stringMatching(/^\+ spark-defaults.conf:2:1: warning config\/unknown-key: /),
      `${folder}/b: 0 gone, 0 new, 1 the same`,
    ],
  });
});

test("a run that fails is named, and the other projects are still compared", () => {
  const folder = scratch({ "a/kryolens.json": "{", "b/a.sh": "" });
  expect(compare("dist/cli.js", "dist/cli.js", folder)).toEqual({
    status: 2,
    stderr: expect.stringMatching(/\/a: dist\/cli.js failed: .*not valid JSON/),
    lines: [`${folder}/b: 0 gone, 0 new, 0 the same`],
  });
});
