import { createConnection, type ServerCapabilities } from "vscode-languageserver/node";
import { LocalCaches } from "../host/caches";
import { loadToolkit } from "../host/toolkit";
import { Workspace } from "../project/workspace";
import { against } from "./against";
import { codeActions } from "./code-actions";
import { codeLens } from "./code-lens";
import { commands } from "./commands";
import { completion } from "./completion";
import { definition } from "./definition";
import { diagnostics } from "./diagnostics";
import { followDownloads } from "./downloads";
import { engines } from "./engines";
import { explainLogs } from "./explain";
import { hover } from "./hover";
import { rulePages } from "./rule-pages";
import { runs } from "./runs";
import { Session, type Feature } from "./session";
import { settings } from "./settings";
import { refuseAfterShutdown, shutdownStrategy } from "./shutdown";
import { sync } from "./sync";
import { typesView } from "./types-view";

const FEATURES: readonly Feature[] = [
  settings,
  sync,
  against,
  diagnostics,
  explainLogs,
  hover,
  completion,
  definition,
  codeActions,
  rulePages,
  engines,
  codeLens,
  typesView,
  runs,
  commands,
];

/**
 * Speaks LSP over the transport that the command line names, such as `--stdio`. `root` is the
 * package's folder.
 */
export function startServer(root: string): void {
  const connection = createConnection({ messageStrategy: shutdownStrategy() });
  refuseAfterShutdown(connection);
  connection.onInitialize(async (params) => {
    const caches = new LocalCaches(({ path, reason }) =>
      connection.console.warn(`Skipped ${path}: ${reason}.`),
    );
    const session = new Session(
      connection,
      params,
      new Workspace(await loadToolkit(root, caches)),
      root,
    );
    process.on("unhandledRejection", (error) => session.logFailure(error));
    followDownloads(session, caches);
    const capabilities = FEATURES.reduce<ServerCapabilities>(
      (all, feature) => ({ ...all, ...feature(session) }),
      {},
    );
    return { capabilities, serverInfo: { name: "kryolens" } };
  });
  connection.listen();
}
