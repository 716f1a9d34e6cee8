import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  linkSync,
  readdirSync,
  readFileSync,
  statSync,
  watch,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch";
import { Drafts } from "./drafts";

function append(path) {
  const drafts = new Drafts();
  drafts.edit(path, "a", [{ start: 1, end: 1, text: "!" }]);
  drafts.save();
}

test("a file's hard links get the new text too", () => {
  const folder = scratch({ "a.sh": "a" });
  linkSync(join(folder, "a.sh"), join(folder, "b.sh"));
  append(join(folder, "a.sh"));
  expect([readFileSync(join(folder, "b.sh"), "utf8"), readdirSync(folder)]).toEqual([
    "a!",
    ["a.sh", "b.sh"],
  ]);
});

// Only root can make a file of another user's.
test.runIf(process.geteuid() === 0).each([
  ["root", 0],
  ["a user who may not give files away", 65534],
])("a file keeps its owner when it is written by %s", (_, writer) => {
  const folder = scratch({ "a.sh": "a" });
  const path = join(folder, "a.sh");
  chmodSync(folder, 0o777);
  chownSync(path, 1234, 4321);
  chmodSync(path, 0o646);
  process.seteuid(writer);
  try {
    append(path);
  } finally {
    process.seteuid(0);
  }
  const { uid, gid, mode } = statSync(path);
  expect([readFileSync(path, "utf8"), uid, gid, mode & 0o777]).toEqual(["a!", 1234, 4321, 0o646]);
});

test.each(["SIGINT", "SIGTERM"])(
  "%s while files are written ends the process once all are in place",
  async (signal) => {
    const names = Array.from({ length: 400 }, (_, i) => `${i}.sh`);
    const folder = scratch(Object.fromEntries(names.map((name) => [name, "a"])));
    const script = `
    const drafts = new (require(${JSON.stringify(join(__dirname, "drafts.ts"))}).Drafts)();
    for (const name of fs.readdirSync(process.argv[1]))
      drafts.edit(path.join(process.argv[1], name), "a", [{ start: 1, end: 1, text: "!" }]);
    drafts.save();
    setInterval(() => {}, 1000);`;
    const child = spawn(process.execPath, ["--require", "tsx/cjs", "--eval", script, folder], {
      stdio: "inherit",
    });
    const watcher = watch(folder, () => {
      watcher.close();
      child.kill(signal);
    });
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(
      readdirSync(folder).map((name) => `${name} ${readFileSync(join(folder, name))}`),
    ).toEqual(names.sort().map((name) => `${name} a!`));
  },
);
