// Runs the suite in desktop VS Code: the one that VSCODE_EXECUTABLE names, or else the newest,
// downloaded.
import { runTests } from "@vscode/test-electron";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CACHE } from "../../../scripts/support/maven";
import { PROJECT, writeFiles } from "../../lsp/project";
import { bundleSuite } from "./bundle";

const scratch = mkdtempSync(join(tmpdir(), "kryolens-electron-"));
const folder = join(scratch, "clicks");
writeFiles(folder, PROJECT);

runTests({
  vscodeExecutablePath: process.env.VSCODE_EXECUTABLE,
  cachePath: join(CACHE, "vscode"),
  extensionDevelopmentPath: process.cwd(),
  extensionTestsPath: bundleSuite(scratch),
  launchArgs: [
    folder,
    `--user-data-dir=${join(scratch, "data")}`,
    `--extensions-dir=${join(scratch, "extensions")}`,
  ],
})
  .catch((error) => {
    console.error(String(error));
    process.exitCode = 1;
  })
  .finally(() => rmSync(scratch, { recursive: true, force: true }));
