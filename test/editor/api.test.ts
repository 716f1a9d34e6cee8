import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "../lsp/project";
import { prepare } from "./editor";
import { bundleSuite } from "./electron/bundle";

test("the desktop suite passes in code-server's extension host", async () => {
  const { page, address, scratch } = await prepare(PROJECT);
  const extensions = join(scratch, "extensions");
  const installed = join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith("kryolens.")),
  );
  const remote = (path) => `vscode-remote://${address.host}${path}`;
  // The browser's spelling of --extensionDevelopmentPath and --extensionTestsPath.
  const payload = {
    extensionDevelopmentPath: remote(installed),
    extensionTestsPath: remote(bundleSuite(installed)),
  };
  address.searchParams.set("payload", JSON.stringify(Object.entries(payload)));

  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  let finish;
  const exitCode = new Promise((resolve) => (finish = resolve));
  await page.exposeFunction("codeAutomationExit", (code) => finish(code));
  await page.goto(address.href);
  expect(await exitCode, errors.join("\n")).toBe(0);
});
