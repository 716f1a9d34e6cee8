import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch";
import { toolkit } from "../../../test/support/tester";
import { Workspace } from "../project/workspace";
import { draftFixes } from "./fixer";

/**
 * Each match of `pattern` is a finding, whose fix replaces it and adds a header if there is none.
 */
function fixer(text, pattern, replacement, safe = true) {
  const file = `${scratch({ "a.sh": text })}/a.sh`;
  const workspace = new Workspace(toolkit);
  workspace.setFile(file, text);
  const find = () => {
    const now = workspace.file(file).text;
    return [...now.matchAll(pattern)].map(({ index }) => {
      const at = { file, start: index, end: index + 1 };
      const header = now.startsWith("#") ? [] : [{ file, start: 0, end: 0, text: "#" }];
      return {
        at,
        fixes: () => [
          { title: "Replace", safe, edits: () => [...header, { ...at, text: replacement }] },
        ],
      };
    });
  };
  const run = (unsafeToo) => {
    const fixed = draftFixes(workspace, find, unsafeToo);
    fixed.drafts.save();
    return fixed;
  };
  return { run, saved: () => readFileSync(file, "utf8") };
}

test("fixes that touch one place take turns, and unsafe ones wait to be asked for", () => {
  const { run, saved } = fixer(" a a a", /a/g, "b", false);
  expect([run(false).fixes, saved()]).toEqual([0, " a a a"]);
  expect([run(true).fixes, saved()]).toEqual([3, "# b b b"]);
});

test("fixes that never settle change nothing", () => {
  const { run, saved } = fixer(" a", /a/g, "a!");
  expect(() => run(false)).toThrow("did not settle");
  expect(saved()).toBe(" a");
});

test("a fix that would write back an undecoded character is refused", () => {
  const { run, saved } = fixer(" a", /a/g, "\uFFFD");
  expect([run(false).refusals, saved()]).toEqual([[expect.stringContaining("not UTF-8")], " a"]);
});
