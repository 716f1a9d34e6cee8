import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, kryolens } from "../support/cli";
import { commit, git } from "../support/repository";
import { scratch } from "../support/scratch";

const TYPO = "# kryolens-ignore project/unknown-rul";

function treeOf(folder) {
  git(folder, "add", ".");
  return git(folder, "write-tree");
}

test("--diff writes nothing, and git makes of it exactly what --fix does", () => {
  const folder = scratch({
    "jobs/crlf ü.sh": `\uFEFFecho\r\n${TYPO}\r\necho\r\n`,
    "jobs/no newline.sh": `echo\n${TYPO}`,
    "jobs/latin.sh": Buffer.from(`# Größe\n${TYPO}\n`, "latin1"),
    "jobs/conf/flink-conf.yaml": "parallelism.default: 2\n",
    "shared/real.sh": `${TYPO}\n`,
  });
  cpSync("examples/spark", join(folder, "jobs/spark"), { recursive: true });
  symlinkSync("../shared/real.sh", join(folder, "jobs/link.sh"));
  chmodSync(join(folder, "jobs/latin.sh"), 0o755);
  commit(folder);
  const [cwd, flags] = [join(folder, "jobs"), ["check", "--unsafe-fixes", "--flink", "2.0"]];

  const { status, stdout } = spawnSync(process.execPath, [CLI, ...flags, "--diff"], { cwd });
  expect([status, git(folder, "status", "--porcelain")]).toEqual([1, ""]);
  for (const part of [
    "new file mode",
    "rename to jobs/conf/config.yaml",
    "\\ No newline",
    "+++ b/shared/real.sh",
  ])
    expect(stdout.toString()).toContain(part);
  const patch = join(scratch(), "fixes.patch");
  writeFileSync(patch, stdout);
  git(folder, "apply", patch);
  const applied = treeOf(folder);

  git(folder, "reset", "--hard");
  kryolens(cwd, ...flags, "--fix");
  expect(applied).toBe(treeOf(folder));
  expect(kryolens(cwd, ...flags, "--diff")).toMatchObject({ status: 0, stdout: "" });
});
