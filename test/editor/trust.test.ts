import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { PROJECT } from "../lsp/project";
import { startCodeServer } from "./code-server";
import { Editor, eventually, prepare } from "./editor";

test("a workspace that is not trusted is checked, and git is not run in it until it is trusted", async () => {
  const { scratch } = inject("editor");
  // Git writes each of its runs to this file.
  const trace = join(scratch, "git-trace");
  const server = await startCodeServer(
    join(scratch, "restricted"),
    join(scratch, "kryolens.vsix"),
    {
      distrust: true,
      settings: { "kryolens.against": "main" },
      environment: { GIT_TRACE: trace },
    },
  );
  onTestFinished(() => server.stop());
  const { page, folder, address } = await prepare(PROJECT);
  await page.goto(new URL(address.search, server.url).href);
  const restricted = page.locator('[id^="status.workspaceTrust"]', { hasText: "Restricted Mode" });
  await restricted.waitFor();
  const editor = new Editor(page, folder);

  await editor.open("Click.java");
  await eventually(() => editor.squiggles()).toBe(1);
  expect(existsSync(trace)).toBe(false);

  await restricted.click();
  await page
    .getByRole("button", { name: /^Trust(?!ed)/ })
    .first()
    .click();
  await eventually(() => existsSync(trace)).toBe(true);
});
