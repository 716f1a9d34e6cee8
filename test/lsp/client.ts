// A language client for the built server, which it starts as any editor would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import { writeFiles } from "./project";

export const eventually = (read) => expect.poll(read, { timeout: 60_000 });

export const LITERALS = { codeActionLiteralSupport: { codeActionKind: { valueSet: [""] } } };

/** What VS Code can do. */
export const FULL = {
  textDocument: {
    diagnostic: {},
    hover: { contentFormat: ["markdown", "plaintext"] },
    codeAction: { ...LITERALS, dataSupport: true, resolveSupport: { properties: ["edit"] } },
  },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    diagnostics: { refreshSupport: true },
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename"] },
  },
  window: { workDoneProgress: true, showDocument: { support: true } },
};

export async function startClient(
  files,
  capabilities: object = FULL,
  initializationOptions = undefined,
  rootOf = (folder: string): object => ({ rootUri: pathToFileURL(folder).href }),
) {
  // Editors differ in which of these characters they escape in a URI.
  const scratch = mkdtempSync(join(tmpdir(), "kryolens lsp+é-"));
  const folder = join(scratch, "project");
  writeFiles(folder, files);
  const server = spawn(process.execPath, ["dist/cli.js", "lsp", "--stdio"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const connection = createProtocolConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    connection.dispose();
    server.kill();
    rmSync(scratch, { recursive: true });
  });

  const received = [];
  const uri = (name) => pathToFileURL(join(folder, name)).href;
  const client = {
    folder,
    uri,
    exited,
    settings: {},
    request: (method, params = undefined) => connection.sendRequest(method, params),
    cancellable: (method, params, token) => connection.sendRequest(method, params, token),
    notify: (method, params = undefined) => connection.sendNotification(method, params),
    /** The parameters of each message that the server has sent with this method. */
    received: (method) =>
      received.filter((message) => message.method === method).map(({ params }) => params),
    ask: (method, name, params = {}) =>
      client.request(method, { textDocument: { uri: uri(name) }, ...params }),
    open: (name, text) =>
      client.notify("textDocument/didOpen", {
        textDocument: { uri: uri(name), languageId: "", version: 1, text },
      }),
    change: (name, version, change) =>
      client.notify("textDocument/didChange", {
        textDocument: { uri: uri(name), version },
        contentChanges: [change],
      }),
    close: (name) => client.notify("textDocument/didClose", { textDocument: { uri: uri(name) } }),
    watched: (events: Record<string, number>) =>
      client.notify("workspace/didChangeWatchedFiles", {
        changes: Object.entries(events).map(([name, type]) => ({ uri: uri(name), type })),
      }),
    diagnostics: async (name) => (await client.ask("textDocument/diagnostic", name)).items,
    actions: (name, range, context = {}) =>
      client.ask("textDocument/codeAction", name, {
        range,
        context: { diagnostics: [], ...context },
      }),
  };
  connection.onNotification((method, params) => void received.push({ method, params }));
  connection.onUnhandledProgress((params) => received.push({ method: "$/progress", params }));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    if (method === "workspace/applyEdit") return { applied: true };
    return method === "workspace/configuration" ? [client.settings] : null;
  });
  connection.listen();

  const { capabilities: offered } = await client.request("initialize", {
    processId: process.pid,
    ...rootOf(folder),
    capabilities,
    initializationOptions,
  });
  await client.notify("initialized", {});
  return Object.assign(client, { offered });
}
