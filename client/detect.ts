import picomatch from "picomatch";
import { Disposable, workspace, type TextDocument, type Uri } from "vscode";
import { FILE_KINDS, globOf, showsEngine } from "../server/src/documents/kinds";

/**
 * At most this many files of each kind are read. In a larger project, opening a file that names an
 * engine still starts the server.
 */
const MAX_FILES = 2000;
/** A larger file, such as a notebook full of outputs, counts only once it is opened. */
const MAX_BYTES = 16 * 2 ** 20;
const NOT_THE_USERS = "**/{node_modules,.git,.venv,site-packages}/**";

const isForeign = picomatch(NOT_THE_USERS, { dot: true });
const TELLING_KINDS = FILE_KINDS.filter(({ evidence }) => evidence !== undefined);

/**
 * Calls `found` once, as soon as the workspace uses Flink or Spark. Until then it watches files and
 * open documents.
 */
export function whenEngineIsUsed(found: () => void): Disposable {
  let waiting = true;
  const stop = (): void => {
    waiting = false;
    for (const listener of listeners.splice(0)) listener.dispose();
  };
  const conclude = (used: boolean): void => {
    if (!used || !waiting) return;
    stop();
    found();
  };
  const checkDocument = (document: TextDocument): void => conclude(documentShows(document));
  const checkWorkspace = (): void => void workspaceShows(() => waiting).then(conclude);
  const checkFile = (uri: Uri): void => void fileShows(uri).then(conclude);
  const watcher = workspace.createFileSystemWatcher(globOf(TELLING_KINDS));
  const listeners: { dispose(): unknown }[] = [
    watcher,
    watcher.onDidCreate(checkFile),
    watcher.onDidChange(checkFile),
    workspace.onDidOpenTextDocument(checkDocument),
    workspace.onDidChangeTextDocument(({ document }) => checkDocument(document)),
    workspace.onDidChangeWorkspaceFolders(checkWorkspace),
  ];
  workspace.textDocuments.forEach(checkDocument);
  checkWorkspace();
  return new Disposable(stop);
}

function documentShows(document: TextDocument): boolean {
  const { scheme, path } = document.uri;
  const isTheUsers = scheme === "file" || scheme === "vscode-notebook-cell";
  return isTheUsers && !isForeign(path) && showsEngine(path, () => document.getText());
}

async function workspaceShows(stillWanted: () => boolean): Promise<boolean> {
  for (const kind of TELLING_KINDS) {
    if (!stillWanted()) return false;
    for (const uri of await workspace.findFiles(globOf([kind]), NOT_THE_USERS, MAX_FILES)) {
      if (await fileShows(uri)) return true;
    }
  }
  return false;
}

async function fileShows(uri: Uri): Promise<boolean> {
  if (isForeign(uri.path)) return false;
  try {
    if ((await workspace.fs.stat(uri)).size > MAX_BYTES) return false;
    const bytes = await workspace.fs.readFile(uri);
    return showsEngine(uri.path, () => new TextDecoder().decode(bytes));
  } catch {
    return false; // A file that is gone or unreadable shows nothing.
  }
}
