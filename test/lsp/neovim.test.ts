import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../support/cli";
import { condaPrograms } from "../support/conda";
import { scratch } from "../support/scratch";
import { CLICK, PROJECT } from "./project";

test("Neovim, set up as the manual says, shows diagnostics and a hover, and applies a quick fix", () => {
  const [, setup] = /```lua\n(.*?)```/s.exec(readFileSync("docs/editor.md", "utf8"));
  const home = scratch({ "init.lua": setup });
  symlinkSync(CLI, join(home, "kryolens"));
  const cwd = scratch({ ...PROJECT, "conf/spark-defaults.conf": "spark.executor.cores many\n" });
  const nvim = join(condaPrograms("nvim", "0.12.2"), "nvim");
  const args = [
    "--headless",
    "-n",
    "-u",
    join(home, "init.lua"),
    CLICK,
    "-l",
    resolve("test/lsp/neovim.lua"),
  ];
  const env = { HOME: home, PATH: [home, process.env.PATH].join(delimiter) };

  expect(
    JSON.parse(execFileSync(nvim, args, { cwd, env, encoding: "utf8", timeout: 300_000 })),
  ).toEqual({
    diagnostic: { code: "flink/kryo-fallback", line: 2, column: 13 },
    hover: expect.stringContaining("KryoSerializer"),
    fixed: expect.stringContaining("public Click() {"),
    config: "config/invalid-value",
  });
});
