import { commands, Range, Uri, window } from "vscode";
import type { ShowDocumentParams, ShowDocumentResult } from "vscode-languageclient/node";

/** The server shows a line that a fix has edited, or else a rule's page. */
export async function showDocument({
  uri,
  selection,
}: ShowDocumentParams): Promise<ShowDocumentResult> {
  if (selection) {
    const { line, character } = selection.start;
    const cursor = new Range(line, character, line, character);
    // A preview tab would give way to the next file of the same fix.
    await window.showTextDocument(Uri.parse(uri), { selection: cursor, preview: false });
  } else await commands.executeCommand("markdown.showPreviewToSide", Uri.parse(uri));
  return { success: true };
}
