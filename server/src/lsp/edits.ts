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

/** `edits` is called only for a client that lacks an operation. */
export function canApply(client: ClientCapabilities, edits: () => readonly Edit[]): boolean {
  const [creates, renames] = [
    canCreateFiles(client),
    supports(client, ResourceOperationKind.Rename),
  ];
  return (
    (creates && renames) ||
    edits().every(({ create, renameTo }) => (creates || !create) && (renames || !renameTo))
  );
}

/**
 * The edits carry the version of each open document, so that the client refuses them once the user
 * has typed on.
 */
export function toWorkspaceEdit(
  { documents, client }: Session,
  edits: readonly Edit[],
): WorkspaceEdit {
  const byPath = new Map<string, TextEdit[]>();
  for (const edit of edits)
    entry(byPath, targetOf(edit.file, edits), () => []).push(
      TextEdit.replace(documents.range(edit), edit.text),
    );
  if (!client.workspace?.workspaceEdit?.documentChanges) {
    return {
      changes: Object.fromEntries(
        [...byPath].map(([path, changes]) => [documents.uri(path), changes]),
      ),
    };
  }
  const created = edits
    .filter((edit) => edit.create)
    .map((edit) => CreateFile.create(documents.uri(edit.file)));
  // A move comes first: it fails if the name is taken, and then no text has changed.
  const moved = edits.flatMap(({ file, renameTo }) =>
    renameTo ? RenameFile.create(documents.uri(file), documents.uri(renameTo)) : [],
  );
  const changed = [...byPath].map(([path, changes]) =>
    TextDocumentEdit.create(
      { uri: documents.uri(path), version: documents.version(path) },
      changes,
    ),
  );
  return { documentChanges: [...created, ...moved, ...changed] };
}
