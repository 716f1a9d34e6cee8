import {
  commands,
  Uri,
  window,
  workspace,
  type ExtensionContext,
  type OutputChannel,
} from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  State,
  TransportKind,
} from "vscode-languageclient/node";
import { NOTEBOOKS, RELEVANT_GLOB } from "../server/src/documents/kinds";
import type { InitializationOptions } from "../server/src/lsp/protocol";
import { whenEngineIsUsed } from "./detect";
import { registerRunCommands } from "./runs";
import { offerExplain } from "./explain";
import { hoverBesideDiagnostics } from "./hover";
import { withPushedDiagnostics } from "./pushed-diagnostics";
import { showDocument } from "./show-document";
import { showStatus } from "./status";
import { showTypesView } from "./types-view";

/**
 * Documents are chosen by path, because the language ids belong to other extensions, which may not
 * be installed.
 */
const DOCUMENTS = [
  { scheme: "file", pattern: RELEVANT_GLOB },
  // A script may have no extension. VS Code itself defines this language.
  { scheme: "file", language: "shellscript" },
  { scheme: "vscode-notebook-cell", pattern: NOTEBOOKS.pattern },
];
const IDLE = "kryolens is idle: it has found no use of Flink or Spark in this workspace.";

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): void {
  const output = window.createOutputChannel("kryolens");
  const start = (): LanguageClient => {
    if (client) return client;
    client = withPushedDiagnostics(createClient(context, output));
    context.subscriptions.push(showStatus(client, DOCUMENTS), showTypesView(client));
    client
      .start()
      .catch((error: unknown) => output.appendLine(`The server did not start: ${String(error)}`));
    return client;
  };
  context.subscriptions.push(
    output,
    commands.registerCommand("kryolens.restart", restart),
    commands.registerCommand("kryolens.openManual", () =>
      commands.executeCommand(
        "markdown.showPreview",
        Uri.joinPath(context.extensionUri, "docs/editor.md"),
      ),
    ),
    commands.registerCommand("kryolens.showOutput", () => {
      if (!client) output.appendLine(IDLE);
      output.show(true);
    }),
    workspace.onDidGrantWorkspaceTrust(() =>
      client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null }),
    ),
    registerRunCommands(context.secrets, start),
    offerExplain(() => client, IDLE),
    whenEngineIsUsed(start),
  );
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function restart(): Promise<void> {
  if (!client) void window.showInformationMessage(IDLE);
  else if (client.state === State.Running) {
    // A server that is stuck does not answer the request to stop. It is ended all the same, and the
    // client logs that.
    await client.stop().catch(() => undefined);
  }
  await client?.start();
}

function createClient(context: ExtensionContext, outputChannel: OutputChannel): LanguageClient {
  const server = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc };
  return new LanguageClient("kryolens", "kryolens", server, {
    documentSelector: DOCUMENTS,
    outputChannel,
    initializationOptions: {
      engineNotifications: true,
      typeNotifications: true,
      commandLinks: true,
      showTypeCommand: true,
    } satisfies InitializationOptions,
    middleware: {
      provideHover: (document, position, token) =>
        client && hoverBesideDiagnostics(client, document, position, token),
      workspace: {
        // A restricted setting still has the user's own value, which would run git in a repository
        // that is not trusted.
        configuration: async (params, token, next) => {
          const sections = await next(params, token);
          if (workspace.isTrusted || !Array.isArray(sections)) return sections;
          return sections.map((section: object | null) => ({ ...section, against: "" }));
        },
      },
      window: { showDocument },
    },
  });
}
