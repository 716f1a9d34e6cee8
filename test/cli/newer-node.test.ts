import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SHAPES } from "../bench/generated";
import { codeServerPrograms } from "../editor/code-server";
import { CLI } from "../support/cli";
import { condaPrograms } from "../support/conda";
import { scratch } from "../support/scratch";

const NODES = {
  22: codeServerPrograms,
  24: () => condaPrograms("nodejs", "24.16.0"),
  26: () => condaPrograms("nodejs", "26.10.0"),
};

const run = (node: string, ...args: string[]) => spawnSync(node, args, { encoding: "utf8" });

/** The parser's largest function has 27 KB, and the lexer of Scala's grammar 160 KB. */
const LARGE_FUNCTION = 30_000;

const PRINT_YOUNG_HEAP = `data:text/javascript,import v8 from "node:v8"; process.on("exit", () =>
  console.log("young heap", v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_size))`;

describe.each(Object.entries(NODES))("Node %s", (major, programs) => {
  const node = () => join(programs(), "node");

  test("prints the same, and nothing of its own", () => {
    expect(run(node(), "--version").stdout).toContain(`v${major}.`);
    const { stdout } = run(process.execPath, CLI, "check", "examples");
    expect(stdout).toContain("flink/kryo-fallback");
    expect(run(node(), CLI, "check", "examples")).toMatchObject({ status: 1, stdout, stderr: "" });
  });

  test("optimizes the parser but no grammar, and keeps the young heap small", () => {
    const shape = SHAPES.find(({ name }) => name === "Scala files with Datasets");
    const flags = ["--trace-wasm-compilation-times", "--import", PRINT_YOUNG_HEAP];
    const { stdout, stderr } = run(node(), ...flags, CLI, "check", scratch(shape.files(500)));
    expect(stderr).toBe("");
    const optimized = [...stdout.matchAll(/using TurboFan.* bodysize (\d+)/g)];
    expect(optimized.length).toBeGreaterThan(0);
    expect(Math.max(...optimized.map(([, size]) => Number(size)))).toBeLessThan(LARGE_FUNCTION);
    expect(Number(/young heap (\d+)/.exec(stdout)[1])).toBeLessThanOrEqual(32 * 2 ** 20);
  });
});
