// The CLI as users get it, away from the checkout and its node_modules.
import { IS_FULL_RUN } from "../support/sample";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch";

const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** The working tree as it would be committed, so without `dist`. */
function copyOfCheckout() {
  const copy = scratch();
  const paths = run(
    ".",
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ).split("\0");
  for (const path of paths.filter((each) => existsSync(each))) cpSync(path, join(copy, path));
  return copy;
}

function expectToWork(source: string) {
  const folder = scratch({ "package.json": "{}" });
  cpSync("examples/flink", join(folder, "job"), { recursive: true });
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  const { status, stdout, stderr } = spawnSync(
    join(folder, "node_modules/.bin/kryolens"),
    ["check", "job"],
    {
      cwd: folder,
      encoding: "utf8",
    },
  );
  expect({ status, stderr, stdout }).toEqual({
    status: 1,
    stderr: "",
    stdout: expect.stringContaining("Order.location.metadata"),
  });
}

test("installed from npm pack", () => {
  const copy = copyOfCheckout();
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
  const tarball = run(copy, "npm", "pack", "--silent").trim().split("\n").at(-1)!;
  expectToWork(join(copy, tarball));
});

// npm installs all of the build's tools for this.
test.runIf(IS_FULL_RUN)("installed from a git URL", () => {
  const copy = copyOfCheckout();
  run(copy, "git", "init", "--quiet");
  run(copy, "git", "add", ".");
  run(
    copy,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
    "commit",
    "--quiet",
    "-m",
    "Copy",
  );
  expectToWork(`git+file://${copy}`);
});
