import type { LanguageClient, StaticFeature } from "vscode-languageclient/node";

/**
 * Has the server send its diagnostics, by not telling it that the client could ask for them. When it
 * asks, the client library drops an answer whose tab has closed meanwhile, and ignores the
 * workspace's answers on a file that had a tab. Problems would then keep what was never saved.
 */
export function withPushedDiagnostics(client: LanguageClient): LanguageClient {
  const feature: StaticFeature = {
    fillClientCapabilities({ textDocument, workspace }) {
      delete textDocument?.diagnostic;
      delete workspace?.diagnostics;
    },
    // A server that starts after a crash does not know what its predecessor has sent.
    initialize: () => client.diagnostics?.clear(),
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  };
  client.registerFeature(feature);
  return client;
}
