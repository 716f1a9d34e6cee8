import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { HOOK_PATTERN } from "../../server/src/documents/kinds";
import { json, kryolens } from "../support/cli";
import { scratch } from "../support/scratch";

const [hook] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));

test("the pre-commit hook wakes for every kind of file that is read", () => {
  expect(hook.files, "run npm run generate:docs").toBe(HOOK_PATTERN);
});

test("its command fails on a finding, and takes the flags of check", () => {
  const [program, ...args] = hook.entry.split(" ");
  expect([program, kryolens("examples/flink", ...args).status]).toEqual(["kryolens", 1]);
  const { diagnostics } = json(
    scratch({ "a.sh": "# kryolens-ignore config/syntax\n" }),
    ...args,
    "--unused-suppressions",
  );
  expect(diagnostics).toMatchObject([{ rule: "project/unused-suppression", line: 1, column: 19 }]);
});
