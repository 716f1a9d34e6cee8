import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export function runExplain(cwd: string, args: string[], input?: string) {
  const options = { cwd, input, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [resolve("dist/cli.js"), "explain", ...args],
    options,
  );
  return { status, stdout, stderr };
}

/**
 * The findings for a log on standard input. `on` is the text under each, and `fix` the title of its
 * preferred fix.
 */
export function explained(cwd: string, log: string, ...flags: string[]) {
  const { stdout, stderr } = runExplain(cwd, ["-", "--format", "json", ...flags], log);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout).diagnostics.map(
    ({ file, line, column, endColumn, severity, rule, message, fixes }) => {
      const text = (file === "-" ? "" : readFileSync(join(cwd, file), "utf8")).split("\n")[
        line - 1
      ];
      const on = file === "-" ? `log line ${line}` : text.slice(column - 1, endColumn - 1);
      return { on, severity, rule, message, fix: fixes[0]?.title };
    },
  );
}
