// Apache's Python package of Spark without the jars, fetched once.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../../scripts/support/maven";

const VERSION = "4.0.1";

/**
 * The folder to put on `PYTHONPATH`. It has storage levels and builders, and cannot start a
 * context.
 */
export function pysparkFolder() {
  const folder = join(CACHE, `pyspark-client-${VERSION}`);
  const complete = join(folder, ".complete");
  if (!existsSync(complete)) {
    rmSync(folder, { recursive: true, force: true });
    const install = [
      "-m",
      "pip",
      "install",
      "-q",
      "--no-deps",
      "--no-compile",
      "--target",
      folder,
      `pyspark-client==${VERSION}`,
    ];
    execFileSync("python3", install, { stdio: "inherit" });
    writeFileSync(complete, "");
  }
  return folder;
}
