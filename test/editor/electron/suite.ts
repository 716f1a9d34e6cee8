// Runs inside the extension host, on the project in ../../lsp/project.ts. VS Code calls `run`,
// given --extensionTestsPath.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { CLICK } from "../../lsp/project";

async function until(what: string, probe) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await setTimeout(200)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`Waited in vain for ${what}.`);
}

export async function run() {
  const folder = vscode.workspace.workspaceFolders[0].uri;
  const uri = vscode.Uri.joinPath(folder, CLICK);
  const findings = () =>
    vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "kryolens");

  const { range, code } = await until("a finding in a file that is not open", () => findings()[0]);
  assert.equal(code.value, "flink/kryo-fallback");
  await vscode.commands.executeCommand(code.target.path, ...JSON.parse(code.target.query));
  const preview = await until("the rule's rendered page", () =>
    vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .find(({ label }) => label === "Preview kryo-fallback.md"),
  );
  await vscode.window.tabGroups.close(preview);

  const { document } = await vscode.window.showTextDocument(uri);
  assert.equal(document.getText(range), "Click");
  const hovers = await vscode.commands.executeCommand(
    "vscode.executeHoverProvider",
    uri,
    range.start,
  );
  assert.match(hovers[0].contents[0].value, /Kryo/);

  const fix = await until("a fix", async () => {
    const actions = await vscode.commands.executeCommand(
      "vscode.executeCodeActionProvider",
      uri,
      range,
      "quickfix",
      1,
    );
    return actions.find(({ isPreferred, edit }) => isPreferred && edit);
  });
  assert.match(fix.title, /^Make Click a POJO/);
  assert.ok(await vscode.workspace.applyEdit(fix.edit));
  assert.match(document.getText(), /public Click\(\) \{/);
  await until("the finding to go", () => findings().length === 0);

  await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  await until("the finding to come back once the edit is dropped", () => findings().length === 1);

  const settings = vscode.Uri.joinPath(folder, "kryolens.json");
  await vscode.workspace.fs.writeFile(settings, Buffer.from('{ "flink": true }'));
  await vscode.window.showTextDocument(settings);
  await until("the JSON schema to object", () =>
    vscode.languages.getDiagnostics(settings).some(({ source }) => source !== "kryolens"),
  );
}
