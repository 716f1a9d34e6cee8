import {
  CreateFile,
  RenameFile,
  ResourceOperationKind,
  TextDocumentEdit,
  TextEdit,
} from "vscode-languageserver/node";
import type { ClientCapabilities, WorkspaceEdit } from "vscode-languageserver/node";
import { entry } from "../base/memo";
import type { Edit } from "../fixes/fix";
import { targetOf } from "../features/edits";
import type { Session } from "./session";

function supports({ workspace }: ClientCapabilities, operation: ResourceOperationKind): boolean {
  const { documentChanges = false, resourceOperations = [] } = workspace?.workspaceEdit ?? {};
  return documentChanges && resourceOperations.includes(operation);
}

export function canCreateFiles(client: ClientCapabilities): boolean {
  return supports(client, ResourceOperationKind.Create);
}

export function canApply(client: ClientCapabilities, edits: readonly Edit[]): boolean {
  const [creates, renames] = [
    canCreateFiles(client),
    supports(client, ResourceOperationKind.Rename),
  ];
  return edits.every(({ create, renameTo }) => (creates || !create) && (renames || !renameTo));
}

/**
 * The edits carry the version of each open document, so that the client refuses them once the user
 * has typed on.
 */
export function toWorkspaceEdit(
  { documents, client }: Session,
  edits: readonly Edit[],
): WorkspaceEdit {
  const byUri = new Map<string, TextDocumentEdit>();
  for (const edit of edits) {
    const path = targetOf(edit.file, edits);
    const cell = documents.inCell(edit)?.document;
    const { uri, version } = cell ?? { uri: documents.uri(path), version: documents.version(path) };
    // An edit of a notebook is spelled for its JSON, and a cell's document holds plain text.
    const text = cell ? (JSON.parse(`"${edit.text}"`) as string) : edit.text;
    entry(byUri, uri, () => TextDocumentEdit.create({ uri, version }, [])).edits.push(
      TextEdit.replace(documents.range(edit), text),
    );
  }
  if (!client.workspace?.workspaceEdit?.documentChanges)
    return { changes: Object.fromEntries([...byUri].map(([uri, each]) => [uri, each.edits])) };
  const created = edits
    .filter((edit) => edit.create)
    .map((edit) => CreateFile.create(documents.uri(edit.file)));
  // A move comes first: it fails if the name is taken, and then no text has changed.
  const moved = edits.flatMap(({ file, renameTo }) =>
    renameTo ? RenameFile.create(documents.uri(file), documents.uri(renameTo)) : [],
  );
  return { documentChanges: [...created, ...moved, ...byUri.values()] };
}
