// The built server, with a client that pulls diagnostics as VS Code does.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { CLI } from "./support";

const CAPABILITIES = {
  textDocument: { diagnostic: {} },
  workspace: { diagnostics: { refreshSupport: true } },
  window: { workDoneProgress: true },
};

/** Linux counts CPU time in hundredths of a second. */
const TICK_MS = 10;

export async function startServer(folder: string) {
  const server = spawn(process.execPath, [CLI, "lsp", "--stdio"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const reader = new StreamMessageReader(server.stdout);
  // A server that is stopped in the middle of a message would leave this timer running for good.
  reader.partialMessageTimeout = 0;
  const connection = createProtocolConnection(reader, new StreamMessageWriter(server.stdin));
  connection.onRequest(() => null);
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(folder).href,
    capabilities: CAPABILITIES,
  });
  await connection.sendNotification("initialized", {});

  const documentOf = (path: string) => ({ uri: pathToFileURL(path).href });
  const ask = (method: string) => (path: string, position) =>
    connection.sendRequest(method, { textDocument: documentOf(path), position });
  const known = new Map<string, string>();
  let version = 0;
  return {
    open: (path: string, text: string) =>
      connection.sendNotification("textDocument/didOpen", {
        textDocument: { ...documentOf(path), languageId: "", version, text },
      }),
    change: (path: string, text: string) =>
      connection.sendNotification("textDocument/didChange", {
        textDocument: { ...documentOf(path), version: ++version },
        contentChanges: [{ text }],
      }),
    diagnostics: async (path: string) =>
      (await connection.sendRequest("textDocument/diagnostic", { textDocument: documentOf(path) }))
        .items,
    hover: ask("textDocument/hover"),
    complete: ask("textDocument/completion"),
    /** The files of the whole workspace whose diagnostics have changed since the last call. */
    async changed() {
      const previousResultIds = Array.from(known, ([uri, value]) => ({ uri, value }));
      const { items } = await connection.sendRequest("workspace/diagnostic", { previousResultIds });
      for (const { uri, resultId } of items) known.set(uri, resultId);
      return items;
    },
    megabytes: (measure: "VmRSS" | "VmHWM") =>
      Number(
        new RegExp(String.raw`${measure}:\s*(\d+)`).exec(
          readFileSync(`/proc/${server.pid}/status`, "utf8"),
        )[1],
      ) / 1024,
    cpuMs() {
      const [user, system] = readFileSync(`/proc/${server.pid}/stat`, "utf8")
        .split(") ")[1]
        .split(" ")
        .slice(11, 13);
      return (Number(user) + Number(system)) * TICK_MS;
    },
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}
