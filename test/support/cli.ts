import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const CLI = resolve("dist/cli.js");

export function kryolens(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

export const json = (cwd: string, ...args: string[]) =>
  JSON.parse(kryolens(cwd, ...args, "--format", "json").stdout);
