// Programs from conda-forge, fetched once.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../../scripts/support/maven";

/** The folder that holds the package's programs. */
export function condaPrograms(name: string, version: string) {
  const prefix = join(CACHE, `${name}-${version}`);
  const complete = join(prefix, ".complete");
  if (!existsSync(complete)) {
    rmSync(prefix, { recursive: true, force: true });
    execFileSync(
      "micromamba",
      ["create", "-qy", "-p", prefix, "-c", "conda-forge", `${name}=${version}`],
      { stdio: "inherit" },
    );
    writeFileSync(complete, "");
  }
  return join(prefix, "bin");
}
