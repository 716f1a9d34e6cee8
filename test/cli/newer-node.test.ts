import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { codeServerPrograms } from "../editor/code-server";

test("a newer Node prints the same, and nothing of its own", () => {
  const newer = join(codeServerPrograms(), "node");
  expect(execFileSync(newer, ["--version"], { encoding: "utf8" })).toMatch(/^v22\./);
  const [own, other] = [process.execPath, newer].map((node) =>
    spawnSync(node, ["dist/cli.js", "check", "examples"], { encoding: "utf8" }),
  );
  expect(own.stdout).toContain("flink/kryo-fallback");
  expect(other).toMatchObject({ status: 1, stdout: own.stdout, stderr: "" });
});
