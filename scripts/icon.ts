// Renders the extension's icon with the `chromium` on PATH. The Marketplace takes no SVG.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";

const media = join(dirname(__dirname), "client", "media");

async function render(): Promise<void> {
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
  try {
    const page = await browser.newPage();
    await page.setContent(readFileSync(join(media, "icon.svg"), "utf8"));
    await page.locator("svg").screenshot({ path: join(media, "icon.png"), omitBackground: true });
  } finally {
    await browser.close();
  }
}

void render();
