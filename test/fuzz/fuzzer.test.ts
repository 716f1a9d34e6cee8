import { expect, test } from "vitest";
import { scratch } from "../support/scratch";
import { toolkit } from "../support/tester";
import { fuzz } from "./fuzzer";

test.each([
  [["examples", "test/oracle/fixtures", "test/oracle/spark/fixtures"], 150],
  [["test/fuzz/fixtures"], 150],
])("mutations of %j cause no crash, hang or broken fix", (folders, count) => {
  const outcomes = Array.from(
    fuzz(toolkit, folders, { count, seed: "1", batch: 10 }),
    ({ path, workspace, fixed, fault }) => {
      return { fixed, fault, path, text: workspace.file(path).text };
    },
  );
  expect(outcomes.filter(({ fault }) => fault)).toEqual([]);
  expect(outcomes).toHaveLength(count);
  expect(outcomes.filter(({ fixed }) => fixed).length).toBeGreaterThan(count / 5);
});

const breaking = (file) => ({
  title: "Break",
  safe: true,
  edits: () => [{ file, start: 0, end: 0, text: "(((" }],
});

test.each([
  ["a crash", "stopped on an internal error", ({ text }) => text.no.such],
  [
    "a place past the end",
    "a place outside",
    ({ path }) => [{ at: { file: path, start: 0, end: 1e6 }, message: "" }],
  ],
  [
    "a fix that breaks the syntax",
    '"Break" of test/rule breaks the syntax',
    ({ path }) => [
      { at: { file: path, start: 0, end: 0 }, message: "", fixes: () => [breaking(path)] },
    ],
  ],
  [
    "a hang",
    "no answer in 1000 ms",
    ({ text }) => {
      while (text !== "a = 1\n");
      return [];
    },
  ],
])("the fuzzer sees %s", (_, expected, check) => {
  const rules = [
    { id: "test/rule", severity: "error", check: (workspace) => check(workspace.files()[0]) },
  ];
  const outcomes = [
    ...fuzz(toolkit, [scratch({ "a.py": "a = 1\n" })], {
      count: 20,
      seed: "1",
      rules,
      timeoutMs: 1000,
    }),
  ];
  expect(outcomes.map(({ fault }) => fault)).toContainEqual(expect.stringContaining(expected));
});
