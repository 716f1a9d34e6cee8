import picomatch from "picomatch";
import { Disposable, workspace, type TextDocument, type Uri } from "vscode";
import {
  FILE_KINDS,
  globOf,
  kindOf,
  mayBeScript,
  SCRIPT_GLOB,
  showsEngine,
} from "../server/src/documents/kinds";

/**
 * At most this many files of each kind are read. In a larger project, opening a file that names an
 * engine still starts the server.
 */
const MAX_FILES = 2000;
/** A larger file, such as a notebook full of outputs, counts only once it is opened. */
const MAX_BYTES = 16 * 2 ** 20;
/** A larger file without an extension is a program or data, which the server does not read. */
const MAX_SCRIPT_BYTES = 2 ** 19;
const NOT_THE_USERS = "**/{node_modules,.git,.venv,site-packages}/**";

const isForeign = picomatch(NOT_THE_USERS, { dot: true });
const GLOBS = [...FILE_KINDS.map((kind) => globOf([kind])), SCRIPT_GLOB];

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
  const watcher = workspace.createFileSystemWatcher("**/*");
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
  for (const glob of GLOBS) {
    if (!stillWanted()) return false;
    for (const uri of await workspace.findFiles(glob, NOT_THE_USERS, MAX_FILES)) {
      if (await fileShows(uri)) return true;
    }
  }
  return false;
}

async function fileShows(uri: Uri): Promise<boolean> {
  if (isForeign(uri.path) || !kindOf(uri.path)) return false;
  try {
    const { size } = await workspace.fs.stat(uri);
    if (size > (mayBeScript(uri.path) ? MAX_SCRIPT_BYTES : MAX_BYTES)) return false;
    const bytes = await workspace.fs.readFile(uri);
    return showsEngine(uri.path, () => new TextDecoder().decode(bytes));
  } catch {
    return false; // A file that is gone or unreadable shows nothing.
  }
}
