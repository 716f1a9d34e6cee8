// Packs the VSIX, and starts the one code-server and the one browser that all editor tests share.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { startCodeServer } from "./code-server";

export function findChromium() {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!found) throw new Error("The editor tests need chromium on PATH.");
  return found;
}

export default async function setup(project) {
  const executablePath = findChromium();
  const scratch = mkdtempSync(join(tmpdir(), "kryolens-editor-"));
  const vsix = join(scratch, "kryolens.vsix");
  execFileSync(process.execPath, ["--import", "tsx", "scripts/package.ts", vsix]);
  const server = await startCodeServer(scratch, vsix);
  const browser = await chromium.launchServer({
    executablePath,
    host: "127.0.0.1",
    args: ["--disable-background-networking"],
  });
  project.provide("editor", { url: server.url, browser: browser.wsEndpoint(), scratch });
  return async () => {
    await browser.close();
    await server.stop();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  };
}
