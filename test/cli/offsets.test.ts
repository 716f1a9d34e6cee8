import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

/** V8 gives up the shape of these objects once it has had to store a float in one. */
const PROBE = `
  const make = "[{ start: 0, end: 1 }, { type: '', field: undefined, start: 0, end: 1, missing: false, children: [] }]";
  const before = eval(make);
  process.on("exit", () => console.error(eval(make + ";").map((each, i) => %HaveSameMap(each, before[i])).join()));
  require("./dist/cli.js");`;

const shapesAfter = (code: string) =>
  spawnSync(
    process.execPath,
    ["--allow-natives-syntax", "-e", PROBE + code, "check", "test/fuzz/fixtures"],
    { encoding: "utf8" },
  ).stderr.trim();

test("a check keeps the offsets of spans and syntax nodes small integers", () => {
  expect(shapesAfter("")).toBe("true,true");
  expect(shapesAfter("({ start: 0, end: Infinity });")).toMatch(/^false/);
});
