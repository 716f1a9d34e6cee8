// Packs the VSIX, and starts the one code-server and the one browser that all editor tests share.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findChromium } from "../support/chromium";
import { startCodeServer } from "./code-server";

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
