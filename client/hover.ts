import {
  type CancellationToken,
  type Hover,
  languages,
  type Position,
  type TextDocument,
} from "vscode";
import { HoverRequest, type HoverParams, type LanguageClient } from "vscode-languageclient/node";
import type { HoverContext } from "../server/src/lsp/protocol";

/** VS Code puts the diagnostics at a position above its hover, so the server is told of them. */
export async function hoverBesideDiagnostics(
  client: LanguageClient,
  document: TextDocument,
  position: Position,
  token: CancellationToken,
): Promise<Hover | undefined> {
  const params: HoverParams & HoverContext = {
    ...client.code2ProtocolConverter.asTextDocumentPositionParams(document, position),
    shownMessages: languages
      .getDiagnostics(document.uri)
      .filter(({ source, range }) => source === "kryolens" && range.contains(position))
      .map(({ message }) => message),
  };
  const hover = await client
    .sendRequest(HoverRequest.type, params, token)
    .catch((error: unknown) => client.handleFailedRequest(HoverRequest.type, token, error, null));
  return client.protocol2CodeConverter.asHover(hover);
}
