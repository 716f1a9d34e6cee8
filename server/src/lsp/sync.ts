import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { isReadable } from "../host/selection";
import { workspacePath } from "../host/files";
import { NOTEBOOKS } from "../documents/kinds";
import { isJupyter } from "../documents/notebooks/notebook";
import { Disk } from "./disk";
import { pathOf } from "./documents";
import { index } from "./indexing";
import { OpenNotebook } from "./open-notebook";
import type { Feature, Session } from "./session";

/**
 * A script may have any name, and a folder that is moved or deleted gives one event, for its own
 * name.
 */
const WATCHERS = [{ globPattern: "**/*" }];

/** Keeps the workspace in step with the client's folders, its open documents and the disk. */
export const sync: Feature = (session) => {
  const { connection, client } = session;
  const disk = new Disk(session.documents, (message) => connection.console.warn(message));

  session.onInitialized(() => {
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      void connection.client.register(DidChangeWatchedFilesNotification.type, {
        watchers: WATCHERS,
      });
    }
    if (client.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
        index(session, disk, paths(added), paths(removed)),
      );
    }
    index(session, disk, firstFolders(session.params), []);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    // A log that grows must not keep the server and the client busy.
    const telling = changes.filter(
      (change) =>
        change.type !== FileChangeType.Changed ||
        paths([change]).some((path) => disk.dependsOnTextOf(path)),
    );
    if (telling.length > 0) session.update(() => disk.reread(paths(telling)));
  });
  syncDocuments(session, disk);
  syncNotebooks(session);
  return {
    notebookDocumentSync: { notebookSelector: [{ notebook: NOTEBOOKS }] },
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
};

function syncDocuments(session: Session, disk: Disk): void {
  const { connection, documents } = session;
  const update = (uri: string, change: (path: string) => void): void =>
    session.update(() => {
      const path = pathOf(uri);
      if (path !== undefined && (isReadable(path) || documents.openPaths().includes(path)))
        change(path);
    });
  connection.onDidOpenTextDocument(({ textDocument }) =>
    update(textDocument.uri, (path) => {
      documents.open(path, textDocument);
      disk.reread([path]);
    }),
  );
  connection.onDidChangeTextDocument(({ textDocument, contentChanges }) =>
    update(textDocument.uri, (path) => documents.edit(path, contentChanges, textDocument.version)),
  );
  connection.onDidSaveTextDocument(({ textDocument }) =>
    update(textDocument.uri, (path) => disk.reread([path])),
  );
  connection.onDidCloseTextDocument(({ textDocument }) =>
    update(textDocument.uri, (path) => {
      documents.close(path);
      disk.reread([path]);
    }),
  );
}

function syncNotebooks(session: Session): void {
  const { connection, documents } = session;
  const { synchronization } = connection.notebooks;
  const update = (uri: string, next: (old?: OpenNotebook) => OpenNotebook | undefined): void =>
    session.update(() => {
      const path = pathOf(uri);
      if (path !== undefined && isJupyter(path))
        documents.setNotebook(path, next(documents.notebook(path)));
    });
  synchronization.onDidOpenNotebookDocument((params) =>
    update(params.notebookDocument.uri, () => new OpenNotebook(params)),
  );
  synchronization.onDidChangeNotebookDocument(({ notebookDocument, change }) =>
    update(notebookDocument.uri, (notebook) => {
      notebook?.change(change);
      return notebook;
    }),
  );
  synchronization.onDidCloseNotebookDocument(({ notebookDocument }) =>
    update(notebookDocument.uri, () => undefined),
  );
}

/** Clients name their folders in one of three ways, the newest of which wins. */
function firstFolders(params: {
  workspaceFolders?: readonly { uri: string }[] | null;
  rootUri: string | null;
  rootPath?: string | null;
}): string[] {
  if (params.workspaceFolders) return paths(params.workspaceFolders);
  if (params.rootUri) return paths([{ uri: params.rootUri }]);
  return params.rootPath ? [workspacePath(params.rootPath)] : [];
}

function paths(items: readonly { readonly uri: string }[]): string[] {
  return items.flatMap(({ uri }) => pathOf(uri) ?? []).map(workspacePath);
}
